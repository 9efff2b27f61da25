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
    /// It grows with each event that changes what is seen.
    [[nodiscard]] int revision() const { return revision_; }

    /// `time` is in ticks.
    [[nodiscard]] bool active(double time) const { return time < busy_until_; }
    /// Of the frame, it needs only the time, the gravity and the walls.
    [[nodiscard]] bool shows_in(const Bounds& box, const Frame& frame, const Look& look) const;
    [[nodiscard]] std::size_t bytes() const { return std::span(particles_).size_bytes(); }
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
    int revision_ = 0;
};

}  // namespace shatterbox
