#include "app/window_command.hpp"

#include <algorithm>
#include <utility>

#include "app/console.hpp"
#include "app/game.hpp"
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/layout.hpp"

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
    const bool of_pictures =
        !command.files.empty() && std::ranges::none_of(command.files, is_scene);
    Scene scene = command.settings.with_preset(
        command.settings.with_crack_map(open_files(command.files), of_pictures));
    if (command.settings.preset.empty() && std::ranges::none_of(command.files, is_scene)) {
        scene = for_play(std::move(scene));
    }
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
