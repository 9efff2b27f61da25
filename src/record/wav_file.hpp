#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

#include "audio/block.hpp"

// WAV files of 16-bit stereo samples. Each call throws Error if the disk fails.
namespace shatterbox {

class WavWriter {
public:
    /// For a sound of so many samples.
    WavWriter(const std::filesystem::path& path, std::int64_t length);

    /// What is beyond the length is left out. The file is whole once that is reached.
    void add(const Block& block);

private:
    std::ofstream file_;
    std::int64_t left_;
};

/// From a file that a WavWriter has made. They must all be in it.
void read_wav_samples(std::istream& file, std::int64_t first, std::span<Stereo> samples);

}  // namespace shatterbox
