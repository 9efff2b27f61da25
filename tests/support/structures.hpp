#pragma once

#include <string_view>

#include "play/session.hpp"
#include "support/scenes.hpp"

namespace shatterbox {

/// The `play` preset with that seed, under `changes`.
Settings play_seeded(int seed, const Settings& changes = {});

/// A solid box of `size` metres, which stands on `base`, the middle of its bottom.
SceneObject block_on(Vec2 base, Vec2 size, std::string_view material, int pixels_per_metre = 50);
SceneObject pinned_down(SceneObject object);
SceneObject builtin_on(Vec2 base, const std::string& name, double height,
                       std::string_view material);

/// A beam between two pinned posts, its underside 1 m up, with a metal load of `kilograms` on its
/// middle. The beam is the first object, and the posts' inner edges are `span` apart.
std::vector<SceneObject> loaded_beam(double span, double depth, std::string_view material,
                                     double kilograms, int pixels_per_metre = 50);

/// The object's pieces, the largest first.
std::vector<const Piece*> by_size(const Stage& stage, int object = 0);
/// Of its whole object's area.
double share_of(const Stage& stage, const Piece& piece);
bool is_unharmed(const Stage& stage, int object = 0);
/// Of all the object's pieces together.
Vec2 centre_of_mass(const Stage& stage, int object = 0);

/// One of the four built-in structures, with a script of bites that brings much of it down.
struct Demolition {
    std::string_view scene;
    std::vector<Vec2> bites;  ///< In the world. They come 25 ticks apart.
};
std::vector<Demolition> demolitions();
Scene scene_of(const Demolition& demolition, int seed);

}  // namespace shatterbox
