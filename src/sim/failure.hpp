#pragma once

#include "sim/model.hpp"
#include "stress/crack_course.hpp"

namespace shatterbox {

// How a piece gives way, whether to a steady load or to a blow.

/// For a break that nobody aimed, which takes all of the piece at once. Its only push is
/// from the `hammer`, which is the velocity of what struck it.
Settings incidental_settings(const Stage& stage, const Piece& piece, Vec2 hammer = {});

/// Adds so much of the course to the damage, to be seen running between two ticks. Returns the new
/// stretch.
Polyline run_crack(Damage& damage, const CrackCourse& course, double length, Range ticks);

/// Whether the cracks that go through the piece cut a part off it. One that was to stop short may
/// do so by grazing a notch or another crack.
bool is_parted_by(const Damage& damage, const Piece& piece);

/// The wedge that crumbles where a crack comes through, as the two sides turn against each other.
/// Without it they would lock, and stand as if nothing had broken.
Zone hinge_of(const Stage& stage, const Piece& piece, const CrackCourse& course, Random& random);

/// What crumbles where the piece is crushed. At the tip of a cut that is being closed, that is the
/// cut's lips, so that it opens into a notch and the piece leans into it.
Zone crushed_zone(const Stage& stage, const Piece& piece, Vec2 centre, double radius,
                  Random& random);

/// Knocks the zones out of the piece, and parts it along the cracks that go through it. Nothing
/// waits. `force` is in metres a second. Returns the number of slabs, which then start at `index`.
std::size_t give_way(Stage& stage, std::size_t index, Damage damage, std::span<const Zone> zones,
                     double force, Vec2 hammer = {});

Random chance_for(const Stage& stage, const Piece& piece);

/// Radians: how crooked its material's cracks are.
double bend_of(const Stage& stage, const Piece& piece);

}  // namespace shatterbox
