#include "frame/crack_front.hpp"

namespace shatterbox {

double CrackFront::lead(Vec2 point, double time) const {
    constexpr double kMostDelay = 0.8;  // Of the slowest crack, against the fastest.
    const Vec2 offset = point - strike;
    const double angle = angle_of(offset) + strike.x;
    const double slowness = 0.5 + 0.2 * std::sin(3 * angle) + 0.17 * std::sin(8 * angle + 1) +
                            0.13 * std::sin(19 * angle + strike.y);
    const double way = std::min(1.0, glm::length(offset) / reach);
    const double arrival = way * (1 + kMostDelay * slowness * (1 - way));
    return (time - start) / std::max(1e-3, end - start) - arrival;
}

}  // namespace shatterbox
