#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// There is always at least one part.
std::vector<std::string_view> split(std::string_view text, char separator);

/// All of the text but spaces must be a finite number.
std::optional<double> parse_number(std::string_view text);
/// None, unless each part is one.
std::vector<double> parse_numbers(std::string_view text, char separator);

/// Such as "1.2 MB".
std::string in_units(std::int64_t bytes);

}  // namespace shatterbox
