#pragma once

#include <span>

#include "sim/stage.hpp"

// What happens on a stage, as the excitations that it adds to the stage's sound log.
namespace shatterbox {

/// Ticks. A sound that goes on lasts this long unless it is renewed, which is more than the time
/// between two looks at what causes it.
constexpr double kTicksHeard = 6;

/// Of the piece as a whole, at its middle and at the stage's present moment.
Excitation excitation_of(const Stage& stage, const Piece& piece, Excitation::Kind kind,
                         double speed);

/// A tool has struck the piece at `point`, and may have done it no harm.
void sound_strike(Stage& stage, const Piece& piece, Vec2 point, double force);

/// The lines are in the piece's image. They run from now until the tick `until`.
void sound_cracks(Stage& stage, const Piece& piece, std::span<const Polyline> lines, double force,
                  double until);

/// The piece is about to be replaced by the shards. `size` is in metres, across what is knocked
/// out.
void sound_break(Stage& stage, const Piece& piece, std::span<const Piece> shards, Vec2 point,
                 double size, double force);

/// A shard lets go of its neighbours.
void sound_release(Stage& stage, const Piece& shard, const Release& release);

void sound_blast(Stage& stage, const BlastAction& blast);

/// A piece strains for `duration` ticks. `overload` is 1 where it is just about to fail.
void sound_strain(Stage& stage, const Piece& piece, double overload, double duration);

/// A plate has struck the ground in the step.
void sound_landing(Stage& stage, const Piece& piece, const PlateStep& step);

/// The collisions of the last step, before any of them has broken a piece.
void sound_impacts(Stage& stage);

/// What scrapes, rolls, flies and burns as a step ends.
void sound_motion(Stage& stage);

/// So many square metres of the piece have just crumbled or burnt away at `point`.
void sound_crumbling(Stage& stage, const Piece& piece, Vec2 point, double area, bool is_fire);

/// A joint has just parted at `point`.
void sound_snap(Stage& stage, std::size_t joint, Vec2 point);

/// A joint has held through a step, in which it turned by `degrees` and bore `force` newtons.
void sound_joint(Stage& stage, std::size_t joint, double degrees, double force);

}  // namespace shatterbox
