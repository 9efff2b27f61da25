#include "formats/text.hpp"

#include <SDL_stdinc.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "platform/error.hpp"
#include "platform/owned.hpp"

namespace shatterbox {
namespace {

using namespace std::string_view_literals;

struct MarkedEncoding {
    std::string_view mark;
    const char* name;
};

// The first mark begins with the third, so the order matters.
constexpr auto kWideEncodings = std::to_array<MarkedEncoding>({{"\xff\xfe\0\0"sv, "UTF-32LE"},
                                                               {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                                               {"\xff\xfe", "UTF-16LE"},
                                                               {"\xfe\xff", "UTF-16BE"}});
constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

bool starts_an_escape(std::string_view after) {
    const auto is_hex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
    return after.starts_with('u')
               ? after.size() > 4 && std::ranges::all_of(after.substr(1, 4), is_hex)
               : after.find_first_of(R"("\/bfnrt)") == 0;
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
    for (const auto& [mark, encoding] : kWideEncodings) {
        if (bytes.starts_with(mark)) {
            // SDL ends its result only if it converts a zero, even after a character cut short.
            const std::string wide = std::string(bytes.substr(mark.size())).append(8, '\0');
            const Owned<char, SDL_free> text(
                SDL_iconv_string("UTF-8", encoding, wide.data(), wide.size()));
            if (!text) {
                throw Error(std::string("this system cannot read ") + encoding +
                            ". Save the file as UTF-8");
            }
            return text.get();
        }
    }
    return std::string(bytes.substr(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0));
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

}  // namespace shatterbox
