#pragma once

#include <span>
#include <vector>

#include "frame/event.hpp"
#include "render/sprite_batch.hpp"
#include "scene/look.hpp"

namespace shatterbox {

/// Dust, blast rings and camera shake. They follow events in simulated time, so they slow down with
/// slow motion and come out the same in every recording.
class Effects {
public:
    /// `tick` is the current one.
    void notice(std::span<const Event> events, int tick);

    /// `time` is in ticks.
    [[nodiscard]] bool active(double time) const { return time < busy_until_; }
    [[nodiscard]] Vec2 shake(double time) const;
    void draw(SpriteBatch& batch, const Frame& frame, const Look& look) const;

private:
    struct Speck {
        int birth = 0;
        double life = 0;  ///< Seconds.
        int object = 0;
        Vec2 pixel{};  ///< Where its colour comes from.
        Vec2 position{};
        Vec2 velocity{};
        double size = 0;
        double spin = 0;
    };
    struct Jolt {
        int birth = 0;
        double strength = 0;  ///< Metres.
        Vec2 centre{};
        double ring_radius = 0;
    };

    void throw_dust(const Event& event);

    std::vector<Speck> specks_;
    std::vector<Jolt> jolts_;
    double busy_until_ = -1;
};

}  // namespace shatterbox
