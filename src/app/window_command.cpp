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
#include "play/new_document.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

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
    const auto load = [unsaved = UnsavedFolder(config_folder())](const std::string& file) {
        const LoadOptions leniently{.allows_placeholders = true};
        return unsaved.holds(file) ? unsaved.load(file, leniently) : load_scene(file, leniently);
    };
    Scene scene = options.with_crack_map(
        open_files(starts_studio ? std::vector<std::string>{"builtin:logo"} : command.files,
                   options.picture, load),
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

void keep_if_unsaved(OpenDocuments& documents) {
    if (const std::optional<fs::path> kept = documents.keep_unsaved()) {
        print_message("the scene was not saved, so it is kept as " + kept->string());
    }
}

}  // namespace

void execute(const WindowCommand& command) {
    if (!command.shaders.empty() && !fs::is_directory(command.shaders)) {
        throw Error(command.shaders + ": is not a folder of shaders");
    }
    check_outputs(command);
    Origin origin = origin_of(command.files, config_folder());
    origin.earns_stars = command.settings.preset.empty();
    Scene scene = first_scene(command);

    PreferenceStore preferences(config_folder() / "preferences.json", command.look.look());
    const Settings remembered = preferences.now().settings;
    OpenDocuments documents(
        new_document(std::move(scene), std::move(origin), remembered, command.settings.flags),
        config_folder(), remembered);
    documents.promise_replay(command.save);
    Game game(documents, preferences, command.shaders);
    if (command.paused) {
        game.pause();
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
        step([&] { std::ranges::for_each(documents.write_promised_replay(), print_message); });
    }
    if (!game.gave_up_unsaved()) {
        step([&] { keep_if_unsaved(documents); });
    }
    preferences.now().settings = documents.remembered();
    preferences.write();
    if (const std::optional<std::string> problem = preferences.take_problem()) {
        print_message("warning: " + *problem);
    }
    if (!command.report.empty()) {
        step([&] { write_file(command.report, documents.document().session().report()); });
    }
    step([&] { documents.settle_attempt(); });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace shatterbox
