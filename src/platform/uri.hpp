#pragma once

#include <string>
#include <string_view>

namespace shatterbox {

/// With each %XX as its byte. Any other percent sign stays.
std::string without_percent_codes(std::string_view text);

}  // namespace shatterbox
