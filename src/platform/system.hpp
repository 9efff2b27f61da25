#pragma once

// What each system does in its own way with files. The folders posix/ and windows/ define it.

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <string>

#include "platform/c_file.hpp"

namespace shatterbox {

/// As fopen, for a name in any script.
File open_file(const std::filesystem::path& path, const char* mode);
/// What has been written then survives a power cut. False, with errno, if it fails.
bool flush_to_disk(std::FILE& file);

/// A device or a pipe, such as /dev/stdout or NUL: renaming over it would destroy it.
bool is_stream(const std::filesystem::path& path);
/// Why no file can be made in it, if anything.
std::error_code folder_obstacle(const std::filesystem::path& folder);
/// Makes a hidden folder whose path is `name` and a few letters, and adds those to `name`.
std::error_code make_unique_folder(std::filesystem::path& name);
/// In one step, replacing what is there.
std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Use these for std::filesystem's absolute, `/` and lexically_normal, which with MinGW lose
/// the server of \\server\share. A relative path counts from `folder`, or else the working folder.
std::filesystem::path full_path(const std::filesystem::path& path,
                                const std::filesystem::path& folder = {});
std::filesystem::path tidied(const std::filesystem::path& path);
/// Whether it means the same in every working folder.
bool is_full_path(const std::filesystem::path& path);
/// The way between two full paths of folders, or `to` itself if it is on another drive.
std::filesystem::path way_between(const std::filesystem::path& from,
                                  const std::filesystem::path& to);
/// With forward slashes, as our files have it.
std::string portable_name(const std::filesystem::path& path);
/// From what follows "file:" in an address, with its percent codes already read.
std::string path_of_address(std::string_view address);

std::filesystem::path home_folder();
/// Where the user's preferences and presets are kept. It may not exist yet.
std::filesystem::path config_folder();

enum class Shelf : std::uint8_t { Documents, Pictures, Videos };
/// Where the window puts a file that the player has not named.
std::filesystem::path output_folder(Shelf shelf);

std::tm local_time(std::time_t time);

}  // namespace shatterbox
