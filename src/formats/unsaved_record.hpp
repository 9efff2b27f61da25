#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace shatterbox {

/// What a scene of unsaved work needs beside itself, to come back as the document that it was.
struct UnsavedRecord {
    std::filesystem::path file{};           ///< The file that it is a change of, if any.
    std::optional<std::uint64_t> digest{};  ///< Stands for the bytes that this file then had.
    /// The user's own file for each copy of a picture, by the name of the copy.
    std::map<std::string, std::filesystem::path> originals{};

    bool operator==(const UnsavedRecord&) const = default;
};

// These throw an Error that names the file and the cause.

UnsavedRecord load_unsaved_record(const std::filesystem::path& file);
void save_unsaved_record(const UnsavedRecord& record, const std::filesystem::path& file);

}  // namespace shatterbox
