#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace shatterbox {

/// The whole file. Throws Error if it cannot be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Writes beside `path` and renames, so that a failure leaves the old file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws Error unless `path` can be written and is new, or `force` allows replacing it.
void check_output_file(const std::filesystem::path& path, bool force);

/// Creates the folder and its parents where they are missing.
void make_folder(const std::filesystem::path& path);

}  // namespace shatterbox
