#pragma once

#include "render/piece_edges.hpp"
#include "render/viewpoint.hpp"

namespace shatterbox {

/// How a piece looks in one frame. A piece begins as its picture, exactly, and becomes a lit solid
/// as it lets go, so nothing changes at the moment of a break. The shares are from 0 to 1.
struct Appearance {
    const Frame::Piece* piece = nullptr;
    const Frame::Object* object = nullptr;
    const PieceEdges* edges = nullptr;

    Sheet face{};   ///< The one that the eye sees.
    Vec3 normal{};  ///< Of that face.
    Vec3 middle{};
    double thickness = 0;  ///< Metres behind the face.
    double opacity = 1;
    Rgba tint{};  ///< Its alpha is how much of it to mix in.

    double loosened = 0;  ///< How far it has stopped being a part of its picture.
    double solidity = 0;
    double shine = 0;    ///< How much it reflects of what its material would.
    double clarity = 0;  ///< How much it shows of what is behind it.
    double shade = 0;    ///< How much the shadows of other pieces show on it.
    double cracks = 0;   ///< How much its broken edges look like cracks.
    double bevel = 0;    ///< How much its edges catch the light.
    double crushed = 0;  ///< How much shows of the powder at a strike, which falls off what flies.
    double glow = 0;
    Vec3 warp{};   ///< Added to its normal: no cracked facet lies quite true.
    Vec2 prism{};  ///< Metres by which it shifts what is behind it, beyond what a pane does.

    /// Otherwise its face is just the picture.
    [[nodiscard]] bool is_lit() const {
        return solidity > 0 || shine > 0 || shade > 0 || clarity > 0;
    }
    /// From where a point of its face is seen, to where what shows through it there is.
    [[nodiscard]] Vec2 bend_at(Vec2 pixel, const Viewpoint& viewpoint) const;
};

inline bool is_glass(const Frame::Object& object) {
    return object.material->bulk.clarity > 0 || object.picture->is_clear();
}

/// Pixel art keeps the steps of its pixels.
inline double ruggedness_of(const Frame::Object& object) {
    return object.picture->shows_its_pixels() ? 0 : object.material->bulk.ruggedness;
}

Appearance appearance_of(const Frame::Piece& piece, const Frame& frame, const Viewpoint& viewpoint,
                         const DrawOptions& options, EdgeCache& edges);

/// The tick at which the cracks of a frame are drawn. It is a little ahead, so that the very frame
/// of a click shows something.
inline double crack_time(const Frame& frame, double start) {
    constexpr double kHeadStart = 0.15;
    return std::max(frame.time, start) + kHeadStart;
}

}  // namespace shatterbox
