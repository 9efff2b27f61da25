#include "video/yuv.hpp"

#include <bit>
#include <vector>

// The loops are written so that the compiler can do several pixels at once.
namespace shatterbox {
namespace {

// The video levels of ITU-R BT.709.
constexpr float kBlack = 16;
constexpr float kLumaRange = 219;
constexpr float kNeutral = 128;
constexpr float kChromaRange = 224;

Pixel chroma_size(Pixel size) {
    return (size + 1) / 2;
}

std::size_t area(Pixel size) {
    return static_cast<std::size_t>(size.x) * size.y;
}

/// One row of a chroma plane at the luma's size. Its samples lie between two rows of luma, and on
/// the even columns. `narrow` is room to work in.
void spread_row(std::span<const std::uint8_t> plane, Pixel size, int y, std::span<float> narrow,
                std::span<float> wide) {
    const std::size_t width = size.x;
    const std::uint8_t* near = &plane[width * (y / 2)];
    const std::uint8_t* far = &plane[width * std::clamp(y / 2 + 2 * (y % 2) - 1, 0, size.y - 1)];
    for (std::size_t x = 0; x < width; ++x) {
        narrow[x] = static_cast<float>(3 * near[x] + far[x]) / 4 - kNeutral;
    }
    narrow[width] = narrow[width - 1];
    for (std::size_t x = 0; x < width; ++x) {
        wide[2 * x] = narrow[x];
        wide[2 * x + 1] = (narrow[x] + narrow[x + 1]) / 2;
    }
}

std::uint32_t clamped_level(float level) {
    const auto whole = static_cast<std::int32_t>(level);
    return whole < 0 ? 0 : std::min(whole, 255);
}

float channel_of(std::uint32_t pixel, unsigned shift) {
    return static_cast<float>(static_cast<std::int32_t>(pixel >> shift & 255U));
}

std::uint8_t rounded_level(float level) {
    return static_cast<std::uint8_t>(
        static_cast<std::int32_t>(level + 0.5F));  // NOLINT(*-incorrect-roundings)
}

}  // namespace

std::size_t yuv_bytes(Pixel size) {
    return area(size) + 2 * area(chroma_size(size));
}

void from_yuv(std::span<const std::uint8_t> planes, LumaWeights weights, Image& image) {
    const Pixel half = chroma_size(image.size());
    const std::size_t width = image.size().x;
    const std::span blues = planes.subspan(area(image.size()));
    const float red_step = 255 / kChromaRange * 2 * (1 - weights.red);
    const float blue_step = 255 / kChromaRange * 2 * (1 - weights.blue);
    const float green_by_red = red_step * weights.red / (1 - weights.red - weights.blue);
    const float green_by_blue = blue_step * weights.blue / (1 - weights.red - weights.blue);
    std::vector<float> narrow(half.x + 1);
    std::vector<float> blue(width + 1);
    std::vector<float> red(width + 1);
    std::vector<std::uint32_t> packed(width);
    for (int y = 0; y < image.size().y; ++y) {
        spread_row(blues, half, y, narrow, blue);
        spread_row(blues.subspan(area(half)), half, y, narrow, red);
        const std::uint8_t* lumas = &planes[width * y];
        for (std::size_t x = 0; x < width; ++x) {
            const float grey = (static_cast<float>(lumas[x]) - kBlack) * (255 / kLumaRange) + 0.5F;
            packed[x] = clamped_level(grey + red_step * red[x]) |
                        clamped_level(grey - green_by_red * red[x] - green_by_blue * blue[x])
                            << 8U |
                        clamped_level(grey + blue_step * blue[x]) << 16U | 0xff000000;
        }
        std::ranges::transform(packed, image.row(y).begin(),
                               [](std::uint32_t bits) { return std::bit_cast<Rgba>(bits); });
    }
}

void to_yuv(const Image& image, std::span<std::uint8_t> planes) {
    constexpr LumaWeights kWeights = kBt709Luma;
    constexpr float kBlueScale = kChromaRange / 255 / (2 * (1 - kWeights.blue)) / 4;
    constexpr float kRedScale = kChromaRange / 255 / (2 * (1 - kWeights.red)) / 4;
    const std::size_t width = image.size().x;
    std::uint8_t* lumas = planes.data();
    std::uint8_t* blues = lumas + area(image.size());
    std::uint8_t* reds = blues + area(image.size()) / 4;
    std::vector<float> blue(2 * width);
    std::vector<float> red(2 * width);
    for (int y = 0; y < image.size().y; y += 2) {
        const Rgba* pair = image.row(y).data();  // The next row follows it.
        for (std::size_t x = 0; x < 2 * width; ++x) {
            const auto pixel = std::bit_cast<std::uint32_t>(pair[x]);
            const float luma = kWeights.red * channel_of(pixel, 0) +
                               (1 - kWeights.red - kWeights.blue) * channel_of(pixel, 8) +
                               kWeights.blue * channel_of(pixel, 16);
            lumas[x] = rounded_level(kBlack + luma * (kLumaRange / 255));
            blue[x] = channel_of(pixel, 16) - luma;
            red[x] = channel_of(pixel, 0) - luma;
        }
        const auto halve = [width](const float* rows, float scale, std::uint8_t* levels) {
            for (std::size_t x = 0; x < width / 2; ++x) {
                levels[x] = rounded_level(kNeutral +
                                          scale * (rows[2 * x] + rows[2 * x + 1] +
                                                   rows[width + 2 * x] + rows[width + 2 * x + 1]));
            }
        };
        halve(blue.data(), kBlueScale, blues);
        halve(red.data(), kRedScale, reds);
        lumas += 2 * width;
        blues += width / 2;
        reds += width / 2;
    }
}

}  // namespace shatterbox
