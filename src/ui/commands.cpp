#include "ui/commands.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>

#include "formats/shard_folder.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/output.hpp"
#include "play/split_line.hpp"
#include "play/unsaved.hpp"
#include "ui/level_menu.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr double kSlowSpeed = 0.2;

void open_file(Workbench& bench) {
    const std::vector<std::string>& pictures = bench.preferences.pictures;
    const fs::path last_folder =
        pictures.empty() ? fs::path() : fs::path(pictures.front()).parent_path();
    bench.file_dialog.show(
        "Open a picture or a scene", FileDialog::Purpose::Open,
        fs::is_directory(last_folder) ? last_folder : ".",
        [&bench](const fs::path& file) { bench.open(file.string(), bench.stage().arena() / 2.0); });
}

void save(Workbench& bench) {
    bench.save(bench.scene_file.empty() ? fresh_output_path(".json") : bench.scene_file);
}

void save_as(Workbench& bench) {
    bench.file_dialog.show("Save the scene", FileDialog::Purpose::Save,
                           bench.scene_file.empty() ? fresh_output_path(".json") : bench.scene_file,
                           [&bench](const fs::path& file) { bench.save(file); });
}

void export_shards(Workbench& bench) {
    const std::optional<int> object = bench.selection();
    if (!object) {
        throw Error("There is nothing to export.");
    }
    const fs::path folder = fresh_output_path("");
    prepare_shard_folder(folder, true, false);
    write_shard_folder(folder, bench.stage(), *object, true);
    bench.notices.add_news("Exported " + bench.stage().objects()[*object].definition().name +
                           " to " + folder.string());
}

void copy_as_command(Workbench& bench) {
    const std::string line = "shatterbox " + quote_for_shell(split_arguments(bench.session));
    SDL_SetClipboardText(line.c_str());
    bench.notices.add_news("Copied: " + line);
}

void save_as_preset(Workbench& bench) {
    make_folder(preset_folder());
    bench.file_dialog.show("Save the settings as a preset", FileDialog::Purpose::Save,
                           preset_folder(), [&bench](const fs::path& file) {
                               save_preset(bench.stage().settings(), file);
                               bench.notices.add_news("Saved " + file.string());
                           });
}

void screenshot(Workbench& bench) {
    const fs::path file = fresh_output_path(".png");
    const Frame frame = bench.session.frame(bench.pacer.progress());
    write_file(file, encode_png(bench.renderer
                                    ->draw(frame, bench.effects, bench.cue().view,
                                           {bench.preferences.look})
                                    .read()));
    bench.notices.add_news("Saved " + file.string());
}

void replay(Workbench& bench) {
    if (bench.session.unsaved()) {  // Half way through a replay, not all is placed yet.
        bench.notices.attempt([&] { keep_unsaved(bench.session, unsaved_folder()); });
        bench.session.mark_saved();
    }

    bench.switch_to(bench.session.replay(bench.takes.last_start()));
    if (bench.pacer.paused()) {
        bench.pacer.toggle_pause();
    }
}

bool effects_on(const Workbench& bench) {
    return bench.preferences.look != bench.preferences.look.without_effects();
}

void toggle_effects(Workbench& bench) {
    Look& look = bench.preferences.look;
    look = effects_on(bench) ? look.without_effects() : Look{look.backdrop, look.smooth_edges};
}

/// A command that turns over the flag at the end of a path of members.
template <auto... Members>
constexpr UiCommand flag_switch(std::string_view menu, const char* label, Shortcut shortcut) {
    return {menu, label, shortcut,
            [](Workbench& bench) { (bench.*....*Members) = !(bench.*....*Members); },
            [](const Workbench& bench) { return (bench.*....*Members); }};
}

// clang-format off
constexpr auto kCommands = std::to_array<UiCommand>({
    {"File", "Open...", {SDLK_o, true}, open_file},
    {"File", "Save", {SDLK_s, true}, save},
    {"File", "Save as...", {SDLK_s, true, true}, save_as},
    {"File", "Export shards and atlas", {SDLK_e, true}, export_shards},
    {"File", "Copy as command", {SDLK_c, true}, copy_as_command},
    {"File", "Back to the last sandbox", {SDLK_b, true}, [](Workbench& b) { b.go_back(); }},
    {"File", "Quit", {SDLK_q, true}, [](Workbench& b) { b.quitting = true; }},

    flag_switch<&Workbench::levels_visible>("Play", "Challenges", {SDLK_l}),
    {"Play", "Pause", {SDLK_SPACE}, [](Workbench& b) { b.pacer.toggle_pause(); },
     [](const Workbench& b) { return b.pacer.paused(); }},
    {"Play", "Step", {SDLK_PERIOD}, [](Workbench& b) { b.pacer.single_step(); }, nullptr, true},
    {"Play", "Slow", {SDLK_s}, [](Workbench& b) { b.pacer.set_speed(b.pacer.speed() < 1 ? 1 : kSlowSpeed); },
     [](const Workbench& b) { return b.pacer.speed() < 1; }},
    {"Play", "Undo", {SDLK_z, true}, [](Workbench& b) { b.session.act(UndoAction{}); }, nullptr, true, true},
    {"Play", "Reset", {SDLK_r}, [](Workbench& b) { b.reset(); }},
    {"Play", "Tune", {SDLK_t}, [](Workbench& b) { b.tuner.toggle(); },
     [](const Workbench& b) { return b.tuner.enabled(); }, false, true},

    {"Play", "Next level", {SDLK_n}, open_next_level},
    {"Presets", "Save as a preset...", {}, save_as_preset},
    {"Presets", "Default settings", {SDLK_d, true}, [](Workbench& b) { use_preset(b, {}); }, nullptr, false, true},

    {"Record", "Record", {SDLK_F9}, [](Workbench& b) { b.takes.toggle(b); },
     [](const Workbench& b) { return b.takes.running(); }},
    {"Record", "Replay", {SDLK_F10}, replay},
    {"Record", "Screenshot", {SDLK_F12}, screenshot},

    {"View", "Whole arena", {SDLK_HOME}, [](Workbench& b) { b.camera = {}; }},
    {"View", "Fullscreen", {SDLK_F11}, [](Workbench& b) { b.window->toggle_fullscreen(); },
     [](const Workbench& b) { return b.window->fullscreen(); }},
    flag_switch<&Workbench::ui_visible>("View", "Show the UI", {SDLK_h}),
    flag_switch<&Workbench::keys_visible>("View", "Show the keys", {SDLK_k}),
    flag_switch<&Workbench::preferences, &Preferences::preview>("View", "Preview cracks", {SDLK_p}),
    {"View", "Effects", {SDLK_e}, toggle_effects, effects_on},

    flag_switch<&Workbench::overlays, &OverlayChoice::crack_mask>("Overlays", "Crack mask", {SDLK_F1}),
    flag_switch<&Workbench::overlays, &OverlayChoice::regions>("Overlays", "Regions", {SDLK_F2}),
    flag_switch<&Workbench::overlays, &OverlayChoice::raw_outline>("Overlays", "Raw outline", {SDLK_F3}),
    flag_switch<&Workbench::overlays, &OverlayChoice::simplified_outline>("Overlays", "Simplified outline", {SDLK_F4}),
    flag_switch<&Workbench::overlays, &OverlayChoice::convex_parts>("Overlays", "Convex parts", {SDLK_F5}),
    flag_switch<&Workbench::overlays, &OverlayChoice::crumble_order>("Overlays", "Crumble order", {SDLK_F6}),

    flag_switch<&Workbench::preferences, &Preferences::muted>("Sound", "Mute", {SDLK_m}),
});
// clang-format on

}  // namespace

std::string Shortcut::name() const {
    return key == 0 ? ""
                    : std::string(control ? "Ctrl+" : "") + (shift ? "Shift+" : "") +
                          SDL_GetKeyName(key);
}

std::span<const UiCommand> ui_commands() {
    return kCommands;
}

const UiCommand& ui_command(std::string_view label) {
    return kCommands.at(std::ranges::find(kCommands, label, &UiCommand::label) - kCommands.begin());
}

void run_command(const UiCommand& command, Workbench& bench) {
    if (command.is_available(bench)) {
        bench.notices.attempt([&] { command.run(bench); });
    }
}

fs::path preset_folder() {
    return config_folder() / "presets";
}

void use_preset(Workbench& bench, const Settings& preset) {
    bench.preferences.settings = {};
    bench.move_sliders(preset.changes_from(bench.session.overrides()));
}

}  // namespace shatterbox
