#include <gtest/gtest.h>

#include "physics/world.hpp"

namespace shatterbox {
namespace {

constexpr double kTick = 1.0 / 60;

BodyDefinition body_of(Ring part, Vec2 position, bool pinned = false) {
    return {{position}, 1, 0.2, pinned, {0.6, 0}, {std::move(part)}};
}

Ring square(double half) {
    return {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
}

void run_ticks(World& world, int ticks) {
    for (int i = 0; i < ticks; ++i) {
        world.step(kTick);
    }
}

TEST(World, AcceptsPartsThatBox2DWouldAbortOn) {
    const std::vector<Ring> parts{
        {{0, 0}, {0.002, 0}, {0, 1}},
        {{0, 0}, {0.5, 0}, {1, 0}},
        {{0, 0}, {0.01, 0}, {0.005, 0.00001}},
        {{0, 0}, {0.2, -1e-6}, {0.4, -1e-6}, {0.6, 0}, {0.4, 1e-6}, {0.2, 1e-6}},
        {{40, 0}, {40.02, 0}, {40, 0.02}},
        {{0, 0}, {1e-7, 0}, {0, 1e-7}},
    };
    for (const Ring& part : parts) {
        World world;
        world.set_gravity(9.81);
        world.create(body_of(square(100), {0, -100}, true));
        const BodyId body = world.create(body_of(part, {0, 0.5}));
        run_ticks(world, 30);
        EXPECT_LT(std::abs(world.motion(body).position.y), 1.1);
    }
}

TEST(World, APileThatLosesItsGripSlidesWheneverThatComes) {
    for (int wait = 90; wait < 120; ++wait) {
        World world;
        world.set_gravity(9.81);
        world.create(body_of(square(0.1), {-50, 0}));  // It falls, and so keeps the clock going.
        BodyDefinition slope = body_of(square(20), direction(kPi / 2 - 0.2) * -20.0, true);
        slope.motion.angle = -0.2;
        const BodyId ground = world.create(slope);
        std::vector<BodyId> pile;
        for (int i = 0; i < 8; ++i) {
            // Seven ride on the first.
            const Vec2 place = i == 0 ? Vec2(0, 2) : Vec2(0.5 * (i - 4), 4.2);
            BodyDefinition box =
                body_of(square(i == 0 ? 2 : 0.2),
                        direction(-0.2) * place.x + direction(kPi / 2 - 0.2) * place.y);
            box.motion.angle = -0.2;
            box.mass = i == 0 ? 20 : 1;
            box.inertia = i == 0 ? 53 : 0.03;
            pile.push_back(world.create(box));
        }
        run_ticks(world, wait);
        const double before = world.motion(pile[0]).position.x;
        world.set_surface(ground, {0, 0});
        run_ticks(world, 60);
        EXPECT_GT(world.motion(pile[0]).position.x, before + 0.5) << wait;
    }
}

TEST(World, AStaleIdNeverNamesTheBodyThatTookItsSlot) {
    World world;
    const BodyId first = world.create(body_of(square(0.5), {0, 0}));
    BodyId second = first;
    world.put(second, body_of(square(0.5), {3, 0}));
    ASSERT_EQ(second.slot, first.slot);
    EXPECT_THROW(world.set_velocity(first, {1, 0}, 0), std::logic_error);
    EXPECT_THROW(world.destroy(first), std::logic_error);
    EXPECT_EQ(world.motion(second).position, Vec2(3, 0));

    world.clear();
    const BodyId third = world.create(body_of(square(0.5), {5, 0}));
    EXPECT_FALSE(world.has(first) || world.has(second) || world.has({}));
    EXPECT_TRUE(world.has(third));
}

TEST(World, BodiesBornTouchingStayPut) {
    World world;
    const BodyId left = world.create(body_of(square(0.5), {0, 0}));
    world.create(body_of(square(0.5), {1, 0}));
    run_ticks(world, 30);
    EXPECT_LT(glm::length(world.motion(left).position), 1e-5);
}

TEST(World, AFastBodyKeepsItsSpeed) {
    World world;
    BodyDefinition bullet = body_of(square(0.1), {0, 0});
    bullet.motion.velocity = {120, 0};
    const BodyId body = world.create(bullet);
    run_ticks(world, 6);
    EXPECT_NEAR(world.motion(body).position.x, 12, 1e-3);
}

TEST(World, NewGravityWakesWhatSleeps) {
    World world;
    const BodyId body = world.create(body_of(square(0.5), {0, 0}));
    run_ticks(world, 60);
    ASSERT_FALSE(world.awake(body));
    world.set_gravity(10);
    run_ticks(world, 60);
    EXPECT_NEAR(world.motion(body).velocity.y, -10, 1e-3);
}

}  // namespace
}  // namespace shatterbox
