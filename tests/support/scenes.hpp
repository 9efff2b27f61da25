#pragma once

#include <memory>

#include "sim/simulation.hpp"

namespace shatterbox {

constexpr Vec2 kMiddle{8, 4.5};  ///< Of the default arena.

/// Opaque, smoothly coloured pixels on the mask, and transparent ones elsewhere.
Image painted(Pixel size, const RunMask& mask);

std::shared_ptr<const Sprite> sprite_of(Image image);
std::shared_ptr<const Sprite> square_sprite(int side);

/// A disc whose middle half is a hole.
Image ring_image(int side);

/// Loose, in the middle of the default arena.
SceneObject object_of(std::shared_ptr<const Sprite> sprite, double height = 4);

SceneObject placed(std::shared_ptr<const Sprite> sprite, Vec2 centre, double height);

/// Pinned, 10 cm thick, and from wall to wall.
SceneObject shelf_at(double height);

Scene scene_of(std::vector<SceneObject> objects, const Settings& settings = {});

/// The world position of one of the piece's solid pixels, near its middle.
Vec2 point_on(const Piece& piece);

void run_ticks(Simulation& simulation, int ticks);

std::int64_t area_of_pieces(const Stage& stage);

}  // namespace shatterbox
