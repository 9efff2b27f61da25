#pragma once

#include <span>
#include <vector>

#include "frame/event.hpp"
#include "render/particle.hpp"

namespace shatterbox {

/// Debris, fire and camera shake. They follow events in simulated time, so they slow down with slow
/// motion and come out the same in every recording.
class Effects {
public:
    /// `tick` is the current one.
    void notice(std::span<const Event> events, int tick);

    /// `time` is in ticks.
    [[nodiscard]] bool active(double time) const { return time < busy_until_; }
    [[nodiscard]] Vec2 shake(double time) const;
    /// At the fast quality, the finest grains are left out.
    void draw(SpriteBatch& batch, const Frame& frame, const Look& look, Quality quality) const;

private:
    struct Jolt {
        int birth = 0;
        double strength = 0;  ///< Metres.
    };

    void add(std::span<const Particle> particles);

    std::vector<Particle> particles_;
    std::vector<Jolt> jolts_;
    double busy_until_ = -1;
};

}  // namespace shatterbox
