#pragma once

#include <string_view>
#include <vector>

#include "sim/settings.hpp"

namespace shatterbox {

struct Material {
    std::string_view name;
    double density = 0;  ///< Kilograms a square metre.
    bool breakable = true;
    Settings settings;  ///< The lowest layer above the defaults.
};

std::vector<std::string_view> material_names();

/// By the value of Setting::Material.
const Material& material_at(int index);

}  // namespace shatterbox
