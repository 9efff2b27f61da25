#include <SDL.h>

#include <algorithm>
#include <iterator>

#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/child_process.hpp"
#include "platform/error.hpp"
#include "play/campaign.hpp"
#include "play/split_line.hpp"
#include "record/storyboard.hpp"
#include "ui/interface.hpp"
#include "ui/modes/studio_mode.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr double kSlowSpeed = 0.2;
constexpr double kUiScaleStep = 0.125;
constexpr double kLeastRewindTicks = 20;  ///< For a tap of its key.

UiCommand flag_switch(std::string_view menu, const char* label, Shortcut shortcut, bool& flag) {
    return {menu, label, shortcut, [&flag] { flag = !flag; }, [&flag] { return flag; }};
}

void copy_as_command(const Session& session, Notices& notices) {
    const std::string line = "shatterbox " + quote_for_shell(split_arguments(session));
    SDL_SetClipboardText(line.c_str());
    notices.add_news("Copied: " + line);
}

bool has_effects(const Look& look) {
    return look != look.without_effects();
}

}  // namespace

void Interface::reset() {
    if (studio_ != nullptr) {
        studio_->restart();
        return;
    }
    skipper_.cancel();
    if (const std::optional<DailyRun>& run = desk_->run()) {
        desk_->start_run(run->day);
    } else if (document().has_unsaved_arranging()) {
        skipper_.when_scene_is_known([this] { document().reset(); });
    } else {
        document().reset();
    }
}

void Interface::replay() {
    skipper_.cancel();
    document().replay();
    viewer_->pacer.resume();
}

void Interface::show_levels(bool visible) {
    levels_visible_ = visible;
    desk_->settle_attempt();  // Time stands still behind the menu, and the menu shows the stars.
    level_menu_.open(*desk_);
}

void Interface::open_next_level() {
    const Level* level = document().level();
    if (const std::optional<DailyRun>& run = desk_->run()) {
        if (run->outcome != Outcome::Open) {
            desk_->go_on_with_run();
        }
    } else if (const std::optional<std::string> next = level != nullptr && !document().in_editor()
                                                           ? source_after(*level)
                                                           : std::nullopt) {
        files_.open(*next);
    } else {
        show_levels(true);
    }
}

void Interface::quit() {
    quitting_ = true;
    takes_.dismiss_failures();
    if (takes_.running()) {
        takes_.toggle(document());
    }
}

void Interface::edit_take(Take take) {
    quitting_ = false;
    desk_->enter(Document::of_take(std::move(take.scene), std::move(take.checkpoint)));
}

void Interface::toggle_editor() {
    if (document().is_testing()) {
        desk_->test_level(false);
    } else {
        skipper_.when_scene_is_known([this] { desk_->edit_level(); });
    }
}

std::optional<Vec2> Interface::pointer() const {
    return ImGui::IsMousePosValid() && !ImGui::GetIO().WantCaptureMouse
               ? std::optional(view().world_to_screen().unapply(from_imgui(ImGui::GetMousePos())))
               : std::nullopt;
}

// Beside the original, unless the mouse is over the room.
void Interface::paste(const Clipping& clipping, bool at_pointer) {
    const Bounds& box = clipping.box;
    const Vec2 arena = hand_.stage().arena();
    Vec2 offset = offset_beside(hand_.stage(), box);
    if (const std::optional<Vec2> point = pointer(); at_pointer && point) {
        offset = *point - box.centre();
    }
    tools_.take(tool_named("Arrange"));
    hand_.paste(clipping, glm::max(glm::min(offset, arena - box.max), -box.min));
}

void Interface::copy(Clipping clipping) {
    clipboard_ = std::move(clipping);
    SDL_SetClipboardText(clipboard_.objects.front().name.c_str());  // To hear of the next copy.
    clipboard_is_newest_ = true;
}

void Interface::paste_newest() {
    const auto paste_objects = [this] {
        if (clipboard_.objects.empty() || !builds()) {
            throw Error("There is no picture on the clipboard.");
        }
        paste(clipboard_, true);
    };
    if (clipboard_is_newest_) {
        paste_objects();
    } else {
        files_.paste(pointer().value_or(hand_.stage().arena() / 2.0), paste_objects);
    }
}

// It films the scene if that has a shot, and otherwise the player's own picture. Failing both, or
// if it is there already, the studio is as it was left.
void Interface::toggle_studio() {
    const Document* shelved = desk_->shelved();
    if (studio_ != nullptr) {
        if (shelved != nullptr && shelved->in_studio()) {
            desk_->enter_empty_room();
        } else {
            desk_->go_back();
        }
        return;
    }
    std::shared_ptr<const Sprite> picture;
    if (const std::optional<int> selected = hand_.selection()) {
        picture = hand_.stage().objects()[*selected].definition().sprite;
    }
    for (const Object& object : hand_.stage().objects()) {
        picture = picture && picture->is_builtin() && !object.deleted ? object.definition().sprite
                                                                      : picture;
    }
    picture = picture && !picture->is_builtin() ? picture : nullptr;
    if (shelved != nullptr && shelved->in_studio() && filmed_.lock() == picture) {
        desk_->go_back();
    } else if (Scene scene = document().scene(); scene.shot != Shot()) {
        edit_take({std::move(scene)});
    } else {
        edit_take({studio_scene(picture ? picture : load_sprite("builtin:logo"),
                                load_preset(kStingPreset))});
    }
    filmed_ = picture;
}

// clang-format off
std::vector<UiCommand> Interface::file_commands() {
    const auto has_offer = [this] { return !desk_->offers().empty(); };
    const auto in_world = [this] { return shows_world(); };
    return {
        {"File", "New", {SDLK_n, true}, [this] { desk_->enter_empty_room(); }},
        {"File", "Open...", {SDLK_o, true}, [this] { files_.choose_and_open(); }},
        {"File", "Save", {SDLK_s, true}, [this] { files_.save(); }},
        {"File", "Save as...", {SDLK_s, true, true}, [this] { files_.save_as(); }},
        {"File", "Save replay...", {}, [this] { files_.save_replay(); }, {}, [this] { return shows_world() && !is_editing(); }},
        {"File", "Export shards and atlas", {SDLK_e, true}, [this] { files_.export_shards(); }, {}, in_world},
        {"File", "Copy as command", {SDLK_c, true}, [this] { copy_as_command(document().session(), notices_); }, {}, in_world},
        {"File", "Back to the last sandbox", {SDLK_b, true}, [this] { desk_->go_back(); }},
        {"", "Bring it back", {}, [this] { files_.restore(desk_->offers().front().scene); }, {}, has_offer},
        {"", "Not now", {}, [this] { desk_->dismiss_offers(); }, {}, has_offer},
    };
}

// Where two commands have one key, the first that is available gets it.
std::vector<UiCommand> Interface::edit_commands() {
    const auto clipping = [this] { return clipping_of(hand_.stage(), hand_.picked); };
    const auto has_objects = [=, this] { return builds() && !clipping().objects.empty(); };
    const auto select_all = [this] {
        tools_.take(tool_named("Arrange"));
        hand_.picked = selection_in(hand_.stage(), {Vec2(kCoordinate.min), Vec2(kCoordinate.max)});
    };
    const auto free_play = [this] { return mode_->is_free_play(); };
    const auto redo = [this] { hand_.act(RedoAction{}); };
    return {
        {"Edit", "Undo", {SDLK_z, true}, [this] { hand_.act(UndoAction{}); }, {}, free_play, true},
        {"Edit", "Redo", {SDLK_z, true, true}, redo, {}, free_play, true},
        {"", "Redo", {SDLK_y, true}, redo, {}, free_play, true},
        {"Edit", "Cut", {SDLK_x, true}, [=, this] { copy(clipping()); hand_.erase_picked(); }, {}, has_objects},
        {"Edit", "Copy", {SDLK_c, true}, [=, this] { copy(clipping()); }, {}, has_objects},
        {"Edit", "Paste", {SDLK_v, true}, [this] { paste_newest(); }, {}, [this] { return builds() || studio_ != nullptr; }},
        {"Edit", "Duplicate", {SDLK_d, true}, [=, this] { paste(clipping(), false); }, {}, has_objects},
        {"Edit", "Delete", {SDLK_DELETE}, [this] { hand_.erase_picked(); }, {}, [this] { return builds() && !hand_.picked.empty(); }},
        {"Edit", "Select all", {SDLK_a, true}, select_all, {}, [this] { return builds(); }},
        {"Edit", "Crop, frame and colour key...", {}, [this] { files_.crop(); }, {}, [this] { return files_.can_crop() && !levels_visible_; }},
    };
}

std::vector<UiCommand> Interface::level_commands() {
    const auto only_waits = [this] {
        const std::optional<Referee>& referee = document().session().referee();
        return referee && referee->only_waits() && !document().replaying() && !levels_visible_;
    };
    const auto hurry = [this] {
        play_to_verdict(*document().shared_session());
        document().shared_session()->take_events();  // They would all sound at once.
    };
    const auto has_level = [this] { return (document().in_editor() || document().level() != nullptr) && !desk_->run() && !document().is_recording(); };
    return {
        {"Play", "Challenges", {SDLK_l}, [this] { show_levels(!levels_visible_); }, [this] { return levels_visible_; }},
        {"Play", "Next level", {SDLK_n}, [this] { open_next_level(); }},
        {"Play", "Hurry the verdict", {SDLK_RETURN}, hurry, {}, only_waits},
        {"Play", "Level editor", {SDLK_F7}, [this] { toggle_editor(); }, {}, [this] { return shows_world() && !is_editing() && !desk_->run(); }},
        {"Play", "Test the level", {SDLK_F7}, [this] { desk_->test_level(true); }, {}, [this] { return is_editing(); }},
        {"File", "Share the level...", {}, [this] { files_.share_level(); }, {}, has_level},
        {"File", "Add to my levels", {}, [this] { desk_->keep_level(); }, {}, [=, this] { return has_level() && desk_->can_keep_level(); }},
        {"File", "Quit", {SDLK_q, true}, [this] { quit(); }},
    };
}

std::vector<UiCommand> Interface::play_commands() {
    Pacer& pacer = viewer_->pacer;
    const auto in_world = [this] { return shows_world() && !is_editing(); };
    const auto in_sandbox = [this] { return shows_world() && mode_->is_free_play() && !is_editing(); };
    return {
        {"Play", "Pause", {SDLK_SPACE}, [&] { pacer.toggle_pause(); }, [&] { return pacer.paused(); }},
        {"Play", "Step", {SDLK_PERIOD}, [&] { studio_ != nullptr ? studio_->step(1) : pacer.single_step(); }, {}, {}, true},
        {"Play", "Slow", {SDLK_s}, [&] { pacer.set_speed(pacer.speed() < 1 ? 1 : kSlowSpeed); }, [&] { return pacer.speed() < 1; }},
        {"Play", "Rewind, while held", {SDLK_BACKSPACE}, [this] { viewer_->rewinder.go_back(kLeastRewindTicks); }, {},
         [this] { return viewer_->rewinder.can_go_back(); }},
        {"Play", "Reset", {SDLK_r}, [this] { reset(); }},
        {"Play", "Tune", {SDLK_t}, [this] { tuner_.toggle(); }, [this] { return tuner_.enabled(); }, in_sandbox},

        {"Presets", "Save as a preset...", {}, [this] { files_.save_preset_as(); }},
        {"Presets", "Default settings", {SDLK_d, true}, [this] { desk_->use_preset({}); }, {}, in_sandbox},

        {"Record", "Record", {SDLK_F9}, [this] { takes_.toggle(document()); }, [this] { return takes_.running(); }, in_world},
        {"", "Record this attempt", {}, [this] { takes_.record_attempt(*document().shared_session()); }},
        {"Record", "Replay", {SDLK_F10}, [this] { replay(); }, {}, in_world},
        {"Record", "Skip to the end", {SDLK_END}, [this] { skipper_.start([] {}); }, {},
         [this] { return document().ticks_to_end() > 0; }},
        {"Record", "Keep as a scene", {}, [this] { skipper_.when_scene_is_known([this] { document().keep_as_scene(); }); }, {},
         [this] { return document().replaying(); }},
        {"Record", "Screenshot", {SDLK_F12}, [this] { files_.save_screenshot(viewer_->screenshot(document().session())); }, {}, in_world},
    };
}

std::vector<UiCommand> Interface::studio_commands() {
    const auto in_studio = [this] { return studio_ != nullptr; };
    const auto film_scene = [this] { edit_take({document().replaying() ? document().session().as_replay() : document().scene()}); };
    return {
        {"Record", "Studio", {SDLK_F8}, [this] { toggle_studio(); }},
        {"Record", "Export the clip...", {SDLK_e, true}, [this] { studio_->export_dialog().show(); }, {}, in_studio},
        {"Record", "Edit the last take in the studio", {}, [this] { edit_take(takes_.last().value_or(Take())); }, {},
         [this] { return takes_.last().has_value(); }},
        {"Record", "Film this scene in the studio", {}, film_scene, {}, [this] { return shows_world(); }},
        {"", "Frame before", {SDLK_LEFT}, [this] { studio_->step(-1); }, {}, in_studio, true},
        {"", "Frame after", {SDLK_RIGHT}, [this] { studio_->step(1); }, {}, in_studio, true},
    };
}

std::vector<UiCommand> Interface::view_commands() {
    const GlWindow& window = viewer_->window();
    Look& look = preferences_->look;
    OverlayChoice& overlays = viewer_->overlays;
    const auto step_scale = [&scale = preferences_->ui_scale](double step) { scale = std::clamp(scale + step, kLeastUiScale, kMostUiScale); };
    return {
        {"View", "Whole arena", {SDLK_HOME}, [this] { viewer_->camera = {}; }},
        {"View", "Fullscreen", {SDLK_F11}, [&] { window.toggle_fullscreen(); }, [&] { return window.fullscreen(); }},
        {"View", "Larger UI", {SDLK_EQUALS, true}, [=] { step_scale(kUiScaleStep); }},
        {"View", "Smaller UI", {SDLK_MINUS, true}, [=] { step_scale(-kUiScaleStep); }},
        {"View", "UI of the usual size", {SDLK_0, true}, [this] { preferences_->ui_scale = 1; }, [this] { return preferences_->ui_scale == 1; }},
        flag_switch("View", "Touchpad: scroll pans, Ctrl zooms", {}, preferences_->scrolling_pans),
        flag_switch("View", "Show the UI", {SDLK_h}, ui_visible_),
        flag_switch("View", "Show the keys", {SDLK_k}, keys_visible_),
        flag_switch("View", "Preview cracks", {SDLK_p}, preferences_->preview),
        {"View", "Effects", {SDLK_e}, [&] { look = has_effects(look) ? look.without_effects() : look.with_effects(); },
         [&] { return has_effects(look); }},
        {"View", "Fine shadows and glass", {}, [this] { preferences_->quality = viewer_->quality() == Quality::Full ? Quality::Fast : Quality::Full; },
         [this] { return viewer_->quality() == Quality::Full; }},

        flag_switch("Overlays", "Crack mask", {SDLK_F1}, overlays.crack_mask),
        flag_switch("Overlays", "Regions", {SDLK_F2}, overlays.regions),
        flag_switch("Overlays", "Raw outline", {SDLK_F3}, overlays.raw_outline),
        flag_switch("Overlays", "Simplified outline", {SDLK_F4}, overlays.simplified_outline),
        flag_switch("Overlays", "Convex parts", {SDLK_F5}, overlays.convex_parts),
        flag_switch("Overlays", "Crumble order", {SDLK_F6}, overlays.crumble_order),

        flag_switch("Sound", "Mute", {SDLK_m}, preferences_->muted),
    };
}
// clang-format on

std::vector<UiCommand> Interface::command_table() {
    std::vector<UiCommand> table = edit_commands();
    std::ranges::move(file_commands(), std::back_inserter(table));
    std::ranges::move(level_commands(), std::back_inserter(table));
    std::ranges::move(studio_commands(), std::back_inserter(table));
    std::ranges::move(play_commands(), std::back_inserter(table));
    std::ranges::move(view_commands(), std::back_inserter(table));
    return table;
}

}  // namespace shatterbox
