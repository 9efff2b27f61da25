#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// What is dropped on the window or pasted into it, other than as files.
namespace shatterbox {

constexpr std::string_view kLinkAdvice =
    "That is a link, and Shatterbox downloads nothing. Copy the picture itself and paste it here, "
    "or save it and drop the file.";

/// What a text asks to have opened.
struct HandedText {
    std::vector<std::string> files{};  ///< From lines that are paths or `file:` addresses.
    bool has_link = false;
    bool is_drawing = false;  ///< It is itself an SVG, as design tools copy one.

    [[nodiscard]] bool empty() const { return files.empty() && !has_link && !is_drawing; }
};

HandedText read_handed_text(std::string_view text);

/// Gives a pasted picture a file in `folder`, for scenes to name. Throws Error, and keeps nothing,
/// if it is not a picture.
std::filesystem::path keep_pasted(std::string_view bytes, const std::filesystem::path& folder);

}  // namespace shatterbox
