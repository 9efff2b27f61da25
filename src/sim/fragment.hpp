#pragma once

#include <memory>

#include "fracture/crumble_mesh.hpp"
#include "physics/body.hpp"
#include "scene/fragment_type.hpp"

namespace shatterbox {

/// A triangle that has left a crumbling piece.
struct Fragment : Flight {
    Vec2 previous_position{};
    const FragmentType* type = nullptr;
    std::shared_ptr<const CrumbleMesh> mesh;
    int triangle = 0;
    int object = 0;
    int area = 0;  ///< Solid pixels.
    int life = 0;  ///< Ticks.
    BodyId body{};
};

}  // namespace shatterbox
