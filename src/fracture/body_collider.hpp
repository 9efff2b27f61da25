#pragma once

#include "fracture/collider.hpp"

namespace shatterbox {

struct BodyDetail {
    ColliderDetail traced;
    double metres_per_pixel = 0.01;
    bool is_whole = false;
};

/// What a piece collides with and casts its shadow by. Two bodies have a contact for every pair of
/// near parts, so it has only as many as the piece's size in the world is worth.
Collider body_collider(const RunMask& solid, const BodyDetail& detail);

}  // namespace shatterbox
