#pragma once

#include <cstdint>

#include "sim/stage.hpp"

namespace shatterbox {

/// Turns actions into changes on a stage. It reads no clock, so the same scene, flags and actions
/// give the same run.
class Simulation {
public:
    /// Places the scene's objects; its actions are for the caller to apply. `flags` outrank the
    /// scene.
    Simulation(const Scene& scene, const Settings& flags);

    [[nodiscard]] const Stage& stage() const { return stage_; }

    /// The flags, and over them the sliders that the player has moved.
    [[nodiscard]] const Settings& overrides() const { return overrides_; }

    /// False if the action found nothing to act on.
    bool apply(const Action& action);

    /// Strikes a pixel directly, and keeps every shard whatever `max_pieces` is.
    void shatter_pixel(const Hit& hit, int depth);

    void step() { stage_.step(); }

    /// Covers every piece's shape, pose and velocity.
    [[nodiscard]] std::uint64_t hash() const;

private:
    bool perform(const ShatterAction& action);
    bool perform(const SetAction& action);
    bool perform(const PlaceAction& action);

    Settings scripted_;  ///< The scene's settings, and over them those of its `set` actions.
    Settings overrides_;
    Stage stage_;
};

}  // namespace shatterbox
