#pragma once

#include <array>
#include <optional>
#include <span>

#include "fracture/run_mask.hpp"

namespace shatterbox {

/// How a thing is blurred, in pixels of the frame.
struct Blur {
    /// From a pixel of it to the way back to where that was as the shutter opened.
    Affine trail{Vec2(0), Vec2(0), Vec2(0)};
    double radius = 0;  ///< Of the disc into which the lens spreads it.
};

/// The place on the sheet where one thing is drawn alone, before it is laid into the frame. A
/// blurred thing is drawn as much smaller as its blur allows, so a long blur costs no more than a
/// short one.
struct Card {
    Affine from_frame{};  ///< To the pixels of the sheet.
    PixelBox box{};
    std::array<Vec2, 4> corners{};  ///< In the frame, around all of it that shows.
    Blur blur{};
    int taps = 0;           ///< How many samples its blur takes. A sharp card has none.
    double opacity = 1;     ///< It makes up for the smoothed edge of what is drawn very small.
    bool is_speck = false;  ///< It is smoothed by being drawn at twice its size.

    /// Drawn that much smaller.
    void shrink(double share);
    void move_to(Pixel corner);
};

/// For a thing with those points of the frame around it. It is absent if nothing of it would show.
/// `major` is the way in which it is longest.
std::optional<Card> card_for(std::span<const Vec2> points, Vec2 major, const Blur& blur,
                             Vec2 frame_size, double speck_pixels);

}  // namespace shatterbox
