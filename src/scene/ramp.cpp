#include "scene/ramp.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {

double Ramp::speed_at(double seconds) const {
    if (points.empty()) {
        return 1;
    }
    const auto to = std::ranges::upper_bound(points, seconds, {}, &Point::seconds);
    if (to == points.begin() || to == points.end()) {
        return (to == points.end() ? points.back() : points.front()).speed;
    }
    const Point& from = *(to - 1);
    const double share = (seconds - from.seconds) / (to->seconds - from.seconds);
    return std::lerp(from.speed, to->speed, share * share * (3 - 2 * share));
}

double Ramp::played_by(double seconds) const {
    double played = 0;
    Point from{0, points.empty() ? 1 : points.front().speed};
    for (const Point& to : points) {
        const double length = to.seconds - from.seconds;
        if (seconds < to.seconds) {
            const double share = length > 0 ? (seconds - from.seconds) / length : 0;
            const double eased = std::pow(share, 3) * (1 - share / 2);  // The ease's integral.
            return played + length * (from.speed * share + (to.speed - from.speed) * eased);
        }
        played += length * (from.speed + to.speed) / 2;
        from = to;
    }
    return played + (seconds - from.seconds) * from.speed;
}

}  // namespace shatterbox
