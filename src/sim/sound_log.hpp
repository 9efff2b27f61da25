#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fracture/random.hpp"
#include "frame/excitation.hpp"

namespace shatterbox {

/// Holds a stage's excitations until they are due, and keeps their number bounded.
class SoundLog {
public:
    /// Of the excitations that are taken at once, so many are the loudest, and as many again stand
    /// for all the rest. Those that last are counted apart.
    static constexpr std::size_t kMostSingledOut = 24;
    static constexpr std::size_t kMostLasting = 16;

    /// Drops what is due and has not been taken, since nobody listens.
    void begin_step(int tick);
    void end_step() { is_in_step_ = false; }

    /// A generator that is the same for one source throughout a tick.
    [[nodiscard]] Random chance_for(std::uint64_t source) const {
        return Random(hash_combine(source, static_cast<std::uint64_t>(tick_)));
    }

    /// The tick of something that happens now, if nothing says when. An action comes just at its
    /// tick, and what a step causes comes at any moment within that step.
    [[nodiscard]] double moment(Random& random) const {
        return tick_ - (is_in_step_ ? random.between(0, 1) : 0);
    }

    void add(Excitation excitation);
    void clear() { waiting_.clear(); }

    /// Gives those that come before the next tick, in order of time.
    std::vector<Excitation> take();

private:
    [[nodiscard]] bool is_due(const Excitation& excitation) const {
        return excitation.tick < tick_ + 1;
    }

    std::vector<Excitation> waiting_;
    double crowd_ = 0;
    int tick_ = 0;
    bool is_in_step_ = false;
};

}  // namespace shatterbox
