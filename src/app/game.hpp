#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "app/preference_store.hpp"
#include "audio/speaker.hpp"
#include "platform/interruptions.hpp"
#include "render/shader_watcher.hpp"
#include "ui/imgui_layer.hpp"
#include "ui/interface.hpp"
#include "ui/keyboard.hpp"

namespace shatterbox {

/// The window and its main loop.
class Game {
public:
    /// `shader_folder` is watched for GLSL, unless it is empty.
    Game(OpenDocuments& documents, PreferenceStore& preferences,
         std::filesystem::path shader_folder);

    [[nodiscard]] bool gave_up_unsaved() const { return interface_.gave_up_unsaved(); }
    void pause() { viewer_.pacer.toggle_pause(); }

    /// Until the window is closed, or an interruption comes.
    void run();

private:
    /// ImGui takes a few frames to settle its layout after a change.
    static constexpr int kFramesAfterChange = 3;

    [[nodiscard]] Session& session() const { return *documents_->document().shared_session(); }
    void take_events();
    void follow_documents(double elapsed_seconds);
    void follow_preferences(double elapsed_seconds);
    void simulate(double elapsed_seconds);
    void pass_on_events();
    void draw_frame();

    OpenDocuments* documents_;
    PreferenceStore* store_;
    Preferences* preferences_;
    Interruptions interruptions_;
    GlWindow window_;
    Speaker speaker_;
    Keyboard keyboard_;
    ImGuiLayer imgui_{window_};
    Renderer renderer_{{}, {TexturePolicy::Large::Gradually}};
    ShaderWatcher shaders_;
    Viewer viewer_{window_, renderer_, *preferences_};
    Interface interface_{*documents_, viewer_, *preferences_};
    std::string title_;
    double share_of_ticks_kept_ = 1;  ///< Of those that were due in the last frame.
    int frames_owed_ = kFramesAfterChange;
};

}  // namespace shatterbox
