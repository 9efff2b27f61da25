#pragma once

#include <vector>

namespace shatterbox {

/// Speed over time, eased between points, and level before the first and after the last.
struct Ramp {
    struct Point {
        double seconds = 0;
        double speed = 1;
        bool operator==(const Point&) const = default;
    };
    static constexpr double kMostSpeed = 10;

    std::vector<Point> points;  ///< In order. With none, the speed is 1.

    [[nodiscard]] double speed_at(double seconds) const;
    /// The seconds that have been played by then, from 0.
    [[nodiscard]] double played_by(double seconds) const;
    bool operator==(const Ramp&) const = default;
};

}  // namespace shatterbox
