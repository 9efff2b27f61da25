#include "sim/grab.hpp"

namespace shatterbox {
namespace {

/// Per second: how quickly the gap to the target closes.
constexpr double kStiffness = 18;
constexpr double kMaxSpeed = 30;  ///< Metres a second.
/// The share of its spin that a held piece keeps each tick, so that it soon hangs still.
constexpr double kSpinKept = 0.9;

constexpr double kTurning = 8;  ///< Per second: how quickly a plate turns to its new facing.

/// Where in space `target` is seen: as deep as `held`, or nearer if the floor comes first.
Vec3 goal_of(const Stage& stage, const Loose& loose, Vec3 held, Vec2 target) {
    const Vec3 eye = loose.space.eye;
    const Vec3 ray = Vec3(target, 0) - eye;
    const double to_depth = (held.z - eye.z) / ray.z;
    const bool meets_floor = stage.has_walls() && ray.y < 0;
    return eye + ray * (meets_floor ? std::min(to_depth, (loose.plate.thickness - eye.y) / ray.y)
                                    : to_depth);
}

/// It slides flat along the floor, and turns to face the viewer as it is lifted.
void pull_plate(Stage& stage, std::size_t index, Vec2 pixel, Vec2 target) {
    const Piece& piece = stage.pieces()[index];
    const Plate& plate = piece.loose->plate;
    const Vec3 held = piece.face_at(1)(pixel);
    const Vec3 goal = goal_of(stage, *piece.loose, held, target);
    const Vec3 gap = nearest_place_in_room(plate, plate.position + goal - held,
                                           {stage.arena(), stage.has_walls()}) -
                     plate.position;
    const Vec3 wanted =
        unit_or_zero_in_space(gap) * std::min(kMaxSpeed, glm::length(gap) * kStiffness);

    constexpr double kUprightHeight = 5;  // Radii of gyration: about its length.
    const double lifted =
        stage.has_walls()
            ? std::clamp((goal.y - plate.thickness) / (kUprightHeight * plate.gyration), 0.0, 1.0)
            : 1;
    const Vec3 facing = glm::normalize(Vec3(0, 1 - lifted, lifted));
    const Vec3 normal = plate.normal() * std::copysign(1.0, glm::dot(plate.normal(), facing));
    stage.carry(index, wanted - plate.velocity, glm::cross(normal, facing) * kTurning - plate.spin);
}

}  // namespace

Grab::Grab(Stage& stage, const Hit& hit, Vec2 target)
    : piece_(stage.pieces()[hit.piece].id),
      pixel_(stage.pieces()[hit.piece].placement.unapply(target)),
      target_(target) {
    if (stage.pieces()[hit.piece].in_plane()) {
        stage.set_pinned(hit.piece, false);
    }
}

void Grab::pull(Stage& stage) const {
    const std::optional<std::size_t> index = stage.find_piece(piece_);
    if (!index || stage.pieces()[*index].pinned) {
        return;
    }
    const Piece& piece = stage.pieces()[*index];
    if (piece.loose) {
        pull_plate(stage, *index, pixel_, target_);
        return;
    }
    const Object& object = stage.object_of(piece);
    const Vec2 held = piece.placement(pixel_);
    const Vec2 gap = target_ - held;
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
