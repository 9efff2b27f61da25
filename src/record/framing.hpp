#pragma once

#include "record/take.hpp"

namespace shatterbox {

RunMask visible_pixels(const SceneObject& object, const Settings& settings);

/// The part of its image that shows: wide transparent margins are left out.
PixelBox visible_box(const SceneObject& object, const Settings& settings);

/// The part of that which the scene's frame shows, or all of it if the frame shows none.
PixelBox framed_box(const SceneObject& object, const Take& take);

/// Around the part that shows, in the world.
Bounds visible_bounds(const SceneObject& object, const Settings& settings);
/// Whether it is a photo that covers all of `part` of the world.
bool hides(const SceneObject& object, const Settings& settings, const Bounds& part);
/// Whether the shot's `text_height` frames the scene, in place of the fit and the zoom.
bool has_fixed_letters(const Scene& scene);

/// How what has broken away fades from a clip. Each is 0 for not at all.
struct Fading {
    double edge_width = 0;  ///< Metres within the frame's edge.
    double life_ticks = 0;
    Range last_ticks{};  ///< The few shards that are left, and all dust, fade out over these.

    /// The share that the last of these leaves at that tick.
    [[nodiscard]] double left_at(double tick) const {
        return last_ticks.max > 0 ? 1 - glm::smoothstep(last_ticks.min, last_ticks.max, tick) : 1;
    }
    /// The share that is left of a shard which let go so many ticks ago.
    [[nodiscard]] double left_of_life(double ticks) const {
        constexpr double kFadingShare = 0.35;  // Of a life.
        return life_ticks > 0 ? std::clamp((1 - ticks / life_ticks) / kFadingShare, 0.0, 1.0) : 1;
    }
    void apply(Frame& frame, const View& view) const;
    bool operator==(const Fading&) const = default;
};

/// The camera of a take, for a frame of one size.
class Framing {
public:
    Framing(const Take& take, Pixel size);

    /// On the usual orbit. With no cue, or with a fit, it stands still.
    [[nodiscard]] View view(const std::optional<Cue>& cue = std::nullopt) const;
    /// With the orbit that the camera has at those seconds of the clip.
    [[nodiscard]] View view_at(double seconds, const std::optional<Cue>& cue = std::nullopt) const;
    /// The shot's, with each key as far as the room allows.
    [[nodiscard]] const CameraMove& camera() const { return camera_; }
    [[nodiscard]] const Fading& fading() const { return fading_; }
    void fade_out_over(Range ticks) { fading_.last_ticks = ticks; }

private:
    [[nodiscard]] View view_from(const Orbit& orbit, const std::optional<Cue>& cue) const;
    void place_camera(const Take& take);

    View fitted_;
    bool follows_cues_;
    double zoom_;
    Vec2 offset_;
    Vec2 arena_;
    bool has_room_;
    bool is_filled_by_photo_ = false;  ///< Behind a pane. The camera then keeps its edges out.
    Vec2 pivot_{};
    CameraMove camera_;
    Fading fading_;
};

}  // namespace shatterbox
