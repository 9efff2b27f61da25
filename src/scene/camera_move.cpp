#include "scene/camera_move.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace shatterbox {
namespace {

/// How fast one part of the orbit changes at a key. The harmonic mean of the slopes on its two
/// sides keeps the curve from overshooting.
double rate_at_key(std::span<const CameraMove::Key> keys, std::size_t index, double Orbit::* part) {
    if (index == 0 || index + 1 == keys.size()) {
        return 0;
    }
    const auto slope_after = [&](std::size_t from) {
        const double length = keys[from + 1].seconds - keys[from].seconds;
        return length > 1e-9 ? (keys[from + 1].orbit.*part - keys[from].orbit.*part) / length : 0;
    };
    const double before = slope_after(index - 1);
    const double after = slope_after(index);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

}  // namespace

Orbit CameraMove::orbit_at(double seconds) const {
    if (keys.empty()) {
        return {};
    }
    const auto next = std::ranges::upper_bound(keys, seconds, {}, &Key::seconds);
    if (next == keys.begin() || next == keys.end()) {
        return (next == keys.end() ? keys.back() : keys.front()).orbit;
    }
    const std::size_t to = next - keys.begin();
    const double length = keys[to].seconds - keys[to - 1].seconds;
    const double share = (seconds - keys[to - 1].seconds) / length;
    const double rest = 1 - share;
    Orbit orbit;
    for (const auto part : {&Orbit::yaw, &Orbit::pitch, &Orbit::dolly}) {
        orbit.*part =
            std::lerp(keys[to - 1].orbit.*part, keys[to].orbit.*part,
                      share * share * (3 - 2 * share)) +
            length * share * rest *
                (rest * rate_at_key(keys, to - 1, part) - share * rate_at_key(keys, to, part));
    }
    return orbit;
}

double CameraMove::end() const {
    for (std::size_t count = keys.size(); count > 1; --count) {
        if (keys[count - 1].orbit != keys[count - 2].orbit) {
            return keys[count - 1].seconds;
        }
    }
    return 0;
}

}  // namespace shatterbox
