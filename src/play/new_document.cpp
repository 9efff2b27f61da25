#include "play/new_document.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "formats/scene_file.hpp"
#include "platform/files.hpp"
#include "play/level_draft.hpp"
#include "play/saved_replay.hpp"
#include "play/studio_clip.hpp"
#include "play/unsaved.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

std::shared_ptr<Document> new_document(Scene scene, Origin origin, Settings remembered,
                                       const Settings& flags) {
    if (scene.in_studio) {
        return std::make_shared<StudioClip>(std::move(scene), flags, std::move(origin));
    }
    if (scene.draft) {
        scene.settings = flags.over(scene.settings);
        return std::make_shared<LevelDraft>(std::move(scene), std::move(origin));
    }
    if (scene.level && scene.is_replay) {
        return std::make_shared<AttemptReplay>(std::move(scene), flags, std::move(origin));
    }
    if (scene.level) {
        // A shared level may have been given another extension on its way here.
        origin.is_read_only =
            origin.is_read_only ||
            (scene.level->id.starts_with(kSharedIdPrefix) && !is_shared_level(origin.file));
        return std::make_shared<Attempt>(std::move(scene), flags, std::move(origin));
    }
    if (scene.is_replay) {
        return std::make_shared<SandboxReplay>(std::move(scene), flags, std::move(origin));
    }
    if (!scene.actions.empty() || scene.settings.has(Setting::Seed)) {
        return std::make_shared<Sandbox>(std::move(scene), flags, std::move(origin));
    }
    const auto seeds = static_cast<unsigned>(spec_of(Setting::Seed).slider_max);
    scene.settings.set(Setting::Seed, 1 + std::random_device()() % seeds);
    remembered = Settings().changes_from(scene.settings).over(remembered);
    return std::make_shared<Sandbox>(std::move(scene), flags.over(remembered), std::move(origin));
}

fs::path level_folder_in(const fs::path& config) {
    return config / "levels";
}

Origin origin_of(const std::vector<std::string>& files, const fs::path& config) {
    const auto scene = std::ranges::find_if(files, is_scene);
    if (scene == files.end()) {
        return files.empty() ? Origin{"showcase"} : Origin();
    }
    if (scene->starts_with(kBuiltinPrefix)) {
        return {scene->substr(kBuiltinPrefix.size())};
    }
    const fs::path file = *scene;
    if (std::error_code missing;
        UnsavedFolder(config).holds(file) || !fs::is_regular_file(file, missing)) {
        return {};
    }
    Origin origin = Origin::of_file(file);
    origin.unsaved = files.size() > 1;
    origin.is_read_only = is_shared_level(file) &&
                          (!is_same_file(full_path(file).parent_path(), level_folder_in(config)) ||
                           origin.name.find(kReceivedMark) != std::string::npos);
    return origin;
}

}  // namespace shatterbox
