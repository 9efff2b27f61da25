#pragma once

#include <cstdint>
#include <span>

#include "image/image.hpp"

// ffmpeg's yuv420p, in video levels, which is what nearly all footage is. It takes three eighths of
// the bytes through a pipe, and these conversions take a third of the time of ffmpeg's exact ones.
namespace shatterbox {

/// How much red and blue count toward the luma.
struct LumaWeights {
    float red = 0;
    float blue = 0;

    bool operator==(const LumaWeights&) const = default;
};
constexpr LumaWeights kBt601Luma{0.299F, 0.114F};
constexpr LumaWeights kBt709Luma{0.2126F, 0.0722F};

/// Of the three planes together.
std::size_t yuv_bytes(Pixel size);

/// Fills the image, which has the planes' size.
void from_yuv(std::span<const std::uint8_t> planes, LumaWeights weights, Image& image);
/// By BT.709, without the alpha. The image's sides must be even.
void to_yuv(const Image& image, std::span<std::uint8_t> planes);

}  // namespace shatterbox
