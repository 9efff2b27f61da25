#pragma once

#include "render/sprite_batch.hpp"
#include "scene/look.hpp"

namespace shatterbox {

/// How the lamp of a frame's room lights things. What faces the viewer in the plane is lit exactly
/// as it was painted, so nothing changes at the moment of a break.
class Lighting {
public:
    Lighting(const Frame& frame, const Look& look);

    [[nodiscard]] const Space& space() const { return space_; }
    [[nodiscard]] Vec3 toward_lamp() const { return lamp_; }

    /// That of the face that the eye sees.
    [[nodiscard]] Vec3 normal_of(const Frame::Piece& piece) const;
    [[nodiscard]] Vec3 light_on_side(const Frame::Piece& piece, Vec3 outward, Vec3 point) const;
    [[nodiscard]] Paint face_paint(const Frame::Piece& piece) const;

private:
    [[nodiscard]] Vec3 light_on(Vec3 normal, Vec3 point) const;
    void add_flash(Paint& paint, const Frame::Piece& piece, Vec3 normal) const;

    const Frame* frame_;
    Look look_;
    Space space_;
    Vec3 lamp_;
};

/// From 0 until a shard lets go, to 1 soon after: how far it looks like a solid and not a picture.
double solidity_of(const Frame::Piece& piece);

}  // namespace shatterbox
