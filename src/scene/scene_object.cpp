#include "scene/scene_object.hpp"

#include <algorithm>
#include <filesystem>

#include "scene/material.hpp"

namespace shatterbox {

std::shared_ptr<const Sprite> SceneObject::picture(const Settings& settings,
                                                   WorkMeter meter) const {
    const bool wanted = cutout.value_or(settings[Setting::Cutout] != 0 && sprite->has_file());
    const std::shared_ptr<const Sprite> cut =
        wanted && !sprite->is_placeholder()
            ? sprite->without_background(settings[Setting::CutHoles] != 0, meter)
            : nullptr;
    return cut ? cut : sprite;
}

int SceneObject::material_with(const Settings& settings) const {
    return material.value_or(sprite->is_clear() && !settings.has(Setting::Material)
                                 ? material_named("glass")
                                 : settings.whole(Setting::Material));
}

double height_to_fit(const Sprite& sprite, Vec2 size) {
    return std::min(size.y, size.x * sprite.size().y / sprite.size().x);
}

std::string stem_of(const std::string& source, bool is_text) {
    if (is_text) {
        return "text";
    }
    return source.starts_with(kBuiltinPrefix)
               ? source.substr(0, source.find(':', kBuiltinPrefix.size()))
                     .substr(kBuiltinPrefix.size())
               : std::filesystem::path(source).stem().string();
}

std::string stem_of(const Sprite& sprite) {
    return stem_of(sprite.source(), sprite.is_text());
}

std::string numbered_name(const std::string& stem, int number) {
    return number > 1 ? stem + "-" + std::to_string(number) : stem;
}

std::string default_name(const Sprite& sprite,
                         const std::function<bool(const std::string&)>& taken) {
    const std::string stem = stem_of(sprite);
    int number = 1;
    while (taken(numbered_name(stem, number))) {
        ++number;
    }
    return numbered_name(stem, number);
}

}  // namespace shatterbox
