#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scene/scene.hpp"

namespace shatterbox {

struct Rehearsal {
    std::optional<std::string> halt_cause;  ///< If it passed the scene's limits of work.
    std::uint64_t hash = 0;                 ///< Of the simulation at the end.
};

/// Plays a level's script and its solution to the verdict, and for the scene's `ticks` at least.
Rehearsal rehearse(const Scene& scene);

}  // namespace shatterbox
