#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace shatterbox {

/// The cosmetic effects that are on. None of them affects the simulation.
struct Look {
    bool backdrop = true;
    bool smooth_edges = true;
    bool lit_edges = true;
    bool glint = true;
    bool dust = true;
    bool flash = true;
    bool shake = true;
    bool shadows = true;
    bool refraction = true;
    bool supports = true;

    /// With nothing that would make a strike visible before the shards move.
    [[nodiscard]] Look without_effects() const {
        return {backdrop, smooth_edges, false, false, false, false, false, false, false, supports};
    }

    [[nodiscard]] Look with_effects() const {
        return {.backdrop = backdrop, .smooth_edges = smooth_edges, .supports = supports};
    }

    bool operator==(const Look&) const = default;
};

/// Fast is for a machine with no GPU. docs/look.md says what it leaves out.
enum class Quality : std::uint8_t { Fast, Full };

constexpr std::array<std::string_view, 2> kQualityNames{"fast", "full"};

struct LookSwitch {
    std::string_view name;
    const char* label;
    bool Look::* member;
};

constexpr auto kLookSwitches = std::to_array<LookSwitch>({
    {"backdrop", "Backdrop", &Look::backdrop},
    {"smooth_edges", "Smooth edges", &Look::smooth_edges},
    {"lit_edges", "Cracks and bevels", &Look::lit_edges},
    {"glint", "Reflections and bloom", &Look::glint},
    {"dust", "Dust", &Look::dust},
    {"flash", "Flash of a strike", &Look::flash},
    {"shake", "Camera shake", &Look::shake},
    {"shadows", "Shadows", &Look::shadows},
    {"refraction", "See through glass", &Look::refraction},
    {"supports", "Wires and brackets", &Look::supports},
});

}  // namespace shatterbox
