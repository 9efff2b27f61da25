#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shatterbox {

std::string to_base64(std::string_view bytes);
/// Nothing if the text has any other letter.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace shatterbox
