#pragma once

#include <string>
#include <string_view>

namespace shatterbox {

/// UTF-8 with no byte-order mark, from that or from UTF-16 or UTF-32 of either byte order.
std::string to_utf8(std::string_view bytes);

/// Of UTF-8. A stray byte gives U+FFFD.
std::u32string code_points(std::string_view text);

/// Doubles each backslash in a JSON string that starts no escape, as in "art\vase.png".
std::string escape_lone_backslashes(std::string_view json);

/// A file's name need not be UTF-8, and JSON must be. The first spells each stray byte as a
/// private-use character, and the second turns those back.
std::string hide_stray_bytes(std::string_view name);
std::string restore_stray_bytes(std::string_view name);

}  // namespace shatterbox
