#include "scene/material.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "platform/names.hpp"

namespace shatterbox {
namespace {

/// Indices into patterns().
enum PatternIndex : std::uint8_t { Radial, Web, Cells, Splinter };

constexpr Settings behaviour(PatternIndex pattern, int cracks, double bend, double branch,
                             double friction, double bounce) {
    return {{Setting::Pattern, pattern}, {Setting::Cracks, cracks},     {Setting::Bend, bend},
            {Setting::Branch, branch},   {Setting::Friction, friction}, {Setting::Bounce, bounce}};
}

// Densities are those of a sheet 1 mm thick.
// clang-format off
constexpr auto kMaterials = std::to_array<Material>({
    {.name = "none", .density = 1.25, .breaking_length = 75, .flawed_length = 28, .gloss = 0.5,
     .voice = {190, 0.0025, {800, 7500}, 0.3, 0.1},
     .bulk = {0.07, 4, {40, 36, 44, 70}}},
    {.name = "glass", .density = 2.5, .toughness = 4.8, .breaking_length = 200, .flawed_length = 28, .dust = 0.8, .gloss = 1,
     .voice = {170, 0.0008, {1800, 10000}, 0.15, 0.03},
     .bulk = {0.045, 1.5, {96, 178, 150, 235}, 0.28, Debris::Glitter, 0},
     .settings = behaviour(Web, 11, 4, 0.1, 0.4, 0.25)},
    {.name = "ceramic", .density = 2.3, .toughness = 5, .breaking_length = 45, .flawed_length = 22, .gloss = 0.85,
     .voice = {190, 0.003, {800, 4300}, 0.22, 0.05},
     .bulk = {0.065, 2.5, {240, 235, 224, 255}, 0, Debris::Puff, 0.35},
     .settings = behaviour(Radial, 6, 16, 0.4, 0.55, 0.2)},
    {.name = "stone", .density = 2.7, .toughness = 9.5, .breaking_length = 60, .flawed_length = 24, .dust = 2.5,
     .voice = {240, 0.06, {120, 1300}, 0.85, 0.05},
     .bulk = {0.24, 24, {176, 165, 150, 205}, 0, Debris::Puff, 1},
     .settings = behaviour(Cells, 2, 45, 0, 0.85, 0.05)},
    {.name = "wood", .density = 0.6, .toughness = 14, .breaking_length = 1000, .flawed_length = 300, .dust = 1.2, .gloss = 0.1,
     .voice = {110, 0.02, {300, 2300}, 0.25, 1},
     .bulk = {0.11, 18, {226, 190, 136, 225}, 0, Debris::Splinters, 0.75},
     .settings = behaviour(Splinter, 7, 10, 0, 0.7, 0.3), .nature = Nature::Burns},
    {.name = "ice", .density = 0.92, .toughness = 6.5, .breaking_length = 100, .flawed_length = 24, .dust = 1.8, .gloss = 0.7,
     .voice = {220, 0.022, {1100, 7500}, 0.65, 0.45},
     .bulk = {0.17, 14, {176, 226, 255, 190}, 0.36, Debris::Glitter, 0.4},
     .settings = behaviour(Cells, 9, 0, 0, 0.05, 0.1)},
    {.name = "metal", .density = 7.8, .breakable = false, .dust = 0, .gloss = 0.6,
     .voice = {130, 0.0003, {330, 3500}, 0.04, 0.9},
     .bulk = {0.05, 10, {170, 178, 190, 220}},
     .settings = {{Setting::Friction, 0.45}, {Setting::Bounce, 0.2}}},
    {.name = "explosive", .density = 1.2, .toughness = 8, .dust = 2,
     .voice = {110, 0.05, {180, 1200}, 0.5, 0.6},
     .bulk = {0.1, 10, {58, 50, 48, 220}, 0, Debris::Splinters},
     .settings = behaviour(Radial, 5, 20, 0.2, 0.7, 0.1), .nature = Nature::Explodes},
    {.name = "balloon", .density = 1, .toughness = 6, .dust = 0.3, .gloss = 0.4,
     .voice = {170, 0.04, {120, 500}, 0.05, 1},
     .bulk = {0.01, 2.5, {40, 36, 44, 40}},
     .settings = behaviour(Radial, 7, 30, 0.2, 0.3, 0.3), .nature = Nature::Floats},
});
// clang-format on

}  // namespace

double Material::toughness_with(const Settings& in_force) const {
    constexpr double kToughnessOfPlaster = 9;
    const bool is_plaster =
        toughness == kNeverBreaks && breaking_length > 0 && in_force[Setting::Stress] != 0;
    // Strength is the energy that a crack takes, which goes as the square of the speed.
    return (is_plaster ? kToughnessOfPlaster : toughness) * std::sqrt(in_force[Setting::Strength]);
}

std::vector<std::string_view> material_names() {
    return names_in(kMaterials);
}

int material_named(std::string_view name) {
    return static_cast<int>(std::ranges::find(kMaterials, name, &Material::name) -
                            kMaterials.begin());
}

const Material& material_at(int index) {
    return kMaterials.at(index);
}

}  // namespace shatterbox
