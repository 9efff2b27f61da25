#pragma once

#include "audio/resonator.hpp"
#include "audio/wash.hpp"
#include "fracture/random.hpp"

namespace shatterbox {

/// Plays a texture by its own clock, so that the ticks that renew it are not heard.
class Sustain {
public:
    explicit Sustain(std::uint64_t name) : random_(name) {}

    void renew(Texture texture, const Tempo& tempo);
    void retune(const Tempo& tempo) { resonator_.retune(tempo); }

    [[nodiscard]] std::uint64_t name() const { return texture_.name; }
    [[nodiscard]] bool is_over() const;

    /// `speed` is in simulated seconds to the second.
    void add_to(LaneBlock& block, Wash& wash, double speed, const Tempo& tempo);

private:
    void pulse(Wash& wash, int offset, double level);

    Texture texture_;
    Random random_;
    Resonator resonator_;
    Spectrum steady_{};  ///< It follows the texture's.
    double level_ = 0;
    double wait_ = 0;   ///< Until the next pulse, in the mean times between two.
    double drift_ = 0;  ///< From -1 to 1. It follows the next.
    double drift_goal_ = 0;
};

}  // namespace shatterbox
