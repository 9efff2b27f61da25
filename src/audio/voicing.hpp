#pragma once

#include "audio/mixer.hpp"
#include "frame/excitation.hpp"
#include "geometry/view.hpp"

namespace shatterbox {

/// Between the notes of a verdict, and between the stars that appear with them.
constexpr double kSecondsBetweenStars = 0.22;

/// What the excitation sounds like to someone who has that view.
Voiced sound_of(const Excitation& excitation, const View& view);

/// A rising note for each star, or two falling ones for none.
std::vector<Note> notes_of_verdict(int stars);

}  // namespace shatterbox
