#include <fmt/core.h>

#include <numeric>

#include "formats/scene_file.hpp"
#include "measure.hpp"
#include "plain_box2d.hpp"
#include "support/structures.hpp"

namespace shatterbox {
namespace {

constexpr int kCollapseSeeds = 5;
constexpr int kCollapseTicks = 7 * kTicksPerSecond;

double collapse_ms(const Demolition& demolition, int seed) {
    Session session(scene_of(demolition, seed), {});
    return percentile_99(ticks_ms(session, kCollapseTicks));
}

/// A tick is too short to time alone.
double resting_showcase_ms(bool has_stress) {
    constexpr int kTicks = 200'000;
    Simulation simulation(load_scene("builtin:showcase"), {{Setting::Stress, has_stress ? 1 : 0}});
    run_ticks(simulation, kBusyTicks);
    return time_ms([&] { run_ticks(simulation, kTicks); }) / kTicks;
}

double pile_ms(bool has_stress, int seed) {
    Session session = struck_pile({{Setting::Stress, has_stress ? 1 : 0}, {Setting::Seed, seed}});
    const std::vector<double> ticks = ticks_ms(session, kPileTicks);
    return std::accumulate(ticks.begin(), ticks.end(), 0.0);
}

/// The two take turns, so that a change in the machine's speed is felt by both.
template <class Measure>
Comparison with_and_without(std::string work, int turns, Measure measure) {
    std::vector<double> with;
    std::vector<double> without;
    for (int turn = 1; turn <= turns; ++turn) {
        with.push_back(measure(true, turn));
        without.push_back(measure(false, turn));
    }
    return {std::move(work),         median(with), "Without it", median(without),
            Target::TimesCostAtMost, 1.2};
}

}  // namespace

Comparisons measure_stress() {
    const double peer = median(plain_steps_ms(struck_pile({}).stage(), kPileTicks));
    Comparisons rows;
    for (const Demolition& demolition : demolitions()) {
        rows.push_back(
            {fmt::format("The collapse of `{}`, 99th-percentile tick", demolition.scene),
             median_of(kCollapseSeeds, [&](int seed) { return collapse_ms(demolition, seed); }),
             "Plain Box2D's median tick for the pile", peer, Target::TimesCostAtMost, 1});
    }
    rows.push_back(with_and_without("A tick of the showcase at rest, with `stress`", 5,
                                    [](bool on, int) { return resting_showcase_ms(on); }));
    rows.push_back(with_and_without("600 ticks of the pile, with `stress`", 3, pile_ms));
    return rows;
}

}  // namespace shatterbox
