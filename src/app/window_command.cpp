#include "app/window_command.hpp"

#include <algorithm>
#include <utility>

#include "app/console.hpp"
#include "app/game.hpp"
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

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
        const fs::path aside = preferences_file().replace_extension(".unreadable.json");
        fs::rename(preferences_file(), aside, failure);
        problem = std::string(error.what()) +
                  ". The defaults are in use, and the file is kept as " + aside.string();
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
    bench.scene_file = scene_file;
    if (bench.stage().settings().has(Setting::Material)) {
        bench.material = bench.stage().settings().whole(Setting::Material);
    }
    if (command.paused) {
        bench.pacer.toggle_pause();
    }
    if (!problem.empty()) {
        bench.notices.add_error(problem);
    }
    game.run();

    store_preferences(bench.preferences, recalled, look);
    if (!command.save.empty()) {
        save_scene(bench.session.as_scene(), command.save);
    }
    if (!command.report.empty()) {
        write_file(command.report, bench.session.report());
    }
}

}  // namespace shatterbox
