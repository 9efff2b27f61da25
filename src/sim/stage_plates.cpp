// How a stage's pieces leave the plane, move out of it, and come back.

#include "sim/sounds.hpp"
#include "sim/stage.hpp"

namespace shatterbox {
namespace {

void add_to_plate(Piece& piece, Vec3 velocity, Vec3 spin) {
    if (piece.loose) {
        piece.loose->plate.velocity += velocity;
        piece.loose->plate.spin += spin;
        piece.loose->plate.footing.steps = 0;
        piece.loose->plate.footing.slides = false;
        piece.follow_plate();
    }
}

}  // namespace

void Stage::release_if_due(Piece& piece) {
    if (!piece.release || piece.release->waited < piece.release->ticks) {
        return;
    }
    const Release release = *piece.release;
    piece.release.reset();
    piece.release_tick = tick_;
    const Object& object = object_of(piece);
    if (release.is_heard) {
        announce({.kind = Event::Kind::Release,
                  .position = piece.placement(release.strike),
                  .material = &object.material(),
                  .size = object.definition().height,
                  .force = kReleaseForce,
                  .is_solid = piece.thickness > 0});
    }
    sound_release(*this, piece, release);
    if (piece.pinned) {
        return;
    }
    piece.awake = true;
    if (release.leaves_plane && piece.in_plane()) {
        drop_body(piece);
        piece.leave_plane(object.definition().scale(), Space::of_arena(arena_));
    }
    if (piece.loose) {
        piece.loose->plate.is_driven = piece.loose->plate.is_driven || release.is_driven;
        add_to_plate(piece, release.velocity, release.spin);
    } else {
        piece.motion.velocity += Vec2(release.velocity);
        piece.motion.spin += release.spin.z;
        put_body(piece);
    }
}

void Stage::release(std::size_t index, const Release& release) {
    contents_.pieces.all()[index].release = release;
    release_if_due(contents_.pieces.all()[index]);
}

void Stage::toss(std::size_t index, Vec3 velocity, Vec3 spin) {
    Piece& piece = contents_.pieces.all()[index];
    piece.awake = true;
    add_to_plate(piece, velocity, spin);
}

void Stage::carry(std::size_t index, Vec3 velocity, Vec3 spin) {
    toss(index, velocity, spin);
    contents_.pieces.all()[index].loose->plate.is_held = true;
}

void Stage::watch_stillness(Piece& piece, bool is_new) {
    constexpr double kShift = 0.04;  // Metres that a piece may shake by and keep its place.
    constexpr double kCrawl = 0.1;   // Metres a second.
    const PixelBox& box = piece.shape->box;
    const std::array corners{piece.placement.top(Vec2(box.min)),
                             piece.placement.top(Vec2(box.max))};
    Stillness& stillness = piece.stillness;
    const auto has_shifted = [&](int corner) {
        return length_squared(corners[corner] - stillness.corners[corner]) > kShift * kShift;
    };
    if (is_new) {
        stillness = {corners, glm::length(piece.motion.velocity) > kCrawl ? Stillness::kTicks : 0};
    } else if (has_shifted(0) || has_shifted(1)) {
        stillness = {corners, Stillness::kTicks};
    }
    stillness.ticks_to_go = piece.awake ? std::max(0, stillness.ticks_to_go - 1) : 0;
}

void Stage::step_plates() {
    landings_.clear();
    for (Piece& piece : contents_.pieces.all()) {
        if (!piece.body) {
            piece.stand_still();
        }
    }
    rubble_.settle(contents_.pieces.all(), [this](Piece& piece, const Ground& ground) {
        const PlateStep step = step_loose(piece, ground);
        const bool is_held = piece.loose->plate.is_held;
        piece.awake = !step.at_rest || is_held;
        if (step.landing_speed > 0 && !is_held) {
            landings_.push_back({piece.object, piece.motion.position, size_of(piece),
                                 step.landing_speed, piece.id});
            sound_landing(*this, piece, step);
        }
    });
}

PlateStep Stage::step_loose(Placed& placed, const Ground& ground) const {
    const PlateStep step =
        step_plate(placed.loose->plate, object_of(placed).surface(settings_),
                   {arena_, has_walls_, settings_[Setting::Gravity]}, ground, kSecondsPerTick);
    placed.follow_plate();
    return step;
}

bool Stage::is_past_lens(const Placed& placed) const {
    return placed.loose && has_reached_eye(placed.loose->plate, arena_);
}

void Stage::return_to_plane(Piece& piece) const {
    if (piece.in_plane()) {
        return;
    }
    const Vec2 scale = object_of(piece).definition().scale();
    Motion upright{piece.placement(piece.shape->moments.centroid), piece.motion.angle};
    piece.loose.reset();
    piece.move(upright, scale);
    if (has_walls_) {
        const Bounds box = piece.world_bounds();
        upright.position += glm::max(-box.min, 0.0) - Vec2(std::max(0.0, box.max.x - arena_.x), 0);
        piece.move(upright, scale);
    }
    piece.stand_still();
}

}  // namespace shatterbox
