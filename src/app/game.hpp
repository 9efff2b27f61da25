#pragma once

#include <optional>

#include "render/canvas.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "ui/imgui_layer.hpp"
#include "ui/interface.hpp"

namespace shatterbox {

/// The window and its main loop.
class Game {
public:
    Game(Session& session, bool paused);

    /// Until the window is closed. SDL turns SIGINT and SIGTERM into that too.
    void run();

private:
    /// False once the player has quit.
    bool take_events();
    void draw_frame();
    [[nodiscard]] View view(Pixel size) const;

    Session* session_;
    GlWindow window_{GlWindow::Kind::OnScreen};
    ImGuiLayer imgui_{window_};
    Renderer renderer_;
    std::optional<Canvas> canvas_;
    Pacer pacer_;
    Interface interface_{*session_, pacer_};
    int frames_owed_;
    double frame_ms_ = 0;
};

}  // namespace shatterbox
