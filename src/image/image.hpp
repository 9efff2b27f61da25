#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

/// sRGB with straight alpha.
struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    bool operator==(const Rgba&) const = default;
};

/// A share from 0 to 1 as a channel's value.
inline std::uint8_t channel_level(double share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
}

/// A sample from 0 to `max`, as the nearest level from 0 to 255.
inline std::uint8_t to_level(std::uint64_t sample, std::uint64_t max = 255) {
    return static_cast<std::uint8_t>(max == 255 ? sample : (sample * 255 + max / 2) / max);
}

inline Rgba unpremultiplied(Rgba colour) {
    const auto restored = [&](std::uint8_t level) {
        return colour.a == 0 ? level : to_level(std::min(level, colour.a), colour.a);
    };
    return {restored(colour.r), restored(colour.g), restored(colour.b), colour.a};
}

/// In the channel where it is greatest.
inline int difference(Rgba a, Rgba b) {
    return std::max(
        {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// Pixels in reading order.
class Image {
public:
    Image() = default;
    explicit Image(Pixel size, Rgba fill = {})
        : size_(size), pixels_(static_cast<std::size_t>(size.x) * size.y, fill) {}

    [[nodiscard]] Pixel size() const { return size_; }
    [[nodiscard]] std::span<const Rgba> pixels() const { return pixels_; }
    [[nodiscard]] std::span<Rgba> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Rgba> row(int y) const {
        return pixels().subspan(start_of(y), size_.x);
    }
    [[nodiscard]] std::span<Rgba> row(int y) { return pixels().subspan(start_of(y), size_.x); }

    [[nodiscard]] std::string_view bytes() const {
        return {reinterpret_cast<const char*>(pixels_.data()), pixels().size_bytes()};
    }

    [[nodiscard]] bool shows_anything() const { return std::ranges::any_of(pixels_, &Rgba::a); }

    /// It must lie within the image.
    [[nodiscard]] Image part(Pixel corner, Pixel size) const {
        Image copy(size);
        for (int y = 0; y < size.y; ++y) {
            std::ranges::copy(row(corner.y + y).subspan(corner.x, size.x), copy.row(y).begin());
        }
        return copy;
    }

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t start_of(int y) const {
        return static_cast<std::size_t>(y) * size_.x;
    }

    Pixel size_{};
    std::vector<Rgba> pixels_;
};

}  // namespace shatterbox
