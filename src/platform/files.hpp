#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace shatterbox {

/// The whole file. Throws Error if it cannot be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Up to `count` bytes. None of a pipe, which a look would use up, or of a file that cannot be
/// read.
std::string peek_file(const std::filesystem::path& path, std::size_t count);

/// ToDisk also survives a power cut. It is for what cannot be made again, since it is slow.
enum class Flush : std::uint8_t { No, ToDisk };

/// Writes beside `path` and renames, so that a failure leaves the old file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes, Flush flush = Flush::No);

/// Renames a damaged file to a name that is not taken, and returns that. Throws Error.
std::filesystem::path set_aside(const std::filesystem::path& file);

/// Replaces `to` in one step. Both must be on one disk.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Throws Error unless `path` can be written and is new, or `force` allows replacing it.
void check_output_file(const std::filesystem::path& path, bool force);

/// Creates the folder and its parents where they are missing.
void make_folder(const std::filesystem::path& path);

/// Whether `name` is `prefix`, four or more digits, and `suffix`.
bool is_numbered_file(std::string_view name, std::string_view prefix, std::string_view suffix);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// A new hidden folder beside a file, so that what is made in it can be renamed into place. It is
/// removed with all that is left in it.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& beside);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder(ScratchFolder&&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ScratchFolder& operator=(ScratchFolder&&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Where the user's preferences and presets are kept. It may not exist yet.
std::filesystem::path config_folder();

constexpr std::string_view kFreshPrefix = "shatterbox-";

/// A name that is not taken: the prefix, the date and the time.
std::filesystem::path fresh_path(const std::filesystem::path& folder, std::string_view extension);
/// Such a name in the working folder, or else the home folder.
std::filesystem::path fresh_output_path(std::string_view extension);

}  // namespace shatterbox
