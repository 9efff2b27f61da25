#pragma once

#include <string>

#include "render/renderer.hpp"
#include "ui/crack_preview.hpp"
#include "ui/notices.hpp"
#include "ui/panel.hpp"

union SDL_Event;

namespace shatterbox {

/// All that the player sees over the world and does to it. It reads the session and sends it
/// actions.
class Interface {
public:
    Interface(Session& session, Pacer& pacer) : session_(&session), pacer_(&pacer) {}

    /// Keys and dropped files.
    void handle(const SDL_Event& event, const View& view);

    /// Within an ImGui frame. `view` is in points.
    void update(const View& view, double frame_ms);

    [[nodiscard]] DrawOptions draw_options() const;
    [[nodiscard]] bool animating() const { return !notices_.empty(); }

private:
    void press(int key, bool repeat);
    void open(const std::string& file, Vec2 point);
    void point_at_world(const View& view);

    Session* session_;
    Pacer* pacer_;
    PanelState panel_;
    Overlays overlays_;
    CrackPreview preview_;
    Notices notices_;
    /// Where the last click was. Until the mouse moves on, no preview hides what the click did.
    std::optional<Vec2> clicked_at_;
};

}  // namespace shatterbox
