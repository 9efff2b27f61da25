#include "ui/workbench.hpp"

#include <algorithm>
#include <utility>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxRememberedPictures = 12;

}  // namespace

std::optional<int> Workbench::selection() const {
    if (const std::optional<int> named = stage().find_object(selected)) {
        return named;
    }
    const auto first = std::ranges::find(stage().objects(), false, &Object::deleted);
    return first == stage().objects().end()
               ? std::nullopt
               : std::optional(static_cast<int>(first - stage().objects().begin()));
}

Cue Workbench::cue() const {
    return {0, stage().tick() - 1 + pacer.progress(),
            camera.clean_view(stage().arena(), Vec2(window->size_in_pixels())), session.log_size()};
}

void Workbench::move_sliders(const Settings& changes) {
    session.move_sliders(changes);
    // These belong to one scene or one game.
    const Settings forgotten{{Setting::Seed, kUnset},
                             {Setting::FragX, kUnset},
                             {Setting::FragY, kUnset},
                             {Setting::PlayOnStart, kUnset}};
    preferences.settings = forgotten.over(changes.over(preferences.settings));
}

void Workbench::switch_to(Session next) {
    if (takes.running()) {
        takes.toggle(*this);
    }
    session = std::move(next);
    effects = {};
}

void Workbench::open(const std::string& file, Vec2 point) {
    const bool builtin = file.starts_with(kBuiltinPrefix);
    if (is_scene(file)) {
        switch_to(start_session(load_scene(file), preferences.settings, {}));
        takes.forget_last();
        camera = {};
        scene_file = builtin ? "" : file;
        return;
    }
    session.add_picture(load_sprite(file), point, material);
    selected = stage().objects().back().definition().name;
    if (!builtin) {
        std::vector<std::string>& pictures = preferences.pictures;
        const std::string path = std::filesystem::absolute(file).string();
        std::erase(pictures, path);
        pictures.insert(pictures.begin(), path);
        pictures.resize(std::min(pictures.size(), kMaxRememberedPictures));
    }
}

void Workbench::save(const std::filesystem::path& file) {
    save_scene(session.as_scene(), file);
    scene_file = file;
    notices.add_news("Saved " + std::filesystem::absolute(file).string());
}

}  // namespace shatterbox
