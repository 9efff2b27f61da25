#pragma once

#include "formats/preferences_file.hpp"
#include "play/camera.hpp"
#include "play/pacer.hpp"
#include "record/rewinder.hpp"
#include "record/take.hpp"
#include "record/video_players.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "ui/panels/overlays.hpp"

namespace shatterbox {

struct Scrolling;

/// How the window shows a session: from where, how fast, and with what over it.
class Viewer {
public:
    Viewer(const GlWindow& window, Renderer& renderer, const Preferences& preferences)
        : window_(&window), renderer_(&renderer), preferences_(&preferences) {}

    [[nodiscard]] const GlWindow& window() const { return *window_; }
    /// The part of the window that the panels leave clear, in points, as is the next.
    [[nodiscard]] Bounds free_area() const;
    [[nodiscard]] View view(Vec2 arena) const;
    /// While a take runs, what it will hold.
    [[nodiscard]] Bounds guide() const;
    /// The player's choice, or else what suits the graphics driver.
    [[nodiscard]] Quality quality() const {
        return preferences_->quality.value_or(suitable_quality_);
    }
    /// This moment, for a take.
    [[nodiscard]] Cue cue(const Session& session) const;

    /// Another session starts with no effects. True if it is another.
    bool follow(const std::shared_ptr<Session>& session);
    /// Within an ImGui frame: pans and zooms.
    void follow_mouse(Vec2 arena);
    [[nodiscard]] Scrolling scrolling() const;
    void draw(const Session& session);
    [[nodiscard]] bool shows_video() const { return videos_.any(); }
    /// Whether a video's frame had yet to come when it was last drawn.
    [[nodiscard]] bool awaits_video() const { return awaits_video_; }
    std::vector<std::string> take_warnings() { return videos_.take_warnings(); }
    /// For a mode that draws no world.
    void clear();
    /// Does a little of the compiling that the first break would stutter for. It is false once all
    /// is done.
    bool warm_up(const Session& session);
    /// With no UI.
    Image screenshot(const Session& session);

    Pacer pacer;
    Camera camera;
    Effects effects;
    Rewinder rewinder;
    bool shows_guide = false;
    OverlayChoice overlays;
    double frame_ms = 0;       ///< Smoothed.
    Vec2 free_corner{};        ///< The top left of the free area.
    double bottom_margin = 0;  ///< Points that a panel takes from the bottom.

private:
    [[nodiscard]] View view_in_pixels(Vec2 arena) const;

    std::weak_ptr<const Session> shown_;  ///< The session that the effects are of.
    VideoPlayers videos_{VideoPlayers::Use::Play};
    bool awaits_video_ = false;
    const GlWindow* window_;
    Renderer* renderer_;
    std::pair<const void*, std::size_t> warmed_{};  ///< Which game, and with how many objects.
    const Preferences* preferences_;
    Quality suitable_quality_ = is_software_renderer() ? Quality::Fast : Quality::Full;
};

}  // namespace shatterbox
