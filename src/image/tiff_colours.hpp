#pragma once

#include <optional>
#include <span>
#include <vector>

#include "image/image.hpp"
#include "image/tiff_file.hpp"

namespace shatterbox {

/// Turns a page's samples into colours. libtiff's own conversion would premultiply the alpha.
class TiffColours {
public:
    /// Nothing unless the page is grey, RGB, CMYK, Lab or has a palette.
    static std::optional<TiffColours> of(const TiffFile& file);

    /// How many planes `convert` needs: 1 if a pixel's samples are stored together.
    [[nodiscard]] unsigned planes() const {
        return separate_ ? channels_ + (has_alpha_ ? 1 : 0) : 1;
    }

    /// `rows` has the same row of each plane.
    void convert(std::span<const std::uint8_t* const> rows, std::span<Rgba> pixels) const;

private:
    void read_alpha(const TiffFile& file);
    void read_palette(const TiffFile& file);
    [[nodiscard]] std::uint32_t sample(const std::uint8_t* row, std::size_t index) const;
    [[nodiscard]] std::uint8_t level(std::uint32_t sample) const;

    unsigned photometric_ = 0;
    unsigned format_ = 0;
    unsigned bits_ = 0;
    unsigned samples_ = 0;   ///< For each pixel.
    unsigned channels_ = 0;  ///< Those of the samples that are colour.
    bool separate_ = false;
    bool has_alpha_ = false;
    bool premultiplied_ = false;
    std::vector<Rgba> palette_;
};

}  // namespace shatterbox
