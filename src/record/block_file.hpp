#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>

#include "audio/block.hpp"

namespace shatterbox {

/// Throws Error if something has gone wrong with a file that holds a clip's sound.
void check_sound_file(const std::ios& file);

/// Blocks of sound on disk, so that a long clip takes no more memory than a short one. All are
/// added before any is read. Each call throws Error if the disk fails.
class BlockFile {
public:
    struct Entry {
        Block block{};
        float peak = 0;
    };

    explicit BlockFile(std::filesystem::path path);
    BlockFile(const BlockFile&) = delete;
    BlockFile(BlockFile&&) = delete;
    BlockFile& operator=(const BlockFile&) = delete;
    BlockFile& operator=(BlockFile&&) = delete;
    /// Removes the file.
    ~BlockFile();

    [[nodiscard]] std::int64_t count() const { return count_; }
    void add(const Entry& entry);
    /// Before the first and after the last, there is silence.
    Entry read(std::int64_t index);

private:
    std::filesystem::path path_;
    std::fstream file_;
    std::int64_t count_ = 0;
    std::int64_t next_read_ = -1;
};

}  // namespace shatterbox
