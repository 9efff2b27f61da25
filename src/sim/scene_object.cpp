#include "sim/scene_object.hpp"

#include <algorithm>
#include <filesystem>

namespace shatterbox {

double height_to_fit(const Sprite& sprite, Vec2 size) {
    return std::min(size.y, size.x * sprite.size().y / sprite.size().x);
}

std::string stem_of(const Sprite& sprite) {
    const std::string& source = sprite.source();
    return source.starts_with(kBuiltinPrefix) ? source.substr(kBuiltinPrefix.size())
                                              : std::filesystem::path(source).stem().string();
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
