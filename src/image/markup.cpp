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

/// `text` starts with a quotation mark.
std::string_view after_quoted(std::string_view text) {
    return after(from(text, 1), text.substr(0, 1));
}

/// From just after the bracket of the next opening or closing tag.
std::string_view from_tag(std::string_view text) {
    while (!(text = after(text, "<")).empty() && (text[0] == '!' || text[0] == '?')) {
        if (text.starts_with("!--")) {
            text = after(text, "-->");
        } else if (text.starts_with("![CDATA[")) {
            text = after(text, "]]>");
        } else if (text.starts_with("!ENTITY")) {  // Its quoted value may hold tags.
            text = after_quoted(from(text, text.find_first_of("\"'")));
        }
    }
    return text;
}

/// What lies between the next tag's brackets. It leaves `text` empty if there is no whole tag.
std::string_view take_tag(std::string_view& text) {
    const std::string_view start = text = from_tag(text);
    while (!(text = from(text, text.find_first_of("\"'>"))).empty() && text[0] != '>') {
        text = after_quoted(text);
    }
    return start.substr(0, start.size() - text.size());
}

std::string_view name_of(std::string_view tag) {
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
    return name.substr(name.find(':') + 1);
}

std::string link_in(std::string_view tag) {
    while (!(tag = from(tag, tag.find_first_of(kBlanks))).empty()) {
        const std::string_view key = name_of(without_blanks(tag.substr(0, tag.find('='))));
        const std::string_view quoted = without_blanks(after(tag, "="));
        tag = after_quoted(quoted);
        if (key == "href" && !quoted.empty()) {
            std::string link;
            std::string_view rest = without_blanks(quoted.substr(1, quoted.find(quoted[0], 1) - 1));
            for (; !rest.empty(); rest = after(from(rest, rest.find("&#")), ";")) {
                link += rest.substr(0, rest.find("&#"));
            }
            return link;
        }
    }
    return "";
}

/// Without a byte-order mark. Of UTF-16, that leaves only the ASCII readable.
std::string narrowed(std::string_view bytes) {
    if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) {
        return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
    }
    const std::size_t low = bytes[0] == '\xff' ? 0 : 1;
    std::string text;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        text += bytes[at + 1 - low] == 0 ? bytes[at + low] : '_';
    }
    return text;
}

}  // namespace

std::string root_element(std::string_view bytes) {
    const std::string prolog = narrowed(bytes.substr(0, kMaxPrologBytes));
    const std::string_view text = without_blanks(prolog);
    std::string name(text.starts_with('<') ? name_of(from_tag(text)) : "");
    for (char& letter : name) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return name;
}

MarkupSurvey survey_markup(std::string_view bytes) {
    const std::string whole = narrowed(bytes);
    MarkupSurvey survey{.has_entities = whole.find("<!ENTITY") != std::string::npos};
    int depth = 0;
    for (std::string_view text = whole; !survey.is_closed;) {
        const std::string_view tag = take_tag(text);
        if (text.empty()) {
            break;
        }
        if (tag.starts_with('/')) {
            --depth;
        } else if (!tag.ends_with('/')) {
            survey.depth = std::max(survey.depth, ++depth);
        }
        if (name_of(tag) == "image") {
            survey.image_links.push_back(link_in(tag));
        }
        survey.is_closed = depth <= 0;
    }
    return survey;
}

}  // namespace shatterbox
