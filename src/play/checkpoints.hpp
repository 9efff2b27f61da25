#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "levels/referee.hpp"

namespace shatterbox {

/// A game as it was before the actions of one tick. The game itself went on with a copy of this
/// simulation, so any other copy goes on exactly as it did.
struct Checkpoint {
    Simulation simulation;
    std::optional<Referee> referee;

    [[nodiscard]] int tick() const { return simulation.stage().tick(); }
};

/// The checkpoints that a take, a replay or a rewind may yet start from.
class Checkpoints {
public:
    static constexpr int kTicksBetween = 5 * kTicksPerSecond;
    /// A rewind goes back no further than this.
    static constexpr int kRewindTicks = 10 * kTicksPerSecond;

    /// Of the earlier ones, it keeps only what the `starts` and a rewind need.
    void add(std::shared_ptr<const Checkpoint> checkpoint, std::initializer_list<int> starts);

    /// The last that is early enough for the dust and sparks at `tick` to be made again, or null.
    [[nodiscard]] std::shared_ptr<const Checkpoint> before(int tick) const;

    /// The last that is no later than `tick`, or null.
    [[nodiscard]] std::shared_ptr<const Checkpoint> at(int tick) const;
    /// Without those after the tick.
    [[nodiscard]] Checkpoints until(int tick) const;

private:
    std::vector<std::shared_ptr<const Checkpoint>> kept_;
};

}  // namespace shatterbox
