#pragma once

#include <filesystem>

#include "audio/speaker.hpp"
#include "platform/interruptions.hpp"
#include "render/shader_watcher.hpp"
#include "ui/imgui_layer.hpp"
#include "ui/interface.hpp"

namespace shatterbox {

/// The window and its main loop.
class Game {
public:
    /// `shader_folder` is watched for GLSL, unless it is empty.
    Game(Session session, const Preferences& preferences, std::filesystem::path shader_folder);

    [[nodiscard]] Workbench& bench() { return bench_; }

    /// Until the window is closed, or an interruption comes.
    void run();

private:
    void take_events();
    void simulate(double elapsed_seconds);
    void pass_on_events();
    void follow_challenge();
    void draw_frame();
    bool finished();

    Interruptions interruptions_;
    GlWindow window_;
    Speaker speaker_;
    ImGuiLayer imgui_{window_};
    Renderer renderer_{{}, {TexturePolicy::Large::Gradually}};
    ShaderWatcher shaders_;
    Workbench bench_;
    Interface interface_{bench_};
    int frames_owed_;
    double frame_ms_ = 0;
};

}  // namespace shatterbox
