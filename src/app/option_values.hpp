#pragma once

#include <string>
#include <string_view>

#include "geometry/vec.hpp"
#include "scene/shot_options.hpp"

namespace shatterbox {

// Each throws a UsageError that names the flag and says what it takes.

double parse_setting(const SettingSpec& spec, const std::string& text);

/// Two numbers with `separator` between them, as in `example`.
Vec2 parse_pair(std::string_view flag, std::string_view text, char separator,
                std::string_view example);

/// A second --at or --without adds to the first.
void parse_option(const ShotOption& option, std::string text, Shot& shot);

}  // namespace shatterbox
