#include "image/markup.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kMaxPrologBytes = std::size_t{1} << 20U;

std::string_view from(std::string_view text, std::size_t offset) {
    return text.substr(std::min(offset, text.size()));
}

std::string_view after(std::string_view text, std::string_view mark) {
    return from(from(text, text.find(mark)), mark.size());
}

std::string_view without_blanks(std::string_view text) {
    return from(text, text.find_first_not_of(kBlanks));
}

/// Takes the next opening tag from `text`, and gives what lies between its brackets.
std::string_view take_tag(std::string_view& text) {
    while (!(text = after(text, "<")).empty()) {
        if (text.starts_with("!--")) {
            text = after(text, "-->");
        } else if (text.starts_with("![CDATA[")) {
            text = after(text, "]]>");
        } else if (text.starts_with("!ENTITY")) {  // Its quoted value may hold tags.
            text = from(text, text.find_first_of("\"'"));
            text = after(from(text, 1), text.substr(0, 1));
        } else if (text[0] != '!' && text[0] != '?' && text[0] != '/' && text[0] != '>') {
            const std::string_view tag = text.substr(0, text.find('>'));
            text.remove_prefix(tag.size());
            return tag;
        }
    }
    return {};
}

std::string_view name_of(std::string_view tag) {
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/"));
    return name.substr(name.find(':') + 1);
}

}  // namespace

std::string root_element(std::string_view bytes) {
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    const std::size_t mark_bytes = bytes.starts_with("\xef\xbb\xbf") ? 3 : 0;
    std::string prolog(bytes.substr(is_utf16 ? 2 : mark_bytes, kMaxPrologBytes));
    if (is_utf16) {
        std::erase(prolog, '\0');  // That leaves its ASCII readable.
    }
    std::string_view text = without_blanks(prolog);
    std::string name(text.starts_with('<') ? name_of(take_tag(text)) : "");
    for (char& letter : name) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return name;
}

bool links_to_picture(std::string_view svg) {
    for (std::string_view tag; !(tag = take_tag(svg)).empty();) {
        if (name_of(tag) != "image") {
            continue;
        }
        const std::size_t link = std::min(
            {tag.find(":href"), tag.find(" href"), tag.find("\thref"), tag.find("\nhref")});
        const std::string_view quoted = without_blanks(after(from(tag, link), "="));
        const std::string_view target = without_blanks(from(quoted, 1));
        if (!target.empty() && target[0] != quoted[0] && !target.starts_with("data:")) {
            return true;
        }
    }
    return false;
}

}  // namespace shatterbox
