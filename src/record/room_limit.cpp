#include "record/room_limit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "record/viewfinder.hpp"

namespace shatterbox {
namespace {

/// Of the way to the limit: how far a key may go.
constexpr double kKeyShare = 0.88;

bool room_allows(const View& view, Vec2 arena) {
    constexpr double kClearShare = 0.02;  // Of the arena, between the eye and each surface.
    const Viewfinder finder(view, arena);
    const Vec3 eye = finder.lens().eye();
    const Vec2 clear = kClearShare * arena;
    return eye.x >= clear.x && eye.x <= arena.x - clear.x && eye.y >= clear.y &&
           eye.z >= std::min(clear.x, clear.y) && finder.plane_in_view();
}

/// Moves the dolly, the pitch and then the yaw from their usual values to the view's. `share_for`
/// takes the share of the way to the limit that is asked for, and gives the share to go.
Orbit limited_orbit(View view, Vec2 arena, double (*share_for)(double)) {
    constexpr int kHalvings = 30;
    const Orbit wanted = std::exchange(view.orbit, {.pivot = view.orbit.pivot});
    for (const auto part : {&Orbit::dolly, &Orbit::pitch, &Orbit::yaw}) {
        const double usual = view.orbit.*part;
        const double way = wanted.*part - usual;
        const auto allows = [&](double share) {
            view.orbit.*part = usual + share * way;
            return room_allows(view, arena);
        };
        if (way == 0 || allows(1 / kKeyShare)) {
            view.orbit.*part = wanted.*part;
            continue;
        }
        double allowed = 0;
        double refused = 1 / kKeyShare;
        for (int i = 0; i < kHalvings; ++i) {
            const double middle = (allowed + refused) / 2;
            (allows(middle) ? allowed : refused) = middle;
        }
        view.orbit.*part = usual + (allowed > 0 ? way * allowed * share_for(1 / allowed) : 0);
    }
    return view.orbit;
}

}  // namespace

Orbit key_within_room(const View& view, Vec2 arena) {
    return limited_orbit(view, arena, [](double) { return kKeyShare; });
}

Orbit eased_within_room(const View& view, Vec2 arena) {
    return limited_orbit(view, arena, [](double asked) {
        return kKeyShare + (1 - kKeyShare) * std::tanh((asked - kKeyShare) / (1 - kKeyShare));
    });
}

bool look_alike(const Orbit& a, const Orbit& b) {
    return std::max(std::abs(a.yaw - b.yaw), std::abs(a.pitch - b.pitch)) < 0.2 &&
           std::abs(a.dolly - b.dolly) < 0.005;
}

}  // namespace shatterbox
