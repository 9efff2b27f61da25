#pragma once

#include <string>
#include <string_view>

#include "geometry/vec.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

// Each throws a UsageError that names the flag and says what it takes.

double parse_setting(const SettingSpec& spec, const std::string& text);

/// Two numbers with `separator` between them, as in `example`.
Vec2 parse_pair(std::string_view flag, std::string_view text, char separator,
                std::string_view example);

Pixel parse_clip_size(std::string_view text);

}  // namespace shatterbox
