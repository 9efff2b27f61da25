#pragma once

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "geometry/space.hpp"
#include "geometry/view.hpp"

namespace shatterbox {

/// Sees a space from an eye that has moved on an orbit. On the usual orbit, it gives the results of
/// Space::see bit for bit.
class Lens {
public:
    Lens(const Space& space, const Orbit& orbit) : space_(space) {
        if (!orbit.is_usual()) {
            const Vec2 yaw = direction(orbit.yaw * kRadiansPerDegree);
            const Vec2 pitch = direction(orbit.pitch * kRadiansPerDegree);
            const Vec3 pivot(orbit.pivot, 0);
            turn_ = glm::dmat3({1, 0, 0}, {0, pitch.x, pitch.y}, {0, -pitch.y, pitch.x}) *
                    glm::dmat3({yaw.x, 0, yaw.y}, {0, 1, 0}, {-yaw.y, 0, yaw.x});
            shift_ = pivot - turn_ * pivot + (1 - orbit.dolly) * (space.eye - pivot);
        }
    }

    [[nodiscard]] const Space& space() const { return space_; }
    [[nodiscard]] Vec3 eye() const { return glm::transpose(turn_) * (space_.eye - shift_); }

    /// How far before the eye a point is, as a multiple of the plane's usual distance. Only a point
    /// with more than 0 can be seen.
    [[nodiscard]] double distance(Vec3 point) const { return 1 - moved(point).z / space_.eye.z; }

    /// Where a point appears, in the metres of a View.
    [[nodiscard]] Vec2 see(Vec3 point) const { return space_.see(moved(point)); }
    /// The divisor of the result is the distance.
    [[nodiscard]] Projective see(const Sheet& sheet) const {
        return space_.see(Sheet{turn_ * sheet.x_axis, turn_ * sheet.y_axis, moved(sheet.origin)});
    }
    /// Where it appears times its distance, and then that distance. A straight line between two
    /// such is right even where it passes the eye.
    [[nodiscard]] Vec3 homogeneous(Vec3 point) const {
        return {space_.sheared(moved(point)), distance(point)};
    }
    /// From the plane of play to where it appears. Its `unapply` finds what a click points at.
    [[nodiscard]] Projective plane() const { return see(Sheet()); }

private:
    [[nodiscard]] Vec3 moved(Vec3 point) const { return turn_ * point + shift_; }

    Space space_;
    glm::dmat3 turn_{1};
    Vec3 shift_{};
};

}  // namespace shatterbox
