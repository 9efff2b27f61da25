#include "app/shared_options.hpp"

#include <fmt/core.h>

#include "app/console.hpp"
#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"

namespace shatterbox {

Scene SettingOptions::with_preset(Scene scene) const {
    if (!preset.empty()) {
        scene.use(load_preset(preset));
    }
    return scene;
}

Scene SettingOptions::with_crack_map(Scene scene, bool of_pictures) const {
    const auto refuse = [](std::string_view flag, std::string_view key) {
        throw UsageError(fmt::format(
            "{} is for an image; in a scene, give an object the key \"{}\"", flag, key));
    };
    for (const PictureOption& option : picture_options()) {
        if (!of_pictures && !option.text(picture).empty()) {
            refuse(option.flag, option.key);
        }
    }
    if (crack_map.empty()) {
        return scene;
    }
    if (!of_pictures) {
        refuse("--crack-map", "crack_map");
    }
    const std::shared_ptr<const Sprite> map = load_sprite(crack_map);
    scene.warn_of(*map);
    for (SceneObject& object : scene.objects) {
        object.crack_map = map;
    }
    return scene;
}

void check_points(const std::vector<Pixel>& points, const Sprite& sprite) {
    for (const Pixel point : points) {
        if (!PixelBox{{0, 0}, sprite.size()}.contains(point)) {
            throw UsageError(
                fmt::format("--at {},{} is outside {}{}, which runs from 0,0 to {},{}", point.x,
                            point.y, sprite.extraction().options.crop ? "the crop of " : "",
                            sprite.source(), sprite.size().x - 1, sprite.size().y - 1));
        }
    }
}

void warn_if_nothing_to_cut_out(const Sprite& sprite, const Settings& settings) {
    if (settings[Setting::Cutout] != 0 &&
        !sprite.without_background(settings[Setting::CutHoles] != 0)) {
        print_message(
            fmt::format("warning: {}: there is no flat background to cut out", sprite.source()));
    }
}

bool names_a_scene(const std::string& file) {
    std::error_code missing;
    return std::filesystem::is_fifo(file, missing) || is_scene(file);
}

}  // namespace shatterbox
