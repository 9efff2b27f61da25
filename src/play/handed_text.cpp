#include "play/handed_text.hpp"

#include <fmt/core.h>

#include "image/codec.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "platform/output.hpp"
#include "platform/uri.hpp"

namespace shatterbox {
namespace {

std::string_view without_wrapping(std::string_view line) {
    constexpr std::string_view kWrapping = " \t\r\n\"'";
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(kWrapping)));
    return line.substr(0, line.find_last_not_of(kWrapping) + 1);
}

}  // namespace

HandedText read_handed_text(std::string_view text) {
    if (without_wrapping(text).starts_with('<')) {
        return {.is_drawing = text.find("<svg") != std::string_view::npos};
    }
    HandedText handed;
    for (std::string_view line : split(text, '\n')) {
        line = without_wrapping(line);
        if (const std::string start = folded(line.substr(0, 16)); start.starts_with("file:")) {
            handed.files.push_back(path_of_address(without_percent_codes(line.substr(5))));
        } else if (is_full_path(line)) {
            handed.files.emplace_back(line);
        } else if (line.starts_with("~/")) {
            handed.files.push_back((home_folder() / line.substr(2)).string());
        } else if (start.find("://") != std::string::npos || start.starts_with("www.") ||
                   start.starts_with("data:")) {
            handed.has_link = true;
        }
    }
    return handed;
}

std::filesystem::path keep_pasted(std::string_view bytes, const std::filesystem::path& folder) {
    decode_picture(bytes, "the clipboard");
    make_folder(folder);
    // The same picture gets the same file.
    const std::filesystem::path file =
        folder / fmt::format("pasted-{:08x}{}", std::hash<std::string_view>()(bytes) & 0xffffffffU,
                             usual_extension(bytes));
    write_file(file, bytes, Flush::ToDisk);
    return file;
}

}  // namespace shatterbox
