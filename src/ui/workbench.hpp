#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "formats/preferences_file.hpp"
#include "play/camera.hpp"
#include "play/pacer.hpp"
#include "play/session.hpp"
#include "play/tuner.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "ui/file_dialog.hpp"
#include "ui/notices.hpp"
#include "ui/overlays.hpp"
#include "ui/takes.hpp"

namespace shatterbox {

/// The state that the panels, tools and commands share. They change the world only through the
/// session.
struct Workbench {
    const GlWindow* window;
    Renderer* renderer;
    Session session;
    Preferences preferences;

    Pacer pacer{};
    Camera camera{};
    Tuner tuner{};
    Effects effects{};
    Takes takes{};
    Notices notices{};
    FileDialog file_dialog{};
    SpriteTextures thumbnails{};
    OverlayChoice overlays{};

    std::filesystem::path scene_file{};  ///< Where Save writes; empty until there is such a file.
    std::size_t tool = 0;
    std::string selected{};                    ///< The name of the object that the panel describes.
    int material = material_named("ceramic");  ///< For new pictures and the material tool.
    bool ui_visible = true;
    bool keys_visible = false;
    bool quitting = false;

    [[nodiscard]] const Stage& stage() const { return session.stage(); }

    /// The selected object, or else the first one.
    [[nodiscard]] std::optional<int> selection() const;

    /// This moment, for a take or a screenshot.
    [[nodiscard]] Cue cue() const;

    /// Also remembers them for the next run.
    void move_sliders(const Settings& changes);

    /// Ends a take that is running, since it belongs to the old session.
    void switch_to(Session next);

    // These throw Error, with the scene untouched.

    /// Adds a picture near `point`, or switches to a scene.
    void open(const std::string& file, Vec2 point);
    void save(const std::filesystem::path& file);
};

}  // namespace shatterbox
