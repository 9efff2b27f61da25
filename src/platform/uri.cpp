#include "platform/uri.hpp"

#include <charconv>

namespace shatterbox {

std::string without_percent_codes(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool is_code =
            text.size() >= 3 && text[0] == '%' &&
            std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
        plain += is_code ? static_cast<char>(byte) : text[0];
        text.remove_prefix(is_code ? 3 : 1);
    }
    return plain;
}

}  // namespace shatterbox
