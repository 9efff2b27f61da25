#pragma once

#include <optional>

#include "fracture/damage.hpp"
#include "fracture/random.hpp"
#include "stress/stress_field.hpp"

namespace shatterbox {

/// The way that a crack would take, if nothing stopped it before it had run right through.
struct CrackCourse {
    /// From its mouth. It begins with the crack that it runs on from, if there is one.
    Polyline path;
    std::optional<std::size_t> continues{};  ///< That crack, among those of the damage.
    double cracked = 0;                      ///< The length of that crack.
    /// Where the break ends. That is beyond the path, if this runs into another crack.
    Vec2 far_end{};
};

/// It starts in that cell, and runs across the tension, with turns of up to `bend` radians.
CrackCourse course_from(const StressField& field, int cell, const RunMask& solid,
                        const Damage& damage, double bend, Random& random);

}  // namespace shatterbox
