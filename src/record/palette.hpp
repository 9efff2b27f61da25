#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "image/image.hpp"

namespace shatterbox {

/// From 0 to 1, in a pattern that stays put from frame to frame, so that only what moves is stored.
double dither_at(int x, int y);

/// Makes each alpha 0 or 255. An edge is cut where it is half as opaque as what it bounds, and what
/// is translucent becomes a fine mesh.
void harden_alpha(Image& image);

/// Opaque colours to choose from. One thread at a time may use it.
class Palette {
public:
    /// There is at least one. They are put in another order.
    explicit Palette(std::vector<Rgba> colours);

    [[nodiscard]] std::span<const Rgba> colours() const { return colours_; }
    /// Alpha is ignored.
    int nearest(Rgba colour);
    /// Gives each visible pixel one of the colours. A pixel that has one keeps it, and the others
    /// are first moved by up to `dither` levels.
    void apply(Image& image, double dither = 0);
    /// The same, but a pixel repeats the one on its left if that is within `slack` levels of it.
    /// Such runs make a smaller file than fewer colours would.
    void apply_in_runs(Image& image, double slack);

private:
    /// For each colour in a small cube of them: 1 more than the nearest's index, or 0 until that is
    /// needed. Neighbouring pixels mostly share a cube, and so the processor's cache.
    using Cube = std::array<std::uint32_t, 64>;

    [[nodiscard]] int search(Rgba colour) const;

    std::vector<Rgba> colours_;                ///< By green.
    std::vector<std::uint32_t> cube_numbers_;  ///< 0 for a cube that has not been needed.
    std::vector<Cube> cubes_ = std::vector<Cube>(1);
};

}  // namespace shatterbox
