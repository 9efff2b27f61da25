#include "sim/fragment_pool.hpp"

#include <utility>

namespace shatterbox {
namespace {

/// A body is smaller than its triangle, so that it slips out of its place without a shove.
constexpr double kBodyShare = 0.8;

}  // namespace

void FragmentPool::create_body(Fragment& fragment, const Context& context) {
    const Object& object = context.objects[fragment.object];
    const Vec2 centre = fragment.mesh->centre(fragment.triangle);
    Ring part;
    double spread = 0;
    for (const Vec2 corner : fragment.mesh->corners(fragment.triangle)) {
        part.push_back((corner - centre) * object.definition().scale() * kBodyShare);
        spread += length_squared(part.back());
    }
    BodyDefinition body;
    body.motion = fragment.motion;
    body.mass = object.mass_per_pixel() * std::max(1, fragment.area);
    body.inertia = body.mass * spread / 12;
    body.pinned = object.frozen;
    body.surface = object.surface(*context.settings);
    body.parts = {std::move(part)};
    fragment.body = context.world->create(body);
}

void FragmentPool::add(Fragment fragment, const Context& context) {
    if (fragment.type->has_body && bodies_ < context.settings->whole(Setting::MaxPieces)) {
        create_body(fragment, context);
        ++bodies_;
    }
    area_ += fragment.area;
    live_.push_back(std::move(fragment));
}

void FragmentPool::remove(std::size_t index, const Context& context) {
    if (live_[index].body != BodyId::None) {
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
    for (std::size_t index = live_.size(); index-- > 0;) {
        Fragment& fragment = live_[index];
        Motion& motion = fragment.motion;
        fragment.previous_position = motion.position;
        if (context.objects[fragment.object].frozen) {
            continue;
        }
        if (++fragment.age >= fragment.life) {
            remove(index, context);
        } else if (fragment.body != BodyId::None) {
            motion = context.world->motion(fragment.body);
        } else {
            motion.velocity += fragment.type->acceleration(fragment, gravity) * kSecondsPerTick;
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
        if (fragment.object == object && fragment.body != BodyId::None) {
            context.world->destroy(fragment.body);
            create_body(fragment, context);
        }
    }
}

void FragmentPool::rebuild_bodies(const Context& context) {
    for (Fragment& fragment : live_) {
        if (fragment.body != BodyId::None) {
            create_body(fragment, context);
        }
    }
}

}  // namespace shatterbox
