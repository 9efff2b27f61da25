#include "play/palette.hpp"

#include <algorithm>
#include <array>

namespace shatterbox {
namespace {

constexpr auto kPalette = std::to_array<PaletteEntry>({
    {"ball", "metal", 0.8},      {"block", "stone", 0.8},      {"bottle", "glass", 2.4},
    {"bust", "stone", 2},        {"crate", "wood", 2},         {"cup", "ceramic", 0.9},
    {"doughnut", "none", 1.6},   {"gem", "glass", 1.2},        {"girder", "metal", 2.5},
    {"goblet", "glass", 1.5},    {"ice", "ice", 1.6},          {"knight", "none", 2},
    {"logo", "none", 4},         {"pane", "glass", 3.6},       {"pillar", "stone", 2.6},
    {"plank", "wood", 3},        {"plate", "ceramic", 1.8},    {"sheet", "glass", 4},
    {"teapot", "ceramic", 1.5},  {"vase", "ceramic", 2.2},     {"window", "glass", 4.5},
    {"balloon", "balloon", 1.5}, {"candelabra", "glass", 2.2}, {"dynamite", "explosive", 0.5},
    {"keg", "explosive", 1.1},   {"lantern", "glass", 1.3},    {"log", "wood", 1.5},
    {"paddle", "metal", 2.4},    {"slat", "wood", 0.6},        {"trophy", "ceramic", 2},
    {"weight", "metal", 1.1},    {"wheel", "wood", 1.5},       {"wrecker", "metal", 1.7},
    {"bridge", "stone", 5},      {"castle", "stone", 6},       {"chimney", "stone", 6},
    {"tree", "wood", 6},
});

}  // namespace

std::optional<PaletteEntry> palette_entry(std::string_view name) {
    const auto found = std::ranges::find(kPalette, name, &PaletteEntry::name);
    return found != kPalette.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace shatterbox
