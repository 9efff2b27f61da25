#include "record/viewfinder.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// As Lens::distance gives it: what is nearer than this is at the eye.
constexpr double kNearestSeen = 0.05;

}  // namespace

Bounds Viewfinder::bounds_seen(const Sheet& face, std::span<const Vec2> outline,
                               double margin) const {
    const Projective seen = lens_.see(face);
    Bounds bounds;
    const auto include = [&](Vec2 point) {
        const Vec2 place = seen(point);
        bounds.include(Bounds{place, place}.grown(margin / seen.divisor(point)));
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[(i + 1) % outline.size()];
        const Vec2 beyond = Vec2(seen.divisor(from), seen.divisor(to)) - kNearestSeen;
        if (beyond.x > 0) {
            include(from);
        }
        if ((beyond.x > 0) != (beyond.y > 0)) {
            include(glm::mix(from, to, beyond.x / (beyond.x - beyond.y)));
        }
    }
    return bounds;
}

std::optional<Vec2> Viewfinder::see(Vec3 point) const {
    return lens_.distance(point) > kNearestSeen ? std::optional(lens_.see(point)) : std::nullopt;
}

std::optional<Vec2> Viewfinder::point_at(Vec2 place) const {
    constexpr double kHorizon = 20;  // Times the distance of the pivot.
    const Vec2 point = lens_.plane().unapply(place);
    const double distance = lens_.distance({point, 0});
    return distance > 0 && distance < kHorizon * view_.orbit.dolly ? std::optional(point)
                                                                   : std::nullopt;
}

std::optional<Bounds> Viewfinder::plane_in_view() const {
    const Bounds frame = view_.bounds();
    Bounds bounds;
    for (const Vec2 corner :
         {frame.min, Vec2(frame.min.x, frame.max.y), frame.max, Vec2(frame.max.x, frame.min.y)}) {
        const std::optional<Vec2> point = point_at(corner);
        if (!point) {
            return std::nullopt;
        }
        bounds.include(*point);
    }
    return bounds;
}

}  // namespace shatterbox
