#include "record/hit_punch.hpp"

#include <cmath>

#include "record/build_up.hpp"

namespace shatterbox {

HitPunch::HitPunch(const Take& take, const ClipSpec& spec) {
    const Scene& scene = take.scene;
    const int last = build_up_ticks(scene, take.flags);
    if (!spec.punches_hits || last == 0 || !burst_tick(scene, take.flags) || scene.is_replay ||
        (!scene.is_layered && scene.objects.size() > 1)) {
        return;
    }
    for (const TimedAction& timed : scene.actions) {
        if (const auto* strike = std::get_if<ShatterAction>(&timed.action);
            strike != nullptr && timed.tick <= last &&
            (hits_.empty() || hits_.back().tick != timed.tick)) {
            hits_.push_back({timed.tick, strike->point});
        }
    }
}

View HitPunch::applied_to(View view, double tick) const {
    constexpr double kTicks = 11;
    constexpr double kGrowth = 0.05;
    for (const Hit& hit : hits_) {
        if (const double age = tick - hit.tick; age > 0 && age < kTicks) {
            const double zoom = 1 + kGrowth * std::pow(1 - age / kTicks, 2);
            const Vec2 pivot = glm::clamp(hit.point, view.bounds().min, view.bounds().max);
            view.centre = pivot + (view.centre - pivot) / zoom;
            view.pixels_per_metre *= zoom;
        }
    }
    return view;
}

}  // namespace shatterbox
