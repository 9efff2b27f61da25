#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shatterbox {

struct ListedLine {
    int number = 0;  ///< From 1, as an editor shows it.
    std::string words;
};

/// The lines of a text file that are not blank, without the spaces around them. A line that is not
/// UTF-8 is kept as it is. Throws Error if the file is not plain text, or has no line or too many.
std::vector<ListedLine> read_lines(const std::filesystem::path& file);

}  // namespace shatterbox
