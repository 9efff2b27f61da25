#pragma once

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

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t start_of(int y) const {
        return static_cast<std::size_t>(y) * size_.x;
    }

    Pixel size_{};
    std::vector<Rgba> pixels_;
};

}  // namespace shatterbox
