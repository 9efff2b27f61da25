#include "sim/grab.hpp"

namespace shatterbox {
namespace {

/// Per second: how quickly the gap to the target closes.
constexpr double kStiffness = 18;
constexpr double kMaxSpeed = 30;  ///< Metres a second.
/// The share of its spin that a held piece keeps each tick, so that it soon hangs still.
constexpr double kSpinKept = 0.9;

}  // namespace

Grab::Grab(Stage& stage, const Hit& hit, Vec2 target)
    : piece_(stage.pieces()[hit.piece].id),
      pixel_(stage.pieces()[hit.piece].placement.unapply(target)),
      target_(target) {
    const Piece& piece = stage.pieces()[hit.piece];
    const bool was_loose = !piece.in_plane();
    stage.set_pinned(hit.piece, false);
    // The floor before the plane is seen below it and beyond its walls. A shard that was picked up
    // there would be dashed against them.
    if (was_loose && stage.has_walls()) {
        const Vec2 held = piece.placement(pixel_);
        const double extent = glm::length(piece.world_bounds().size());
        reach_.min = glm::min(held, extent);
        reach_.max.x = std::max({held.x, stage.arena().x - extent, reach_.min.x});
    }
}

void Grab::pull(Stage& stage) const {
    const std::optional<std::size_t> index = stage.find_piece(piece_);
    if (!index || stage.pieces()[*index].pinned) {
        return;
    }
    const Piece& piece = stage.pieces()[*index];
    const Object& object = stage.object_of(piece);
    const Vec2 held = piece.placement(pixel_);
    const Vec2 gap = glm::clamp(target_, reach_.min, reach_.max) - held;
    const Vec2 wanted = unit_or_zero(gap) * std::min(kMaxSpeed, glm::length(gap) * kStiffness);

    // The impulse at the held point, per kilogram, that gives it the wanted velocity.
    Motion motion = piece.motion;
    motion.spin *= kSpinKept;
    const Vec2 lever = perpendicular(held - motion.position);
    const double gyration_squared = object.inertia_of(*piece.shape) / object.mass_of(*piece.shape);
    const Vec2 error = wanted - motion.velocity_at(held);
    const double turn = glm::dot(lever, error) / (gyration_squared + length_squared(lever));
    stage.set_velocity(*index, motion.velocity + error - lever * turn, motion.spin + turn);
}

}  // namespace shatterbox
