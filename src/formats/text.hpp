#pragma once

#include <string>
#include <string_view>

namespace shatterbox {

/// UTF-8 with no byte-order mark. Bytes that have no mark are taken to be UTF-8 already.
std::string to_utf8(std::string_view bytes);

/// Doubles each backslash in a JSON string that starts no escape, as in "art\vase.png".
std::string escape_lone_backslashes(std::string_view json);

}  // namespace shatterbox
