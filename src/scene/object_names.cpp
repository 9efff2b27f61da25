#include "scene/object_names.hpp"

#include <algorithm>

namespace shatterbox {

ObjectNames::ObjectNames(const std::vector<SceneObject>& objects) {
    for (const SceneObject& object : objects) {
        add(object.name);
    }
}

std::vector<std::string_view> ObjectNames::all() const {
    std::vector<std::string_view> names;
    names.reserve(names_.size());
    for (const auto& entry : names_) {
        names.emplace_back(entry.first);
    }
    std::ranges::sort(names);
    return names;
}

std::optional<int> ObjectNames::find(const std::string& name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? std::optional(found->second) : std::nullopt;
}

void ObjectNames::remove(const std::string& name) {
    names_.erase(name);
    last_number_.clear();
}

std::string ObjectNames::add_default(const Sprite& sprite) {
    const std::string stem = stem_of(sprite);
    int& number = last_number_[stem];
    while (!add(numbered_name(stem, ++number))) {
    }
    return numbered_name(stem, number);
}

std::optional<std::string> ObjectNames::add_newcomers(const Action& action) {
    if (const auto* placed = std::get_if<PlaceAction>(&action)) {
        const SceneObject& object = placed->object;
        return !object.name.empty() && add(object.name) ? object.name : add_default(*object.sprite);
    }
    if (const auto* thrown = std::get_if<ThrowAction>(&action)) {
        add_default(*thrown->ball);
    } else if (const auto* reset = std::get_if<ResetAction>(&action);
               reset != nullptr && reset->objects) {
        for (const SceneObject& object : *reset->objects) {
            add(object.name);
        }
    }
    return std::nullopt;
}

}  // namespace shatterbox
