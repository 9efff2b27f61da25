#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

namespace shatterbox {

/// Blocks of bytes kept on disk and read back in any order, so that a long clip takes no more
/// memory than a short one. Each is compressed as its difference from the first, which a still
/// backdrop makes small.
class Spool {
public:
    explicit Spool(std::filesystem::path file);

    /// Throws Error if the disk is full.
    void add(std::span<const std::byte> block);

    /// `block` must be the size that the one added was.
    void read(std::size_t index, std::span<std::byte> block);

private:
    void toggle_difference(std::span<std::byte> block) const;
    void check() const;

    std::filesystem::path path_;
    std::fstream file_;
    std::vector<std::byte> first_;
    std::vector<std::streamoff> starts_{0};
};

}  // namespace shatterbox
