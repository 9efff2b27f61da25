#include <fmt/core.h>

#include "measure.hpp"
#include "plain_box2d.hpp"
#include "play/layout.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {
namespace {

constexpr int kSide = 2048;
constexpr int kAsh = 1;

double size_for(int triangles) {
    return kSide / std::sqrt(triangles * std::numbers::sqrt3 / 4);
}

struct Meshing {
    int triangles = 0;
    double ms = 0;
};

Meshing mesh_and_order(const Shape& shape, int triangles) {
    Meshing result;
    result.ms = median_of(9, [&](int) {
        return time_ms([&] {
            result.triangles =
                make_crumble_mesh(shape, size_for(triangles), Vec2(kSide / 2.0)).count();
        });
    });
    return result;
}

/// While the front advances and the pool is warm. They are for the remains' new shape and body.
double allocations_per_tick(const Scene& scene, int fragments_per_tick) {
    Simulation simulation(scene, {{Setting::FragmentType, kAsh},
                                  {Setting::FragSize, size_for(50000)},
                                  {Setting::FragRate, fragments_per_tick * kTicksPerSecond},
                                  {Setting::FragHealth, 0.1},
                                  {Setting::Tolerance, 40}});
    simulation.apply(CrumbleAction{scene.arena / 2.0});
    return median_of(40, [&](int) {
        const std::size_t before = allocation_count();
        simulation.step();
        return static_cast<double>(allocation_count() - before);
    });
}

}  // namespace

Comparisons measure_crumbling() {
    const Scene scene = scene_of_sprites({opaque_sprite({kSide, kSide})});
    Simulation simulation(scene, {{Setting::FragmentType, kAsh},
                                  {Setting::FragSize, size_for(20000)},
                                  {Setting::FragRate, 1e6},
                                  {Setting::FragHealth, 60}});
    const Shape& whole = *simulation.stage().objects()[0].whole();
    const Meshing few = mesh_and_order(whole, 5000);
    const Meshing many = mesh_and_order(whole, 50000);

    simulation.apply(CrumbleAction{scene.arena / 2.0});
    const double tick =
        median_of(5 * kTicksPerSecond, [&](int) { return time_ms([&] { simulation.step(); }); });
    return {{fmt::format("Mesh and order {} triangles", many.triangles), many.ms,
             fmt::format("{} triangles", few.triangles), few.ms, Target::TimesCostAtMost, 15},
            {fmt::format("Tick with {} live ash fragments",
                         simulation.stage().fragments().live().size()),
             tick, "Plain Box2D, a pile of 500", median(plain_pentagon_steps_ms(500)),
             Target::TimesCostAtMost, 1},
            {"Tick in which 1,000 fragments leave", allocations_per_tick(scene, 1000),
             "Tick in which 100 leave", allocations_per_tick(scene, 100), Target::None, 0,
             "allocations"}};
}

}  // namespace shatterbox
