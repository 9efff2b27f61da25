#include "sim/joint.hpp"

#include <algorithm>

#include "scene/scene.hpp"

namespace shatterbox {
namespace {

constexpr int kRopeSegments = 20;
constexpr double kFuseSpeed = 2.5;      ///< Metres a second.
constexpr double kRecoilSeconds = 0.3;  ///< For a half that is cut to whip back to its end.
constexpr double kRecoilWave = 0.12;    ///< Metres.
constexpr double kOnTheFloor = 0.03;    ///< Metres: the height of a rope that lies there.
constexpr double kTaut = 0.01;          ///< Metres of slack that do not show.

double share_at(const Polyline& path, std::size_t segment, double within) {
    return (static_cast<double>(segment) + within) / static_cast<double>(path.size() - 1);
}

}  // namespace

Vec2 point_along(const Polyline& path, double share) {
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(path.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), path.size() - 2);
    return glm::mix(path[index], path[index + 1], place - static_cast<double>(index));
}

double Joint::turned() const {
    return definition.has_limits() ? definition.turned + holds[0].turn - holds[1].turn : 0;
}

Polyline Joint::path() const {
    const Vec2 from = holds[0].at;
    const Vec2 to = holds[1].at;
    if (!traits_of(definition.kind).is_cord) {
        return {from, to};
    }
    // A parabola of about its length, which hangs down; or bows out, the nearer upright it is.
    const double span = glm::distance(from, to);
    const double slack = std::max(0.0, definition.full_length() - span - kTaut);
    const double sag = std::sqrt(3 * span * slack / 8 + slack * slack / 4);
    const double upright = std::pow(std::abs(unit_or_zero(to - from).y), 4);
    const Vec2 bow = Vec2(0.6 * upright, 0.6 * upright - 1) * sag;
    Polyline points;
    for (int i = 0; i <= kRopeSegments; ++i) {
        const double share = 1.0 * i / kRopeSegments;
        Vec2& point =
            points.emplace_back(glm::mix(from, to, share) + bow * 4.0 * share * (1 - share));
        point.y = std::max(point.y, std::min({kOnTheFloor, from.y, to.y}));
    }
    return points;
}

void Joint::snap(double share, bool burns) {
    broken = true;
    if (traits_of(definition.kind).is_cord) {
        parting = {path(), share, burns};
    }
}

Polyline Joint::half(int end, double lag) const {
    if (!parting) {
        return {};
    }
    const double seconds = std::max(0.0, parting->age - lag) * kSecondsPerTick;
    const double first = end == 0 ? parting->share : 1 - parting->share;
    const double recoil = parting->burns ? 0 : seconds / kRecoilSeconds;
    const double left =
        parting->burns ? first - kFuseSpeed * seconds / std::max(kTaut, definition.full_length())
                       : first * (1 - recoil);
    if (left <= 0) {
        return {};
    }
    const auto hung = [&](double share) {
        return point_along(parting->path, end == 0 ? share : 1 - share);
    };
    const Vec2 side = perpendicular(unit_or_zero(hung(1) - hung(0)));
    Polyline points;
    for (int i = 0; i <= kRopeSegments; ++i) {
        const double share = 1.0 * i / kRopeSegments;
        points.push_back(hung(share * left) - hung(0) + holds[end].at +
                         side * std::sin(9 * share + 8 * recoil) * share * kRecoilWave *
                             std::sqrt(recoil));
        points.back().y = std::max(points.back().y, std::min(kOnTheFloor, holds[end].at.y));
    }
    return points;
}

std::optional<double> Joint::crossing(Vec2 from, Vec2 to) const {
    if (broken || !traits_of(definition.kind).is_cord) {
        return std::nullopt;
    }
    const Polyline points = path();
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const double before = cross(to - from, points[i] - from);
        const double after = cross(to - from, points[i + 1] - from);
        if (before * after <= 0 && before != after) {
            const double within = before / (before - after);
            if (const Vec2 point = glm::mix(points[i], points[i + 1], within);
                glm::dot(point - from, to - point) >= 0) {
                return share_at(points, i, within);
            }
        }
    }
    return std::nullopt;
}

std::optional<double> Joint::passing(Vec2 point, double reach) const {
    const Polyline points = path();
    std::optional<double> nearest;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        if (const double distance = distance_to_segment(point, points[i], points[i + 1]);
            distance < reach) {
            reach = distance;
            nearest = share_at(points, i, share_nearest(point, points[i], points[i + 1]));
        }
    }
    return nearest;
}

}  // namespace shatterbox
