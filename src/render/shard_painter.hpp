#pragma once

#include "render/lighting.hpp"

namespace shatterbox {

/// Paints one piece at a time into the batch's current band.
class ShardPainter {
public:
    ShardPainter(SpriteBatch& batch, const Frame& frame, const Look& look)
        : batch_(&batch), frame_(&frame), look_(look), lighting_(frame, look) {}

    /// Those that the eye sees, if it has thickness. They go under its face.
    void paint_sides(const Frame::Piece& piece) const;
    /// With its cracks, or the light on its edges.
    void paint_face(const Frame::Piece& piece, Rgba tint) const;

private:
    /// `back` is from the face to the other one. The colour comes from `inset` pixels inside.
    void paint_side(const Frame::Piece& piece, Segment edge, Vec3 back, double inset) const;
    void paint_edges(const Frame::Piece& piece) const;

    SpriteBatch* batch_;
    const Frame* frame_;
    Look look_;
    Lighting lighting_;
};

}  // namespace shatterbox
