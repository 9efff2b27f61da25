#include "play/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/report.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "platform/stopwatch.hpp"
#include "play/layout.hpp"

namespace shatterbox {
namespace {

SceneObject hang_picture(std::shared_ptr<const Sprite> sprite, Vec2 point, const Scene& scene,
                         const Stage& stage) {
    SceneObject object = hang_in_free_space(std::move(sprite), point, stage);
    object.name = default_name(*object.sprite, scene.objects);
    return object;
}

}  // namespace

Scene open_files(const std::vector<std::string>& files) {
    if (files.empty()) {
        return load_scene("builtin:showcase");
    }
    std::optional<Scene> scene;
    std::vector<std::shared_ptr<const Sprite>> sprites;
    for (const std::string& file : files) {
        if (!is_scene(file)) {
            sprites.push_back(load_sprite(file));
        } else if (scene) {
            throw UsageError(fmt::format("{}: only one scene can be open at a time", file));
        } else {
            scene = load_scene(file);
        }
    }
    if (!scene) {
        return scene_of_sprites(sprites);
    }
    for (const auto& sprite : sprites) {
        const Simulation so_far(*scene, {});
        scene->objects.push_back(hang_picture(sprite, scene->arena / 2.0, *scene, so_far.stage()));
    }
    return *std::move(scene);
}

Session::Session(Scene scene, const Settings& flags)
    : scene_(std::move(scene)), simulation_(scene_, flags) {
    start();
}

void Session::start() {
    const Stopwatch stopwatch;
    next_scripted_ = 0;
    play_script();
    tick_ms_.assign(1, static_cast<float>(stopwatch.milliseconds()));
}

void Session::play_script() {
    while (next_scripted_ < scene_.actions.size() &&
           scene_.actions[next_scripted_].tick <= stage().tick()) {
        if (!act(scene_.actions[next_scripted_++].action)) {
            warnings_.push_back(fmt::format("an action at tick {} hits no piece", stage().tick()));
        }
    }
}

void Session::advance() {
    const Stopwatch stopwatch;
    simulation_.step();
    play_script();
    tick_ms_.push_back(static_cast<float>(stopwatch.milliseconds()));
}

bool Session::act(const Action& action) {
    const Stopwatch stopwatch;
    const bool acted = simulation_.apply(action);
    if (acted && std::holds_alternative<ShatterAction>(action)) {
        last_strike_ms_ = stopwatch.milliseconds();
    }
    return acted;
}

void Session::reset() {
    simulation_ = Simulation(scene_, simulation_.overrides());
    start();
}

void Session::open(const std::string& file, Vec2 point) {
    if (is_scene(file)) {
        scene_ = load_scene(file);
        reset();
    } else {
        scene_.objects.push_back(hang_picture(load_sprite(file), point, scene_, stage()));
        act(PlaceAction{scene_.objects.back()});
    }
}

std::string Session::report() const {
    return format_report(simulation_, tick_ms_);
}

std::vector<std::string> Session::take_warnings() {
    return std::exchange(warnings_, {});
}

}  // namespace shatterbox
