#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "formats/preferences_file.hpp"
#include "platform/files.hpp"
#include "play/camera.hpp"
#include "play/challenge.hpp"
#include "play/pacer.hpp"
#include "play/session.hpp"
#include "play/tuner.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "ui/file_dialog.hpp"
#include "ui/loader.hpp"
#include "ui/notices.hpp"
#include "ui/overlays.hpp"
#include "ui/takes.hpp"

namespace shatterbox {

/// The sandbox as the player left it for another scene.
struct Shelved {
    Session session;
    std::filesystem::path scene_file;
};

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
    SpriteTextures thumbnails{{TexturePolicy::Large::Coarsely, 2048}};
    Progress progress{config_folder()};
    std::optional<Challenge> challenge{};  ///< While the session is a level.
    std::optional<Shelved> previous{};
    OverlayChoice overlays{};

    std::filesystem::path scene_file{};  ///< Where Save writes; empty until there is such a file.
    std::size_t tool = 0;
    std::string selected{};                    ///< The name of the object that the panel describes.
    int material = material_named("ceramic");  ///< For new pictures and the material tool.
    bool ui_visible = true;
    bool keys_visible = false;
    bool levels_visible = false;
    bool quitting = false;
    Loader loader{};

    [[nodiscard]] const Stage& stage() const { return session.stage(); }

    /// The selected object, or else the first one.
    [[nodiscard]] std::optional<int> selection() const;

    /// This moment, for a take or a screenshot.
    [[nodiscard]] Cue cue() const;

    /// Also remembers them for the next run.
    void move_sliders(const Settings& changes);

    /// Ends a take that is running, since it belongs to the old session.
    void switch_to(Session next);

    /// Makes everything whole again, or starts a level's next attempt.
    void reset();
    /// Selects the object that the piece is of.
    void select(const Hit& hit);

    /// Adds a picture near `point`, or switches to a scene, once it has loaded.
    void open(const std::string& file, Vec2 point);
    /// Takes the flat background from an object, or gives it back, once that is worked out.
    void cut_out(const std::string& object, bool wanted);

    // These throw Error, with the scene untouched.
    /// Shelves the sandbox, and keeps its arrangement on disk if that is not saved. `file` is where
    /// Save is to write.
    void enter(Session next, const std::filesystem::path& file);
    /// To the shelved sandbox, or to the showcase if there is none.
    void go_back();
    void save(const std::filesystem::path& file);
    /// Sets up for the session's level, if it is one.
    void begin_challenge();
};

}  // namespace shatterbox
