#pragma once

#include <array>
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

    /// With nothing that would make a strike visible before the shards move.
    [[nodiscard]] Look without_effects() const {
        return {backdrop, smooth_edges, false, false, false, false, false};
    }

    bool operator==(const Look&) const = default;
};

struct LookSwitch {
    std::string_view name;
    const char* label;
    bool Look::* member;
};

constexpr auto kLookSwitches = std::to_array<LookSwitch>({
    {"backdrop", "Backdrop", &Look::backdrop},
    {"smooth_edges", "Smooth edges", &Look::smooth_edges},
    {"lit_edges", "Lit fracture edges", &Look::lit_edges},
    {"glint", "Glint on glass", &Look::glint},
    {"dust", "Dust", &Look::dust},
    {"flash", "Crack flash", &Look::flash},
    {"shake", "Camera shake", &Look::shake},
});

}  // namespace shatterbox
