#include "app/window_command.hpp"

#include <algorithm>
#include <utility>

#include "app/console.hpp"
#include "app/game.hpp"
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/unsaved.hpp"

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

/// Where Save writes. Throws Error if `--save` would replace a file other than the scene that is
/// opened.
fs::path scene_file_of(const WindowCommand& command) {
    const auto opened = std::ranges::find_if(command.files, is_scene);
    fs::path file =
        opened == command.files.end() || opened->starts_with(kBuiltinPrefix) ? "" : *opened;
    if (command.save.empty()) {
        return file;
    }
    std::error_code missing;
    check_output_file(command.save, command.force || fs::equivalent(file, command.save, missing));
    return command.save;
}

/// The options that set the window up.
void obey(const WindowCommand& command, Workbench& bench) {
    if (bench.stage().settings().has(Setting::Material)) {
        bench.material = bench.stage().settings().whole(Setting::Material);
    }
    if (command.paused) {
        bench.pacer.toggle_pause();
    }
    if (bench.challenge && !command.settings.preset.empty()) {
        bench.challenge->earn_no_stars();
    }
}

/// A visit to the challenges must not put a level in place of the scene that was opened.
void save_on_closing(const WindowCommand& command, Workbench& bench) {
    if (command.save.empty()) {
        return;
    }
    const bool rewrites = std::ranges::any_of(command.files, [&](const std::string& file) {
        std::error_code missing;
        return fs::equivalent(file, command.save, missing);
    });
    Session& session =
        rewrites && bench.challenge && bench.previous ? bench.previous->session : bench.session;
    save_scene(session.as_scene(), command.save);
    session.mark_saved();
}

void keep_if_unsaved(Workbench& bench) {
    if (bench.session.unsaved()) {
        print_message("the scene was not saved, so it is kept as " +
                      keep_unsaved(bench.session, unsaved_folder()).string());
        bench.preferences.left_unsaved = true;
    }
}

}  // namespace

void execute(const WindowCommand& command) {
    if (!command.report.empty()) {
        check_output_file(command.report, command.force);
    }
    if (!command.shaders.empty() && !fs::is_directory(command.shaders)) {
        throw Error(command.shaders + ": is not a folder of shaders");
    }
    const fs::path scene_file = scene_file_of(command);
    Scene scene = command.settings.with_preset(open_files(command.files));
    std::string problem;
    const Preferences recalled = recall_preferences(problem);
    const Look look = command.look.applied_to(recalled.look);

    Game game(start_session(std::move(scene), recalled.settings, command.settings.flags), recalled,
              command.shaders);
    Workbench& bench = game.bench();
    bench.preferences.look = look;
    // Save must not put an attempt in place of the level.
    bench.scene_file = bench.challenge ? fs::path(command.save) : scene_file;
    obey(command, bench);
    if (!problem.empty()) {
        bench.notices.add_error(problem);
    }
    if (std::exchange(bench.preferences.left_unsaved, false)) {
        bench.notices.add_news("The last scene was not saved. It is under File > Unsaved scenes.");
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
    step([&] { save_on_closing(command, bench); });
    step([&] { keep_if_unsaved(bench); });
    store_preferences(bench.preferences, recalled, look);
    if (!command.report.empty()) {
        step([&] { write_file(command.report, bench.session.report()); });
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace shatterbox
