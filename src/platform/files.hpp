#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "platform/system.hpp"

namespace shatterbox {

/// The whole file. Throws Error if it cannot be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Up to `count` bytes. None of a pipe, which a look would use up, or of a file that cannot be
/// read.
std::string peek_file(const std::filesystem::path& path, std::size_t count);

/// Whether both name one file that exists.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Gives a name beside `file` that is not taken: its stem, `mark`, a number if need be, and its
/// extension.
std::filesystem::path free_name_beside(const std::filesystem::path& file, std::string_view mark);

/// Renames a damaged file to a name that is not taken, and returns that. Throws Error.
std::filesystem::path set_aside(const std::filesystem::path& file);

/// Creates the folder and its parents where they are missing.
void make_folder(const std::filesystem::path& path);

/// Whether `name` is `prefix`, four or more digits, and `suffix`.
bool is_numbered_file(std::string_view name, std::string_view prefix, std::string_view suffix);

/// Local time, as in "2030-01-31 23:59:59".
std::string time_of_last_write(const std::filesystem::path& file);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Where pasted pictures are kept, each named after its content.
std::filesystem::path pasted_folder();

constexpr std::string_view kFreshPrefix = "shatterbox-";

/// A name that is not taken: the prefix, the date and the time.
std::filesystem::path fresh_path(const std::filesystem::path& folder, std::string_view extension);
/// Such a name in the output folder.
std::filesystem::path fresh_output_path(std::string_view extension, Shelf shelf = Shelf::Documents);

}  // namespace shatterbox
