#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <vector>

#include "geometry/work_budget.hpp"
#include "physics/joint.hpp"

namespace shatterbox {

/// A force in x and y, and in z its moment about the origin.
using Wrench = glm::dvec3;

inline Wrench wrench_of(const Pull& pull, Vec2 point) {
    return {pull.force, pull.torque + cross(point, pull.force)};
}

/// Welds between numbered nodes, all connected, and the statics of what they carry.
struct WeldGraph {
    struct Weld {
        int tie = 0;
        std::array<int, 2> nodes{};
        Vec2 anchor{};
    };
    /// A weld of the spanning tree.
    struct Branch {
        int weld = 0;
        int outer_end = 0;  ///< The one that is further from the root.
    };

    WeldGraph() = default;
    WeldGraph(std::vector<Weld> all, int nodes, int root);

    /// What each weld does to its first node, so that all but the root are at rest under `loads`.
    /// Loops share a load as equally stiff welds would. The search for that begins at `guesses`.
    [[nodiscard]] std::vector<Pull> pulls_under(const std::vector<Wrench>& loads,
                                                const std::vector<Pull>& guesses,
                                                WorkMeter meter) const;

    std::vector<Weld> welds;
    std::vector<Branch> branches;  ///< Each comes after those between it and the root.
    std::vector<int> closers;      ///< The other welds, each of which closes a loop.
};

}  // namespace shatterbox
