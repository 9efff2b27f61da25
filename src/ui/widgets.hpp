#pragma once

#include <optional>
#include <string_view>

#include "sim/settings.hpp"

namespace shatterbox {

/// Shown while the mouse is over the last item.
void tooltip(std::string_view help);

/// Users' text, such as a file name, is never a format string.
void text(std::string_view words);
void dim_text(std::string_view words);

bool button(const char* label, std::string_view help, float width = 0);
bool checkbox(const char* label, bool& value, std::string_view help);

/// The width of each of `count` items that share a row.
float share_of_row(int count);

/// A row with a label and a slider or a list. `value` may be kAutomatic, and `in_force` is then
/// what that comes to. Returns the new value if the user changed it.
std::optional<double> setting_control(const SettingSpec& spec, double value, double in_force);

}  // namespace shatterbox
