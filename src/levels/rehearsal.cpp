#include "levels/rehearsal.hpp"

#include <algorithm>
#include <iterator>

#include "levels/referee.hpp"

namespace shatterbox {

Rehearsal rehearse(const Scene& scene) {
    std::vector<TimedAction> script;
    std::ranges::remove_copy_if(scene.actions, std::back_inserter(script), &TimedAction::by_player);
    std::ranges::copy(scene.level->solution, std::back_inserter(script));
    std::ranges::stable_sort(script, {}, &TimedAction::tick);
    const int last_tick = script.empty() ? 0 : script.back().tick + kLongestWaitTicks;

    Simulation simulation(scene, {}, scene.level->fixtures());
    const Stage& stage = simulation.stage();
    Referee referee(scene.level, stage);
    auto next = script.begin();
    while (!stage.halt_cause() &&
           (stage.tick() < scene.ticks ||
            (stage.tick() < last_tick && referee.outcome() == Outcome::Open))) {
        for (; next != script.end() && next->tick <= stage.tick(); ++next) {
            if (!next->by_player) {
                simulation.apply(next->action);
            } else if (!referee.objection(next->action)) {
                referee.play(next->action, simulation);
            }
        }
        simulation.step();
        referee.watch(simulation);
    }
    return {stage.halt_cause(), simulation.hash()};
}

}  // namespace shatterbox
