#include "formats/line_list.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/text.hpp"
#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxListBytes = std::size_t{1} << 20U;
constexpr std::size_t kMostListedLines = 1000;

/// Spreadsheets and web pages leave unbreakable spaces, and joined files leave byte-order marks.
std::string_view trimmed(std::string_view line) {
    for (std::size_t before = 0; std::exchange(before, line.size()) != line.size();) {
        for (const std::string_view blank : {" ", "\t", "\f", "\x1a", "\xc2\xa0", "\xe2\x80\x8b",
                                             "\xe3\x80\x80", "\xef\xbb\xbf"}) {
            line.remove_prefix(line.starts_with(blank) ? blank.size() : 0);
            line.remove_suffix(line.ends_with(blank) ? blank.size() : 0);
        }
    }
    return line;
}

}  // namespace

std::vector<ListedLine> read_lines(const std::filesystem::path& file) {
    const auto refuse = [&](std::string_view cause) {
        throw Error(fmt::format("{}: {}", file.string(), cause));
    };
    const std::string text = to_utf8(read_file(file, kMaxListBytes));
    if (text.find('\0') != std::string::npos ||
        has_signature(text, "{\\rtf|%PDF|PK\3\4|\x1f\x8b")) {
        refuse("it is not plain text; save it as UTF-8 text, with one name on each line");
    }
    std::vector<ListedLine> lines;
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(line.size());
        rest.remove_prefix(std::min<std::size_t>(rest.size(), rest.starts_with("\r\n") ? 2 : 1));
        if (const std::string_view words = trimmed(line); !words.empty()) {
            lines.push_back({number, std::string(words)});
        }
    }
    if (lines.empty()) {
        refuse("it has no line of text");
    }
    if (lines.size() > kMostListedLines) {
        refuse(fmt::format("it has {} lines, and the limit is {}; split it", lines.size(),
                           kMostListedLines));
    }
    return lines;
}

}  // namespace shatterbox
