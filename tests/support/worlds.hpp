#pragma once

#include "physics/world.hpp"

namespace shatterbox {

/// A physics world with gravity, to which boxes and joints are added by their places.
struct Rig {
    static constexpr double kGravity = 10;
    static constexpr double kTickSeconds = 1.0 / 60;

    Rig() { world.set_gravity(kGravity); }

    static BodyDefinition box(Vec2 centre, Vec2 size, double mass, bool pinned = false) {
        return {{centre}, mass,     mass * length_squared(size) / 12,
                pinned,   {0.6, 0}, {box_ring(-size / 2.0, size / 2.0)}};
    }

    BodyId add(Vec2 centre, Vec2 size, double mass, bool pinned = false) {
        return world.create(box(centre, size, mass, pinned));
    }

    /// Its top is at y = 0.
    BodyId add_floor() { return add({0, -5}, {200, 10}, 1, true); }

    /// Neither body may have turned yet. With no `b`, it is to the world.
    std::size_t join(JointKind kind, BodyId a, BodyId b, Vec2 at) {
        const Vec2 from_b = b ? at - world.motion(b).position : at;
        joints.emplace_back(JointDefinition{kind, {a, b}, {at - world.motion(a).position, from_b}});
        return joints.size() - 1;
    }

    /// Boxes of 1 kg, each 1 m long, welded end to end along +x.
    std::vector<BodyId> add_beam(Vec2 from, int count) {
        std::vector<BodyId> boxes;
        for (int i = 0; i < count; ++i) {
            boxes.push_back(add(from + Vec2(i + 0.5, 0), {1, 0.2}, 1));
            if (i > 0) {
                join(JointKind::Weld, boxes[i], boxes[i - 1], from + Vec2(i, 0));
            }
        }
        return boxes;
    }

    /// Square shards of 10 cm, in a block 20 wide that stands on `foot`.
    std::vector<BodyId> add_debris(Vec2 foot, int count) {
        std::vector<BodyId> shards;
        for (int i = 0; i < count; ++i) {
            const int row = i / 20;
            BodyDefinition shard =
                box(foot + Vec2(i % 20 + 0.3 * (row % 3), row + 0.5) * 0.105, Vec2(0.1), 0.01);
            shard.is_shard = true;
            shards.push_back(world.create(shard));
        }
        return shards;
    }

    void run(int ticks) {
        for (; ticks > 0; --ticks) {
            world.set_joints(joints);
            world.step(kTickSeconds);
        }
    }

    /// The sum of all that presses on the body, in newtons.
    [[nodiscard]] Vec2 push_on(BodyId body) const {
        Vec2 sum(0);
        for (const Pressure& each : world.pressures_on(body)) {
            sum += each.normal * (each.pushes[0] + each.pushes[1]) +
                   perpendicular(each.normal) * each.friction;
        }
        return sum;
    }

    World world;
    std::vector<std::optional<JointDefinition>> joints;
};

}  // namespace shatterbox
