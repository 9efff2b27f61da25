#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "image/image.hpp"

namespace shatterbox {

/// What a picture's numbers stand for, in the codes of ITU-T H.273.
struct ColourCodes {
    static constexpr int kBt709 = 1;
    static constexpr int kBt2020 = 9;
    static constexpr int kDisplayP3 = 12;
    static constexpr int kPq = 16;
    static constexpr int kHlg = 18;

    int primaries = kBt709;
    int transfer = kBt709;

    [[nodiscard]] bool is_hdr() const { return transfer == kPq || transfer == kHlg; }
    [[nodiscard]] bool is_wide() const { return primaries == kBt2020 || primaries == kDisplayP3; }
};

/// Turns HDR or wide colours into sRGB. What is well below HDR's reference white keeps its
/// brightness, and all that is brighter is eased into the rest of the range with its hue kept.
class ToneMap {
public:
    /// Each sample has so many `bits`.
    ToneMap(ColourCodes codes, int bits);

    /// `samples` are red, green, blue and alpha for each of the `pixels`.
    void apply(std::span<const std::uint16_t> samples, std::span<Rgba> pixels) const;
    /// In place, for samples of 8 bits.
    void apply(std::span<Rgba> pixels) const;

private:
    [[nodiscard]] Rgba mapped(unsigned red, unsigned green, unsigned blue, unsigned alpha) const;

    ColourCodes codes_;
    unsigned most_sample_;
    std::array<std::array<float, 3>, 3> to_srgb_{};
    std::vector<float> light_;          ///< By sample.
    std::vector<float> hlg_gains_;      ///< By the scene's luminance.
    std::vector<std::uint8_t> levels_;  ///< By light.
};

}  // namespace shatterbox
