#include "fracture/crack_lines.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// Pixels by which a crack goes past what it ends on.
constexpr double kPastTheEnd = 2;

/// Either may be the other in reverse.
bool is_same(const Polyline& a, const Polyline& b) {
    return a.size() == b.size() && (a == b || std::equal(a.begin(), a.end(), b.rbegin()));
}

/// Walks a path by distance, which may only grow from one call to the next.
class PathWalker {
public:
    explicit PathWalker(const Polyline& path) : path_(&path) {}

    Vec2 point_at(double distance) {
        while (next_ + 1 < path_->size() && distance > passed_ + glm::length(step())) {
            passed_ += glm::length(step());
            ++next_;
        }
        return (*path_)[next_ - 1] + heading() * (distance - passed_);
    }
    [[nodiscard]] Vec2 heading() const { return unit_or_zero(step()); }

private:
    [[nodiscard]] Vec2 step() const { return (*path_)[next_] - (*path_)[next_ - 1]; }

    const Polyline* path_;
    std::size_t next_ = 1;
    double passed_ = 0;
};

}  // namespace

double length_of(const Polyline& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        length += glm::distance(path[i - 1], path[i]);
    }
    return length;
}

Polyline stretch_of(const Polyline& path, double from, double to) {
    Polyline stretch;
    double passed = 0;
    for (std::size_t i = 1; i < path.size() && passed < to && from < to; ++i) {
        const double length = glm::distance(path[i - 1], path[i]);
        if (length > 0 && passed + length > from) {
            const auto at = [&](double distance) {
                return glm::mix(path[i - 1], path[i],
                                std::clamp((distance - passed) / length, 0.0, 1.0));
            };
            if (stretch.empty()) {
                stretch.push_back(at(from));
            }
            stretch.push_back(at(to));
        }
        passed += length;
    }
    return stretch;
}

Vec2 heading_at_end(const Polyline& path) {
    return unit_or_zero(path.back() - path[path.size() - 2]);
}

std::optional<Meeting> first_meeting(const Polyline& path, std::span<const Polyline> others) {
    constexpr double kStart = 1.5 * kPastTheEnd;
    const Bounds box = bounds_of(path).grown(1);
    std::optional<Meeting> first;
    for (std::size_t index = 0; index < others.size(); ++index) {
        const Polyline& other = others[index];
        for (std::size_t j = 1; j < other.size(); ++j) {
            const Vec2 start = other[j - 1];
            if (!box.overlaps({glm::min(start, other[j]), glm::max(start, other[j])})) {
                continue;
            }
            double passed = 0;
            for (std::size_t i = 1; i < path.size(); ++i) {
                const Vec2 step = path[i] - path[i - 1];
                const double turn = cross(step, other[j] - start);
                const double ours = cross(start - path[i - 1], other[j] - start) / turn;
                const double theirs = cross(start - path[i - 1], step) / turn;
                const double distance = passed + ours * glm::length(step);
                if (ours >= 0 && ours <= 1 && theirs >= 0 && theirs <= 1 && distance > kStart &&
                    (!first || distance < first->distance)) {
                    first = {distance, index};
                }
                passed += glm::length(step);
            }
        }
    }
    return first;
}

Polyline stopped_at(Polyline path, std::span<const Polyline> others) {
    const std::optional<Meeting> meeting = first_meeting(path, others);
    return meeting ? stretch_of(path, 0, meeting->distance + kPastTheEnd) : std::move(path);
}

std::vector<Polyline> stretches_within(const Polyline& path, const RunMask& mask,
                                       const PixelBox& box) {
    constexpr double kSamplesAcross = 500;
    constexpr double kSide = 1.5;  // Pixels: a border may lie a pixel from the crack that made it.
    const Bounds around{Vec2(box.min), Vec2(box.max)};
    if (path.size() < 2 || !around.overlaps(bounds_of(path).grown(1))) {
        return {};
    }
    const auto is_solid = [&](Vec2 point) {
        return box.contains(pixel_at(point)) && contains(mask, pixel_at(point));
    };
    const double step = std::max(1.0, glm::length(around.size()) / kSamplesAcross);
    const double length = length_of(path);
    std::vector<Polyline> stretches;
    PathWalker walker(path);
    int on = 0;      // Samples in a row that are on the mask.
    int inside = 0;  // Those of them that have it on both sides.
    for (int sample = 0; sample * step < length + step; ++sample) {
        const Vec2 point = walker.point_at(sample * step);
        const Vec2 side = perpendicular(walker.heading()) * kSide;
        if (sample * step < length && is_solid(point)) {
            ++on;
            inside += is_solid(point + side) && is_solid(point - side) ? 1 : 0;
            continue;
        }
        if (inside >= 2 && 2 * inside > on) {
            stretches.push_back(stretch_of(path, (sample - on - 1) * step - kPastTheEnd,
                                           sample * step + kPastTheEnd));
        }
        on = inside = 0;
    }
    return stretches;
}

bool ends_freely(const Polyline& path, const RunMask& mask, std::span<const Polyline> others) {
    const auto passes_end = [&](const Polyline& other) {
        for (std::size_t i = 1; i < other.size() && !is_same(other, path); ++i) {
            if (distance_to_segment(path.back(), other[i - 1], other[i]) < kPastTheEnd + 0.1) {
                return true;
            }
        }
        return false;
    };
    return contains(mask, pixel_at(path.back())) && std::ranges::none_of(others, passes_end);
}

}  // namespace shatterbox
