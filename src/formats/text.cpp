#include "formats/text.hpp"
#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <optional>

namespace shatterbox {
namespace {

using namespace std::string_view_literals;

constexpr char32_t kByteOrderMark = 0xfeff;
constexpr char32_t kReplacement = 0xfffd;
/// Stray bytes 0x80 to 0xff become this plus their value.
constexpr char32_t kStrayBase = 0xf700;

char32_t byte_at(std::string_view bytes, std::size_t at) {
    return static_cast<unsigned char>(bytes[at]);
}

void append_utf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 3> kFirstOfLength{0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> kLead{0, 0xc0, 0xe0, 0xf0};
    auto following = static_cast<unsigned>(std::ranges::upper_bound(kFirstOfLength, code) -
                                           kFirstOfLength.begin());
    text += static_cast<char>(kLead[following] | code >> (6 * following));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | (code >> (6 * following) & 0x3fU));
    }
}

bool is_surrogate(char32_t code) {
    return code >= 0xd800 && code < 0xe000;
}

struct Character {
    char32_t code = 0;
    std::size_t length = 0;
};

std::optional<Character> first_character(std::string_view text) {
    const char32_t lead = byte_at(text, 0);
    const auto length =
        static_cast<std::size_t>(std::max(1, std::countl_one(static_cast<unsigned char>(lead))));
    char32_t code = length == 1 ? lead : lead & 0x7fU >> length;
    for (std::size_t i = 1; i < std::min(length, text.size()); ++i) {
        code = code << 6U | (byte_at(text, i) & 0x3fU);
    }
    if (code > 0x10ffff || is_surrogate(code)) {
        return std::nullopt;
    }
    std::string spelled;
    append_utf8(spelled, code);
    return text.starts_with(spelled) ? std::optional(Character{code, spelled.size()})
                                     : std::nullopt;
}

struct WideEncoding {
    std::size_t unit;  ///< Bytes.
    bool big_endian;

    [[nodiscard]] char32_t unit_at(std::string_view bytes, std::size_t at) const {
        char32_t value = 0;
        for (std::size_t i = 0; i < unit && at + unit <= bytes.size(); ++i) {
            value = value << 8U | byte_at(bytes, at + (big_endian ? i : unit - 1 - i));
        }
        return value;
    }

    [[nodiscard]] std::string decode(std::string_view bytes) const {
        std::string text;
        for (std::size_t at = 0; at + unit <= bytes.size(); at += unit) {
            char32_t code = unit_at(bytes, at);
            if (const char32_t low = unit_at(bytes, at + unit);
                code >> 10U == 0x36 && low >> 10U == 0x37) {
                code = 0x10000 + ((code & 0x3ffU) << 10U | (low & 0x3ffU));
                at += unit;
            }
            if (at > 0 || code != kByteOrderMark) {
                append_utf8(text, code > 0x10ffff || is_surrogate(code) ? kReplacement : code);
            }
        }
        return text;
    }
};

bool starts_an_escape(std::string_view after) {
    const auto is_hex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
    return after.starts_with('u')
               ? after.size() > 4 && std::ranges::all_of(after.substr(1, 4), is_hex)
               : after.find_first_of(R"("\/bfnrt)") == 0;
}

}  // namespace

// JSON starts with an ASCII character, so the zeros around that show the encoding even with no
// mark.
std::string to_utf8(std::string_view bytes) {
    for (const WideEncoding wide : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        if (const char32_t first = wide.unit_at(bytes, 0);
            first == kByteOrderMark || (first > 0 && first < 0x80)) {
            return wide.decode(bytes);
        }
    }
    constexpr std::string_view kMark = "\xef\xbb\xbf"sv;
    while (bytes.starts_with(kMark)) {
        bytes.remove_prefix(kMark.size());
    }
    return std::string(bytes);
}

std::u32string code_points(std::string_view text) {
    std::u32string codes;
    while (!text.empty()) {
        const Character next = first_character(text).value_or(Character{kReplacement, 1});
        codes += next.code;
        text.remove_prefix(next.length);
    }
    return codes;
}

std::string escape_lone_backslashes(std::string_view json) {
    std::string text;
    text.reserve(json.size());
    bool in_string = false;
    while (!json.empty()) {
        std::size_t length = 1;
        if (in_string && json[0] == '\\') {
            if (starts_an_escape(json.substr(1, 5))) {
                length = 2;
            } else {
                text += '\\';
            }
        } else if (!in_string && json.starts_with("//")) {
            length = json.find_first_of("\r\n");
        } else if (!in_string && json.starts_with("/*")) {
            length = std::min(json.find("*/", 2), json.size()) + 2;
        } else if (json[0] == '"') {
            in_string = !in_string;
        }
        text += json.substr(0, length);
        json.remove_prefix(std::min(length, json.size()));
    }
    return text;
}

std::string hide_stray_bytes(std::string_view name) {
    std::string text;
    while (!name.empty()) {
        const Character next =
            first_character(name).value_or(Character{kStrayBase + byte_at(name, 0), 1});
        append_utf8(text, next.code);
        name.remove_prefix(next.length);
    }
    return text;
}

std::string restore_stray_bytes(std::string_view name) {
    std::string text;
    while (!name.empty()) {
        const Character next = first_character(name).value_or(Character{0, 1});
        if (next.code >= kStrayBase + 0x80 && next.code <= kStrayBase + 0xff) {
            text += static_cast<char>(next.code - kStrayBase);
        } else {
            text += name.substr(0, next.length);
        }
        name.remove_prefix(next.length);
    }
    return text;
}

}  // namespace shatterbox
