#pragma once

#include "fracture/random.hpp"
#include "geometry/space.hpp"

namespace shatterbox {

/// A unit vector, as likely to point one way as any other.
inline Vec3 random_axis(Random& random) {
    const double z = random.between(-1, 1);
    return {direction(random.between(0, 2 * kPi)) * std::sqrt(1 - z * z), z};
}

}  // namespace shatterbox
