#include <SDL.h>

#include <algorithm>
#include <iterator>

#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/child_process.hpp"
#include "platform/error.hpp"
#include "play/split_line.hpp"
#include "play/studio_clip.hpp"
#include "record/storyboard.hpp"
#include "scene/scene_contents.hpp"
#include "ui/interface.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr double kSlowSpeed = 0.2;
constexpr double kUiScaleStep = 0.125;

UiCommand flag_switch(CommandId id, std::string_view menu, const char* label, Shortcut shortcut,
                      bool& flag) {
    return {id, menu, label, shortcut, [&flag] { flag = !flag; }, [&flag] { return flag; }};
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
    fast_forward_.cancel();
    if (document().can_start_again()) {
        documents_->reset();
    } else {
        fast_forward_.when_scene_is_known([this] { documents_->reset(); });
    }
}

void Interface::replay() {
    fast_forward_.cancel();
    document().replay();
    viewer_->pacer.resume();
}

void Interface::show_levels(bool visible) {
    levels_visible_ = visible;
    documents_
        ->settle_attempt();  // Time stands still behind the menu, and the menu shows the stars.
    level_menu_.open(*documents_, mode_->level_id());
}

void Interface::quit() {
    try {
        documents_->keep_unsaved();
        quit_at_once();
    } catch (const Error& error) {
        why_unkept_ = error.what();
    }
}

void Interface::quit_at_once() {
    quitting_ = true;
    files_.loader.cancel();
    takes_.dismiss_failures();
    if (takes_.running()) {
        takes_.toggle(document());
    }
}

void Interface::edit_take(Take take) {
    quitting_ = false;
    // A take is played only once, so it is kept until it is saved.
    const bool is_take = !take.scene.shot.cues->empty();
    const std::string subject =
        is_lone_picture(take.scene)
            ? take.scene.objects.front().name
            : std::filesystem::path(document().origin().name).stem().string();
    const Origin origin{.name = (is_take ? "Take of " : "Clip of ") + subject, .unsaved = is_take};
    documents_->enter(std::make_shared<StudioClip>(std::move(take.scene), Settings(), origin,
                                                   std::move(take.checkpoint)));
}

std::optional<Vec2> Interface::pointer() const {
    return ImGui::IsMousePosValid() && !ImGui::GetIO().WantCaptureMouse
               ? std::optional(view().world_to_screen().unapply(from_imgui(ImGui::GetMousePos())))
               : std::nullopt;
}

// Beside the original, unless the mouse is over the room.
void Interface::paste(const Clipping& clipping, bool at_pointer) {
    const Bounds& box = clipping.box;
    const Vec2 arena = context_.stage().arena();
    Vec2 offset = offset_beside(context_.stage(), box);
    if (const std::optional<Vec2> point = pointer(); at_pointer && point) {
        offset = *point - box.centre();
    }
    tools_.take(tool_named("Arrange"));
    context_.paste(clipping, glm::max(glm::min(offset, arena - box.max), -box.min));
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
        files_.paste(pointer().value_or(context_.stage().arena() / 2.0), paste_objects);
    }
}

// It films the scene if that has a shot, and otherwise the player's own picture. Failing both, or
// if it is there already, the studio is as it was left.
void Interface::open_studio() {
    std::shared_ptr<const Sprite> picture;
    if (const std::optional<int> selected = context_.selection()) {
        picture = context_.stage().objects()[*selected].definition().sprite;
    }
    for (const Object& object : context_.stage().objects()) {
        picture = picture && picture->is_builtin() && !object.deleted ? object.definition().sprite
                                                                      : picture;
    }
    picture = picture && !picture->is_builtin() ? picture : nullptr;
    if (documents_->has_waiting(Document::Slot::Studio) && filmed_.lock() == picture) {
        documents_->go_back(Document::Slot::Studio);
    } else if (Scene scene = document().scene(); scene.shot != Shot()) {
        edit_take({std::move(scene)});
    } else {
        edit_new_clip(picture);
    }
    filmed_ = picture;
}

void Interface::edit_new_clip(const std::shared_ptr<const Sprite>& picture) {
    edit_take(
        {studio_scene(picture ? picture : load_sprite("builtin:logo"), load_preset(kStingPreset))});
}

void Interface::start_afresh() {
    if (document().slot() == Document::Slot::Studio) {
        edit_new_clip(nullptr);
    } else {
        documents_->enter_empty_room();
    }
}

// clang-format off
std::vector<UiCommand> Interface::file_commands() {
    using enum CommandId;
    const auto has_offer = [this] { return !documents_->offers().empty(); };
    const auto in_world = [this] { return shows_world(); };
    const auto lacks_picture = [this] { return !missing_pictures(document().arranged()).empty(); };
    return {
        {New, "File", "New", {SDLK_n, true}, [this] { start_afresh(); }},
        {Open, "File", "Open...", {SDLK_o, true}, [this] { files_.choose_and_open(); }},
        {Save, "File", "Save", {SDLK_s, true}, [this] { files_.save(); }},
        {SaveAs, "File", "Save as...", {SDLK_s, true, true}, [this] { files_.save_as(); }},
        {SaveReplay, "File", "Save replay...", {}, [this] { files_.save_replay(); }, {}, [this] { return mode_->rules().time_runs; }},
        {ExportShards, "File", "Export shards and atlas", {SDLK_e, true}, [this] { files_.export_shards(); }, {}, in_world},
        {CopyAsCommand, "File", "Copy as command", {SDLK_c, true}, [this] { copy_as_command(document().session(), notices_); }, {}, in_world},
        {BackToSandbox, "File", "Back to the last sandbox", {SDLK_b, true}, [this] { documents_->go_back(); }},
        {FindPicture, "File", "Find the missing picture...", {}, [this] { files_.find_picture(); }, {}, lacks_picture},
        {AcceptOffer, "", "Bring it back", {}, [this] { files_.restore(documents_->offers().front().scene); }, {}, has_offer},
        {DeclineOffer, "", "Not now", {}, [this] { documents_->dismiss_offers(); }, {}, has_offer},
    };
}

// Where two commands have one key, the first that is available gets it.
std::vector<UiCommand> Interface::edit_commands() {
    using enum CommandId;
    const auto clipping = [this] { return clipping_of(context_.stage(), context_.picked); };
    const auto has_objects = [=, this] { return builds() && !clipping().objects.empty(); };
    const auto select_all = [this] {
        tools_.take(tool_named("Arrange"));
        context_.picked = selection_in(context_.stage(), {Vec2(kCoordinate.min), Vec2(kCoordinate.max)});
    };
    const auto edits = [this] { return mode_->rules().edits; };
    const auto has_picked = [this] { return builds() && !context_.picked.empty(); };
    const auto redo = [this] {
        if (!context_.act(RedoAction{}) && document().history().has_other_branch()) {
            notices_.add_news("There is nothing to redo from here. Edit > Bring back undone work has what you undid earlier.");
        }
    };
    const auto switch_branch = [this] {
        context_.switch_branch();
        notices_.add_news("This is the work that you had undone. Choose it again to return to what you did since.");
    };
    return {
        {Undo, "Edit", "Undo", {SDLK_z, true}, [this] { context_.act(UndoAction{}); }, {}, edits, true},
        {Redo, "Edit", "Redo", {SDLK_z, true, true}, redo, {}, edits, true},
        {Redo, "", "Redo", {SDLK_y, true}, redo, {}, edits, true},
        {SwitchBranch, "Edit", "Bring back undone work", {}, switch_branch, {},
         [=, this] { return edits() && document().history().has_other_branch(); }},
        {Cut, "Edit", "Cut", {SDLK_x, true}, [=, this] { copy(clipping()); context_.erase_picked(); }, {}, has_objects},
        {Copy, "Edit", "Copy", {SDLK_c, true}, [=, this] { copy(clipping()); }, {}, has_objects},
        {Paste, "Edit", "Paste", {SDLK_v, true}, [this] { paste_newest(); }, {}, [=, this] { return edits() && !levels_visible_; }},
        {Duplicate, "Edit", "Duplicate", {SDLK_d, true}, [=, this] { paste(clipping(), false); }, {}, has_objects},
        {Delete, "Edit", "Delete", {SDLK_DELETE}, [this] { context_.erase_picked(); }, {}, has_picked},
        {Delete, "", "Delete what is picked", {SDLK_BACKSPACE}, [this] { context_.erase_picked(); }, {}, has_picked},
        {SelectAll, "Edit", "Select all", {SDLK_a, true}, select_all, {}, [this] { return builds(); }},
        {Crop, "Edit", "Crop, frame and colour key...", {}, [this] { files_.crop(); }, {}, [this] { return files_.can_crop() && !levels_visible_; }},
    };
}

std::vector<UiCommand> Interface::level_commands() {
    using enum CommandId;
    const auto only_waits = [this] {
        const std::optional<Referee>& referee = document().session().referee();
        return referee && referee->only_waits() && !document().replaying() && !levels_visible_;
    };
    const auto hurry = [this] {
        play_to_verdict(*document().shared_session());
        document().shared_session()->take_events();  // Their dust would all rise at once.
    };
    return {
        {Challenges, "Play", "Challenges", {SDLK_l}, [this] { show_levels(!levels_visible_); }, [this] { return levels_visible_; }},
        {NextLevel, "Play", "Next level", {SDLK_n}, [this] { show_levels(true); }},
        {HurryVerdict, "Play", "Hurry the verdict", {SDLK_RETURN}, hurry, {}, only_waits},
        {LevelEditor, "Play", "Level editor", {SDLK_F7}},
        {TestLevel, "Play", "Test the level", {SDLK_F7}},
        {ShareLevel, "File", "Share the level..."},
        {KeepLevel, "File", "Add to my levels"},
        {Quit, "File", "Quit", {SDLK_q, true}, [this] { quit(); }},
    };
}

std::vector<UiCommand> Interface::play_commands() {
    using enum CommandId;
    Pacer& pacer = viewer_->pacer;
    const auto in_world = [this] { return mode_->rules().time_runs; };
    const auto tunes = [this] { return mode_->rules().tunes; };
    return {
        {Pause, "Play", "Pause", {SDLK_SPACE}, [&] { pacer.toggle_pause(); }, [&] { return pacer.paused(); }},
        {Step, "Play", "Step", {SDLK_PERIOD}, [&] { pacer.single_step(); }, {}, {}, true},
        {Slow, "Play", "Slow", {SDLK_s}, [&] { pacer.set_speed(pacer.speed() < 1 ? 1 : kSlowSpeed); }, [&] { return pacer.speed() < 1; }},
        {Rewind, "Play", "Rewind, while held", {SDLK_BACKSPACE}},
        {Reset, "Play", "Reset", {SDLK_r}, [this] { reset(); }},
        {Tune, "Play", "Tune", {SDLK_t}, [this] { tuner_.toggle(); }, [this] { return tuner_.enabled(); }, tunes},

        {SavePreset, "Presets", "Save as a preset...", {}, [this] { files_.save_preset_as(); }},
        {DefaultSettings, "Presets", "Default settings", {SDLK_d, true}, [this] { documents_->use_preset({}); }, {}, tunes},

        {Record, "Record", "Record", {SDLK_F9}, [this] { takes_.toggle(document()); }, [this] { return takes_.running(); }, in_world},
        {RecordAttempt, "", "Record this attempt", {}, [this] { takes_.record_attempt(*document().shared_session()); }},
        {Replay, "Record", "Replay", {SDLK_F10}, [this] { replay(); }, {}, in_world},
        {SkipToEnd, "Record", "Skip to the end", {SDLK_END}, [this] { fast_forward_.start([] {}); }, {},
         [this] { return document().ticks_to_end() > 0; }},
        {KeepAsScene, "Record", "Keep as a scene", {}, [this] { fast_forward_.when_scene_is_known([this] { documents_->keep_as_scene(); }); }, {},
         [this] { return document().replaying(); }},
        {Screenshot, "Record", "Screenshot", {SDLK_F12}, [this] { files_.save_screenshot(viewer_->screenshot(document().session())); }, {}, in_world},
    };
}

std::vector<UiCommand> Interface::studio_commands() {
    using enum CommandId;
    const auto film_scene = [this] {
        edit_take({document().replaying() ? document().session().as_replay() : document().scene()});
        if (document().arranged().actions.empty() && !document().arranged().level) {
            notices_.add_news("Pick a card to break this scene. To film your own strikes, record a take with F9 in the sandbox.");
        }
    };
    return {
        {Studio, "Record", "Studio", {SDLK_F8}, [this] { open_studio(); }},
        {ExportClip, "Record", "Export the clip...", {SDLK_e, true}},
        {EditLastTake, "Record", "Edit the last take in the studio", {}, [this] { edit_take(takes_.last().value_or(Take())); }, {},
         [this] { return takes_.last().has_value(); }},
        {FilmScene, "Record", "Film this scene in the studio", {}, film_scene, {}, [this] { return shows_world(); }},
        {FrameBefore, "", "Frame before", {SDLK_LEFT}, {}, {}, {}, true},
        {FrameAfter, "", "Frame after", {SDLK_RIGHT}, {}, {}, {}, true},
    };
}

std::vector<UiCommand> Interface::view_commands() {
    using enum CommandId;
    const GlWindow& window = viewer_->window();
    Look& look = preferences_->look;
    OverlayChoice& overlays = viewer_->overlays;
    const auto step_scale = [&scale = preferences_->ui_scale](double step) { scale = std::clamp(scale + step, kLeastUiScale, kMostUiScale); };
    return {
        {WholeArena, "View", "Whole arena", {SDLK_HOME}, [this] { viewer_->camera = {}; }},
        {Fullscreen, "View", "Fullscreen", {SDLK_F11}, [&] { window.toggle_fullscreen(); }, [&] { return window.fullscreen(); }},
        {LargerUi, "View", "Larger UI", {SDLK_EQUALS, true}, [=] { step_scale(kUiScaleStep); }},
        {SmallerUi, "View", "Smaller UI", {SDLK_MINUS, true}, [=] { step_scale(-kUiScaleStep); }},
        {UsualUi, "View", "UI of the usual size", {SDLK_0, true}, [this] { preferences_->ui_scale = 1; }, [this] { return preferences_->ui_scale == 1; }},
        flag_switch(Touchpad, "View", "Touchpad: scroll pans, Ctrl zooms", {}, preferences_->scrolling_pans),
        flag_switch(ShowUi, "View", "Show the UI", {SDLK_h}, ui_visible_),
        flag_switch(ShowKeys, "View", "Show the keys", {SDLK_k}, keys_visible_),
        flag_switch(PreviewCracks, "View", "Preview cracks", {SDLK_p}, preferences_->preview),
        flag_switch(ShowStress, "View", "Stress in colour", {SDLK_v}, overlays.stress),
        {ShowEffects, "View", "Effects", {SDLK_e}, [&] { look = has_effects(look) ? look.without_effects() : look.with_effects(); },
         [&] { return has_effects(look); }},
        {FineQuality, "View", "Finest look", {}, [this] { preferences_->quality = viewer_->quality() == Quality::Full ? Quality::Fast : Quality::Full; },
         [this] { return viewer_->quality() == Quality::Full; }},

        flag_switch(OverlayCrackMask, "Overlays", "Crack mask", {SDLK_F1}, overlays.crack_mask),
        flag_switch(OverlayRegions, "Overlays", "Regions", {SDLK_F2}, overlays.regions),
        flag_switch(OverlayRawOutline, "Overlays", "Raw outline", {SDLK_F3}, overlays.raw_outline),
        flag_switch(OverlaySimplifiedOutline, "Overlays", "Simplified outline", {SDLK_F4}, overlays.simplified_outline),
        flag_switch(OverlayConvexParts, "Overlays", "Convex parts", {SDLK_F5}, overlays.convex_parts),
        flag_switch(OverlayCrumbleOrder, "Overlays", "Crumble order", {SDLK_F6}, overlays.crumble_order),

        flag_switch(Mute, "Sound", "Mute", {SDLK_m}, preferences_->muted),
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
    // The mode's own way of doing a command comes first. An entry with no way of its own is
    // available only in a mode that has one.
    for (UiCommand& command : table) {
        command.available_if = [this, id = command.id, has_run = command.run != nullptr,
                                condition = command.available_if] {
            return mode_->task_for(id) || (has_run && (!condition || condition()));
        };
        command.run = [this, id = command.id, usual = command.run] {
            const Mode::Task own = mode_->task_for(id);
            (own ? own : usual)();
        };
    }
    return table;
}

}  // namespace shatterbox
