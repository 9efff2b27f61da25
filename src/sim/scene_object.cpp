#include "sim/scene_object.hpp"

#include <algorithm>
#include <filesystem>

namespace shatterbox {

double height_to_fit(const Sprite& sprite, Vec2 size) {
    return std::min(size.y, size.x * sprite.size().y / sprite.size().x);
}

std::string default_name(const Sprite& sprite,
                         const std::function<bool(const std::string&)>& taken) {
    const std::string& source = sprite.source();
    const std::string stem = source.starts_with(kBuiltinPrefix)
                                 ? source.substr(kBuiltinPrefix.size())
                                 : std::filesystem::path(source).stem().string();
    std::string name = stem;
    for (int number = 2; taken(name); ++number) {
        name = stem + "-" + std::to_string(number);
    }
    return name;
}

}  // namespace shatterbox
