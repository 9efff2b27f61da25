#include "app/window_command.hpp"

#include <algorithm>
#include <utility>

#include "app/console.hpp"
#include "app/game.hpp"
#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/layout.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

fs::path preferences_file() {
    return config_folder() / "preferences.json";
}

/// A damaged file is set aside, not written over, and `problem` says so.
Preferences recall_preferences(std::string& problem) {
    std::error_code failure;
    try {
        return fs::exists(preferences_file(), failure) ? load_preferences(preferences_file())
                                                       : Preferences();
    } catch (const Error& error) {
        problem = std::string(error.what()) + ". The defaults are in use";
        try {
            problem += ", and the file is kept as " + set_aside(preferences_file()).string();
        } catch (const Error& stuck) {
            problem += std::string(". ") + stuck.what();
        }
        return {};
    }
}

/// `shown` is the look that the window opened with: what the flags did to it is not remembered.
void store_preferences(Preferences now, const Preferences& recalled, const Look& shown) {
    for (const LookSwitch& each : kLookSwitches) {
        if (now.look.*each.member == shown.*each.member) {
            now.look.*each.member = recalled.look.*each.member;
        }
    }
    try {
        if (now != recalled) {
            save_preferences(now, preferences_file());
        }
    } catch (const Error& error) {
        print_message(std::string("warning: ") + error.what());
    }
}

/// Throws Error if `--save` would replace a file other than the scene that is opened.
void check_outputs(const WindowCommand& command) {
    if (!command.report.empty()) {
        check_output_file(command.report, command.force);
    }
    const auto is_target = [&](const std::string& file) {
        return is_scene(file) && is_same_file(file, command.save);
    };
    if (!command.save.empty()) {
        check_output_file(command.save,
                          command.force || std::ranges::any_of(command.files, is_target));
    }
}

/// One picture with a preset that has a shot opens in the studio, as does anything with --studio.
Scene first_scene(const WindowCommand& command) {
    const SettingOptions& options = command.settings;
    const bool has_scene = std::ranges::any_of(command.files, is_scene);
    const Preset preset = options.preset.empty() ? Preset() : load_preset(options.preset);
    const bool starts_studio = command.studio && command.files.empty();
    Scene scene = options.with_crack_map(
        open_files(starts_studio ? std::vector<std::string>{"builtin:logo"} : command.files,
                   options.picture),
        !has_scene && (starts_studio || !command.files.empty()));
    if (!has_scene && scene.objects.size() == 1 && (command.studio || preset.shot != Shot())) {
        const SceneObject& picture = scene.objects.front();
        const Preset look = preset.shot != Shot() ? preset : preset.over(load_preset(kStingPreset));
        Scene studio =
            studio_scene(picture.sprite, Preset{options.flags}.over(look), picture.crack_map);
        studio.warnings = scene.warnings;
        return studio;
    }
    scene.use(preset);
    scene.in_studio = scene.in_studio || command.studio;
    return options.preset.empty() && !has_scene ? for_play(std::move(scene)) : scene;
}

Document first_document(const WindowCommand& command, Scene scene, const Settings& remembered) {
    Document document =
        start_document(std::move(scene), origin_of(command.files, UnsavedFolder(config_folder())),
                       remembered, command.settings.flags);
    if (!command.settings.preset.empty()) {
        document.earn_no_stars();
    }
    return document;
}

void keep_if_unsaved(Desk& desk) {
    if (const std::optional<fs::path> kept = desk.keep_unsaved()) {
        print_message("the scene was not saved, so it is kept as " + kept->string());
    }
}

}  // namespace

void execute(const WindowCommand& command) {
    if (!command.shaders.empty() && !fs::is_directory(command.shaders)) {
        throw Error(command.shaders + ": is not a folder of shaders");
    }
    check_outputs(command);
    Scene scene = first_scene(command);
    std::string problem;
    const Preferences recalled = recall_preferences(problem);
    Preferences preferences = recalled;
    for (const LookSwitch& each : kLookSwitches) {
        preferences.look.*each.member &= command.look.look().*each.member;
    }
    const Look look = preferences.look;
    Desk desk(first_document(command, std::move(scene), recalled.settings), config_folder(),
              recalled.settings);
    desk.promise_replay(command.save);
    if (std::exchange(preferences.left_unsaved, false)) {
        desk.offer_newest();
    }

    Game game(desk, preferences, command.shaders);
    if (command.paused) {
        game.pause();
    }
    if (!problem.empty()) {
        game.notices().add_error(problem);
    }

    // Whatever fails, each of the steps after it still has its turn.
    std::exception_ptr failure;
    const auto step = [&](const auto& task) {
        try {
            task();
        } catch (const std::exception& error) {
            if (failure) {
                print_message(error.what());
            } else {
                failure = std::current_exception();
            }
        }
    };
    step([&] { game.run(); });
    if (!command.save.empty()) {
        step([&] { std::ranges::for_each(desk.write_promised_replay(), print_message); });
    }
    step([&] { keep_if_unsaved(desk); });
    preferences.settings = desk.remembered();
    store_preferences(preferences, recalled, look);
    if (!command.report.empty()) {
        step([&] { write_file(command.report, desk.document().session().report()); });
    }
    step([&] { desk.settle_attempt(); });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace shatterbox
