#include "formats/base64.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string to_base64(std::string_view bytes) {
    std::string text;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) {
            text += kBase64[bits >> (count - 6) & 63U];
        }
    }
    if (count > 0) {
        text += kBase64[bits << (6 - count) & 63U];
        text.append(4 - text.size() % 4, '=');
    }
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes;
    std::size_t bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::size_t value = kBase64.find(letter);
        if (value == std::string_view::npos) {
            return std::nullopt;
        }
        bits = bits << 6U | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count & 255U);
        }
    }
    return bytes;
}

}  // namespace shatterbox
