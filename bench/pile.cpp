#include <box2d/box2d.h>
#include <fmt/core.h>

#include "measure.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "sim/simulation.hpp"
#include "sim/stage_frame.hpp"

namespace shatterbox {
namespace {

constexpr int kBusyTicks = 5 * kTicksPerSecond;

/// An opaque 2048x1024 picture, 5 m high, struck at its centre.
Simulation falling_shards(int cracks, int depth) {
    Scene scene;
    SceneObject& picture = scene.objects.emplace_back();
    picture.sprite = opaque_sprite({2048, 1024});
    picture.centre = scene.arena / 2.0;
    picture.height = 5;
    Simulation simulation(scene, {{Setting::Cracks, cracks}, {Setting::MaxPieces, 100000}});
    simulation.apply(ShatterAction{picture.centre, depth});
    return simulation;
}

double median_tick_ms(Simulation& simulation, int ticks) {
    return median_of(ticks, [&](int) { return time_ms([&] { simulation.step(); }); });
}

}  // namespace

double plain_pile_ms(int count) {
    constexpr float kRadius = 0.15F;
    constexpr int kColumns = 48;
    b2World world({0, -9.81F});
    b2BodyDef definition;
    b2Body* box = world.CreateBody(&definition);
    b2PolygonShape shape;
    for (const b2Vec2 centre : {b2Vec2(8, -100), b2Vec2(-100, 100), b2Vec2(116, 100)}) {
        shape.SetAsBox(100, 100, centre, 0);
        box->CreateFixture(&shape, 0);
    }
    std::array<b2Vec2, 5> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = b2Mul(b2Rot(2 * b2_pi * static_cast<float>(i) / 5), b2Vec2(kRadius, 0));
    }
    shape.Set(corners.data(), corners.size());
    definition.type = b2_dynamicBody;
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, kColumns);
        definition.position.Set(0.3F + 0.325F * static_cast<float>(column),
                                0.5F + 0.325F * static_cast<float>(row));
        definition.angle = static_cast<float>(i);
        world.CreateBody(&definition)->CreateFixture(&shape, 1)->SetFriction(0.6F);
    }
    return median_of(kBusyTicks, [&](int) {
        return time_ms([&] { world.Step(1.0F / kTicksPerSecond, 8, 3); });
    });
}

Comparisons measure_piles() {
    Simulation simulation = falling_shards(13, 3);
    const int count = static_cast<int>(simulation.stage().pieces().size());
    const double busy = median_tick_ms(simulation, kBusyTicks);
    median_tick_ms(simulation, 20 * kTicksPerSecond);
    const double later = median_tick_ms(simulation, kTicksPerSecond);

    const GlWindow context(GlWindow::Kind::Offscreen);
    Renderer renderer;
    const auto draw_calls = [&] {
        renderer.draw(frame_of(simulation.stage()), {},
                      View::of_arena(simulation.stage().arena(), {1280, 720}), {});
        return static_cast<double>(renderer.draw_calls());
    };
    const double pile_calls = draw_calls();
    const char* state = simulation.in_motion() ? "awake" : "asleep";
    simulation.apply(ResetAction{});
    return {{fmt::format("Tick as {} shards fall and pile up", count), busy,
             "Plain Box2D, as many pentagons", plain_pile_ms(count), Target::TimesCostAtMost, 2},
            {fmt::format("That pile 20 s later ({})", state), later, "Its busy tick", busy,
             Target::TimesCostAtMost, 0.1},
            {"Drawing that pile", pile_calls, "Drawing the whole picture", draw_calls(),
             Target::TimesCostAtMost, 1, "draw calls"}};
}

Comparisons measure_pile_growth() {
    Comparisons rows;
    for (const auto& [cracks, depth] : {std::pair(8, 3), {10, 3}, {13, 3}, {9, 4}, {12, 4}}) {
        Simulation simulation = falling_shards(cracks, depth);
        const double tick = median_tick_ms(simulation, kBusyTicks);
        // Counted afterwards, since a deep cascade is spread over ticks.
        rows.push_back({fmt::format("Tick with {} shards", simulation.stage().pieces().size()),
                        tick, "The first of these", rows.empty() ? tick : rows[0].ours});
    }
    return rows;
}

}  // namespace shatterbox
