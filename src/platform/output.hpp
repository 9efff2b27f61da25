#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "platform/claim.hpp"

namespace shatterbox {

/// Throws Error unless `path` can be written and is new, or `force` allows replacing it.
void check_output_file(const std::filesystem::path& path, bool force);

/// A new hidden folder on the disk that `output` is to be on, so that what is made in it can be
/// renamed into place. It is removed with all that is left in it. Making one also clears away those
/// that killed runs left there.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& output);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder(ScratchFolder&&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ScratchFolder& operator=(ScratchFolder&&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    Claim claim_;
};

/// ToDisk also survives a power cut. It is for what cannot be made again, since it is slow.
enum class Flush : std::uint8_t { No, ToDisk };

/// Files that take the place of their old selves all together, or not at all. A link stays a link,
/// a pipe or a device is written into, and a private file stays private. Each call throws Error.
class Output {
public:
    /// Add an index after the files that it lists.
    void add(const std::filesystem::path& path, std::string_view bytes, Flush flush = Flush::No);
    /// `made` is in a ScratchFolder for `path`.
    void add_made(const std::filesystem::path& path, const std::filesystem::path& made);
    void remove(const std::filesystem::path& path);

    /// Until this succeeds, nothing has changed.
    void commit();

private:
    struct Entry {
        std::filesystem::path path;
        std::filesystem::path target;  ///< Where its links lead.
        std::filesystem::path draft;   ///< Empty to remove it.
    };

    /// A new name on the disk of `target`.
    std::filesystem::path spare_name(const std::filesystem::path& target);

    std::map<std::filesystem::path, ScratchFolder> scratch_;  ///< By the targets' folders.
    std::vector<Entry> entries_;
    int names_ = 0;
};

/// An Output of one file, whose folder must exist.
void write_file(const std::filesystem::path& path, std::string_view bytes, Flush flush = Flush::No);

}  // namespace shatterbox
