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
    /// Of what it does not share with an earlier copy, roughly.
    [[nodiscard]] std::size_t bytes() const { return std::span(sprays_).size_bytes() + new_bytes_; }
    [[nodiscard]] Vec2 shake(double time) const;
    /// At the fast quality, a quarter of the grains and the dust stands for all.
    void draw(SpriteBatch& batch, const Frame& frame, const Viewpoint& viewpoint,
              const DrawOptions& options) const;

private:
    struct Jolt {
        int birth = 0;
        double strength = 0;  ///< Metres.
    };

    /// The particles of one event. Copies of the effects share them.
    struct Spray {
        std::shared_ptr<const std::vector<Particle>> particles{};
        std::ptrdiff_t clouds = 0;
        double end = 0;  ///< In ticks.
    };

    void add(std::vector<Particle> particles);

    std::vector<Spray> sprays_;
    std::size_t new_bytes_ = 0;  ///< Of the sprays of the last events.
    std::vector<Jolt> jolts_;
    double busy_until_ = -1;
    int revision_ = 0;
};

}  // namespace shatterbox
