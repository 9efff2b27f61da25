#include "record/wav_file.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "platform/bytes.hpp"
#include "record/block_file.hpp"

namespace shatterbox {
namespace {

static_assert(std::endian::native == std::endian::little, "Samples are written as they are.");

using StoredSample = std::array<std::int16_t, kChannels>;

constexpr std::int64_t kWavHeaderBytes = 44;
constexpr std::int64_t kSampleBytes = sizeof(StoredSample);
constexpr float kFullScale = 32767;

}  // namespace

WavWriter::WavWriter(const std::filesystem::path& path, std::int64_t length)
    : file_(path, std::ios::binary), left_(length) {
    constexpr int kFormatBytes = 16;
    constexpr int kWholeNumbers = 1;
    const std::int64_t bytes = length * kSampleBytes;
    file_ << "RIFF" << little_bytes(4, {kWavHeaderBytes - 8 + bytes}) << "WAVEfmt "
          << little_bytes(4, {kFormatBytes}) << little_bytes(2, {kWholeNumbers, kChannels})
          << little_bytes(4, {kSampleRate, kSampleRate * kSampleBytes})
          << little_bytes(2, {kSampleBytes, 8 * kSampleBytes / kChannels}) << "data"
          << little_bytes(4, {bytes});
    check_sound_file(file_);
}

void WavWriter::add(const Block& block) {
    const auto stored = [](float value) {
        return static_cast<std::int16_t>(value * kFullScale + std::copysign(0.5F, value));
    };
    std::array<StoredSample, kBlockLength> samples{};
    std::ranges::transform(block, samples.begin(), [&](const Stereo& sample) {
        return StoredSample{stored(sample[0]), stored(sample[1])};
    });
    const std::int64_t count = std::min<std::int64_t>(left_, kBlockLength);
    file_.write(reinterpret_cast<const char*>(samples.data()), count * kSampleBytes);
    left_ -= count;
    check_sound_file(left_ > 0 ? file_ : file_.flush());
}

void read_wav_samples(std::istream& file, std::int64_t first, std::span<Stereo> samples) {
    std::vector<StoredSample> stored(samples.size());
    file.seekg(kWavHeaderBytes + first * kSampleBytes);
    check_sound_file(
        file.read(reinterpret_cast<char*>(stored.data()), std::ssize(stored) * kSampleBytes));
    std::ranges::transform(stored, samples.begin(), [](const StoredSample& sample) {
        return Stereo{static_cast<float>(sample[0]) / kFullScale,
                      static_cast<float>(sample[1]) / kFullScale};
    });
}

}  // namespace shatterbox
