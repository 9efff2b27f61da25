#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "audio/live_sound.hpp"
#include "play/tuner.hpp"
#include "ui/commands.hpp"
#include "ui/file_actions.hpp"
#include "ui/takes.hpp"
#include "ui/tools/toolbox.hpp"
#include "ui/viewer.hpp"

namespace shatterbox {

/// What a mode allows.
struct ModeRules {
    bool shows_world = true;  ///< The window shows the stage, and tools work on it.
    bool time_runs = true;    ///< The document's session is played, and so can be recorded.
    bool edits = true;        ///< The user can change the scene, undo that, and use presets.
    bool tunes = false;       ///< The user can loop a strike, and return to the default settings.
};

/// The parts of the interface that modes work with. None is null, and each outlives every mode.
struct ModeParts {
    OpenDocuments* documents;
    ToolContext* context;
    Toolbox* tools;
    Commands* commands;
    Viewer* viewer;
    FileActions* files;
    Takes* takes;
    Notices* notices;
    Tuner* tuner;
    FastForward* fast_forward;
};

/// A way of using the window on one kind of document. The rest of the interface asks its mode what
/// is allowed, and never which kind of document it has.
class Mode {
public:
    using Task = std::function<void()>;

    Mode(const Mode&) = delete;
    Mode(Mode&&) = delete;
    Mode& operator=(const Mode&) = delete;
    Mode& operator=(Mode&&) = delete;
    virtual ~Mode() = default;

    [[nodiscard]] const ModeRules& rules() const { return rules_; }
    [[nodiscard]] virtual bool offers(const ToolKind& tool) const = 0;
    /// Gives the mode's own way of doing the command, or null if it has none at the moment.
    [[nodiscard]] virtual Task task_for(CommandId command) = 0;
    /// True once its document needs another mode, as a draft does when its test starts.
    [[nodiscard]] virtual bool is_over() const { return false; }
    /// The id of the level that it plays or makes, if any.
    [[nodiscard]] virtual std::optional<std::string> level_id() const { return std::nullopt; }

    /// Takes a picture that the user has dropped, pasted or opened at `point`.
    virtual void take_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 point);
    [[nodiscard]] virtual bool can_replace_picture() const { return rules_.edits; }
    /// Gives the object another picture, such as a crop of the one that it has.
    virtual void replace_picture(const std::string& object,
                                 const std::shared_ptr<const Sprite>& sprite);
    /// Gives the preset that has the present settings.
    [[nodiscard]] virtual Preset preset() const { return {parts.context->stage().settings()}; }
    virtual void use_preset(const Preset& preset) { parts.documents->use_preset(preset.settings); }

    /// Gives one line to show at the bottom of the window, or none.
    [[nodiscard]] virtual std::string hint() const = 0;
    /// Whether a field is about to get the keyboard, so that what is typed must not reach a
    /// command.
    [[nodiscard]] virtual bool keys_must_wait() const { return false; }
    /// True if it needs frames even when nothing else happens.
    [[nodiscard]] virtual bool animating() const { return false; }
    /// Gives what is to be heard next, in a mode that plays a clip. Call it once a frame.
    virtual std::optional<Excerpt> take_excerpt() { return std::nullopt; }
    /// Escape calls this.
    virtual void close_dialog() {}
    /// The interface calls this once a frame, after the ticks.
    virtual void update(double /*elapsed_seconds*/) {}
    /// Draws its panels, and tells the viewer which area they leave free.
    virtual void draw(bool ui_visible) = 0;

protected:
    Mode(const ModeParts& its_parts, const ModeRules& rules) : parts(its_parts), rules_(rules) {}

    /// Gives the task that takes the document to the level editor.
    [[nodiscard]] Task editing_task() const;

    ModeParts parts;

private:
    ModeRules rules_;
};

/// Makes the mode for the document that is shown.
std::unique_ptr<Mode> make_mode(const ModeParts& parts);

}  // namespace shatterbox
