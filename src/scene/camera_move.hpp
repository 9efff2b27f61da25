#pragma once

#include <vector>

#include "geometry/view.hpp"

namespace shatterbox {

/// Where the camera is over a clip's time. It eases away from the first key and into the last, and
/// is held before and after them. It passes the keys between without stopping, unless it turns
/// back.
struct CameraMove {
    struct Key {
        double seconds = 0;
        Orbit orbit{};  ///< Its pivot is left to the framing.
        bool operator==(const Key&) const = default;
    };
    static constexpr double kMostTurn = 75;  ///< Degrees, of yaw and of pitch.
    static constexpr double kLeastDolly = 0.2;
    static constexpr double kMostDolly = 5;

    std::vector<Key> keys;  ///< In order. Two at one time make a cut.

    [[nodiscard]] Orbit orbit_at(double seconds) const;
    /// The seconds from which it stands still.
    [[nodiscard]] double end() const;
    bool operator==(const CameraMove&) const = default;
};

}  // namespace shatterbox
