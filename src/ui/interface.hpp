#pragma once

#include <memory>
#include <string>

#include "play/tuner.hpp"
#include "ui/modes/mode.hpp"
#include "ui/panels/crumble_overlay.hpp"
#include "ui/panels/level_menu.hpp"
#include "ui/panels/menu_bar.hpp"
#include "ui/panels/stress_overlay.hpp"
#include "ui/takes.hpp"

union SDL_Event;
struct SDL_DropEvent;
struct SDL_Keysym;

namespace shatterbox {

/// All that the player sees over the world and does to it. It owns the parts, and hands each panel,
/// tool and mode those that it needs.
class Interface {
public:
    Interface(OpenDocuments& documents, Viewer& viewer, Preferences& preferences);
    Interface(const Interface&) = delete;
    Interface(Interface&&) = delete;
    Interface& operator=(const Interface&) = delete;
    Interface& operator=(Interface&&) = delete;
    ~Interface() = default;

    [[nodiscard]] Notices& notices() { return notices_; }

    /// Keys, dropped files and the window's closing.
    void handle(const SDL_Event& event);
    /// Whether a key that came now would be lost, and must wait for a frame to be drawn.
    [[nodiscard]] bool keys_must_wait() const {
        return files_.dialog.moving_focus() || (!levels_visible_ && mode_->keys_must_wait());
    }

    /// Once a frame, before the ticks. False if time stands still.
    bool prepare();
    /// After them.
    void follow(double elapsed_seconds);
    /// Within an ImGui frame. `standing_error` is shown for as long as it is given.
    void draw(const std::string& standing_error);

    /// Whether it needs frames even if nothing else happens.
    [[nodiscard]] bool animating() const;
    [[nodiscard]] bool shows_world() const { return mode_->rules().shows_world; }
    /// Gives the events to be heard while it does not show the world.
    std::optional<Excerpt> take_excerpt() { return mode_->take_excerpt(); }
    [[nodiscard]] bool tuning() const { return tuner_.enabled(); }
    [[nodiscard]] bool rendering() const { return takes_.rendering(); }
    /// Closing the window must not lose a take, so it waits for one, and for an answer if that
    /// fails.
    [[nodiscard]] bool finished() const {
        return quitting_ && !takes_.rendering() && !takes_.has_failure();
    }
    /// True if the user has chosen to quit though their work could not be kept.
    [[nodiscard]] bool gave_up_unsaved() const { return gave_up_unsaved_; }

private:
    // In command_table.cpp.
    std::vector<UiCommand> command_table();
    std::vector<UiCommand> file_commands();
    std::vector<UiCommand> edit_commands();
    std::vector<UiCommand> level_commands();
    std::vector<UiCommand> play_commands();
    std::vector<UiCommand> studio_commands();
    std::vector<UiCommand> view_commands();
    void reset();
    void replay();
    void show_levels(bool visible);
    /// If unsaved work cannot be kept, it asks first.
    void quit();
    void quit_at_once();
    void paste(const Clipping& clipping, bool at_pointer);
    void copy(Clipping clipping);
    void paste_newest();
    void open_studio();
    /// With no picture, it is of the logo.
    void edit_new_clip(const std::shared_ptr<const Sprite>& picture);
    void start_afresh();
    void edit_take(Take take);

    [[nodiscard]] Document& document() const { return documents_->document(); }
    [[nodiscard]] View view() const { return viewer_->view(document().stage().arena()); }
    [[nodiscard]] bool builds() const {
        return shows_world() && mode_->rules().edits && !levels_visible_;
    }
    /// In the world, unless the mouse is over a panel or outside the window.
    [[nodiscard]] std::optional<Vec2> pointer() const;
    void take_drop(const SDL_DropEvent& drop);
    void press(const SDL_Keysym& key, bool repeat);
    /// Runs what was asked for, and follows it to whatever document it led to.
    void catch_up();
    /// Enters the mode that the document needs, if that is not the present one.
    Mode& follow_mode();
    void draw_level_menu();
    void draw_world();
    void draw_cards();
    void draw_questions();

    OpenDocuments* documents_;
    Viewer* viewer_;
    Preferences* preferences_;
    Notices notices_;
    SpriteTextures thumbnails_{{TexturePolicy::Large::Coarsely, 2048}};
    ToolContext context_{*documents_, *preferences_, thumbnails_};
    Toolbox tools_;
    Clipping clipboard_;
    Tuner tuner_;
    FastForward fast_forward_{*documents_};
    Takes takes_{*viewer_, *preferences_, notices_};
    FileActions files_{*documents_,   context_, fast_forward_,
                       *preferences_, notices_, [this]() -> Mode& { return follow_mode(); }};
    Commands commands_{command_table()};
    MenuBar menu_bar_{commands_, *documents_, files_, *preferences_};
    LevelMenu level_menu_;
    Overlays overlays_;
    CrumbleOverlay crumble_overlay_;
    StressOverlay stress_overlay_;
    std::unique_ptr<Mode> mode_;
    std::weak_ptr<const Sprite> filmed_;  ///< The picture that the studio was last entered with.
    int turn_ = 0;                        ///< The documents had this turn when the mode began.
    std::string why_unkept_;              ///< While this has words, Quit waits for an answer.
    bool gave_up_unsaved_ = false;
    bool shows_missing_ = true;  ///< The card about missing pictures has not been put away.
    bool ui_visible_ = true;
    bool keys_visible_ = false;
    bool levels_visible_ = false;
    bool clipboard_is_newest_ = false;  ///< No other program has copied anything since.
    bool drop_is_empty_ = false;
    bool quitting_ = false;
    bool was_working_ = false;  ///< Loading or skipping, in this frame.
};

}  // namespace shatterbox
