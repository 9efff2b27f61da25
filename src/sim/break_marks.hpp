#pragma once

#include <span>

#include "sim/stage.hpp"

namespace shatterbox {

// What a break leaves for the renderer. None of it affects the simulation.

/// For a break of `parent` that begins now.
std::shared_ptr<const CrackFront> front_of(const Stage& stage, const Piece& parent,
                                           const Lineage& cause, const Settings& settings);

std::vector<Departure> departures_of(std::span<const Piece> shards);

}  // namespace shatterbox
