#pragma once

#include "play/session.hpp"

namespace shatterbox {

/// The level's own solution, played to its verdict with the level's seed or with another.
Session play_solution(const Scene& level, std::optional<int> seed = std::nullopt);

/// The solution as a hand would play it: with that seed, each point 5 cm off in some direction, and
/// each move 3 ticks early or late.
Session play_unsteadily(const Scene& level, int seed);
/// Of the seeds 1 to 10, those with which that earns all three stars.
int seeds_with_all_stars(const Scene& level);
int stars_of(const Session& session);

/// Spends a level's uses in a random order, a random time apart, with random sliders. It is not
/// blind: it aims at what can be broken, and stays in the zone.
Session play_at_random(const Scene& level, int seed);

int random_wins(const Scene& level, int tries);

}  // namespace shatterbox
