#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace shatterbox {

/// Where a document comes from.
struct Origin {
    std::string name = "Untitled";
    std::filesystem::path file{};  ///< It is empty unless the document is a scene file on disk.
    /// Stands for the bytes that the file had when they were last read or written here.
    std::optional<std::uint64_t> digest{};
    bool is_read_only = false;  ///< Save leaves the file alone, as it does a friend's level.
    bool unsaved = false;       ///< The document starts with work that no file has.
    bool earns_stars = true;    ///< A level earns none if it was made up or changed for this run.

    /// The origin of what has just been read from the file, or written to it.
    static Origin of_file(const std::filesystem::path& file);

    /// True if the file is there, and is not known to be as it was.
    [[nodiscard]] bool has_changed_on_disk() const;
};

}  // namespace shatterbox
