#include "sim/fragment_pool.hpp"

#include <utility>

#include "sim/bodies.hpp"

namespace shatterbox {

void FragmentPool::put_body(Fragment& fragment, const Context& context) {
    context.world->put(fragment.body,
                       body_of(fragment, context.objects[fragment.object], *context.settings));
}

void FragmentPool::add(Fragment fragment, const Context& context) {
    if (fragment.type->has_body && bodies_ < context.settings->whole(Setting::MaxPieces)) {
        put_body(fragment, context);
        ++bodies_;
    }
    area_ += fragment.area;
    live_.push_back(std::move(fragment));
}

void FragmentPool::remove(std::size_t index, const Context& context) {
    if (live_[index].body) {
        context.world->destroy(live_[index].body);
        --bodies_;
    }
    area_ -= live_[index].area;
    std::swap(live_[index], live_.back());
    live_.pop_back();
}

std::int64_t FragmentPool::step(const Context& context) {
    const std::int64_t area_before = area_;
    const double gravity = (*context.settings)[Setting::Gravity];
    const double wind = (*context.settings)[Setting::Wind];
    const double turbulence = (*context.settings)[Setting::Turbulence];
    for (std::size_t index = live_.size(); index-- > 0;) {
        Fragment& fragment = live_[index];
        Motion& motion = fragment.motion;
        fragment.previous_position = motion.position;
        if (context.objects[fragment.object].frozen) {
            continue;
        }
        if (++fragment.age >= fragment.life) {
            remove(index, context);
        } else if (fragment.body) {
            motion = context.world->motion(fragment.body);
        } else {
            motion.velocity += fragment.type->acceleration(fragment, gravity) * kSecondsPerTick;
            if (wind != 0 || turbulence != 0) {
                motion.velocity += push_of_air(fragment, wind, turbulence) * kSecondsPerTick;
            }
            motion.position += motion.velocity * kSecondsPerTick;
            motion.angle += motion.spin * kSecondsPerTick;
        }
    }
    return area_before - area_;
}

std::int64_t FragmentPool::remove_of(int object, const Context& context) {
    const std::int64_t area_before = area_;
    for (std::size_t index = live_.size(); index-- > 0;) {
        if (live_[index].object == object) {
            remove(index, context);
        }
    }
    return area_before - area_;
}

void FragmentPool::refresh_bodies(int object, const Context& context) {
    for (Fragment& fragment : live_) {
        if (fragment.object == object && fragment.body) {
            put_body(fragment, context);
        }
    }
}

void FragmentPool::rebuild_bodies(const Context& context) {
    for (Fragment& fragment : live_) {
        if (fragment.body) {
            put_body(fragment, context);
        }
    }
}

}  // namespace shatterbox
