#include "sim/material.hpp"

#include <array>

namespace shatterbox {
namespace {

constexpr Setting kFriction = Setting::Friction;
constexpr Setting kBounce = Setting::Bounce;

// Densities are those of a sheet 1 mm thick.
constexpr auto kMaterials = std::to_array<Material>({
    {"none", 1.25, true, {}},
    {"glass", 2.5, true, {{kFriction, 0.4}, {kBounce, 0.25}}},
    {"ceramic", 2.3, true, {{kFriction, 0.55}, {kBounce, 0.2}}},
    {"stone", 2.7, true, {{kFriction, 0.85}, {kBounce, 0.05}}},
    {"wood", 0.6, true, {{kFriction, 0.7}, {kBounce, 0.3}}},
    {"ice", 0.92, true, {{kFriction, 0.05}, {kBounce, 0.1}}},
    {"metal", 7.8, false, {{kFriction, 0.45}, {kBounce, 0.2}}},
});

}  // namespace

std::vector<std::string_view> material_names() {
    std::vector<std::string_view> names;
    names.reserve(kMaterials.size());
    for (const auto& material : kMaterials) {
        names.push_back(material.name);
    }
    return names;
}

const Material& material_at(int index) {
    return kMaterials.at(index);
}

}  // namespace shatterbox
