#include "scene/scene_contents.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace shatterbox {

Scene with_pictures_swapped(Scene scene, const PictureSwap& swap) {
    std::map<std::shared_ptr<const Sprite>, std::shared_ptr<const Sprite>> swapped;
    const auto swap_once = [&](std::shared_ptr<const Sprite>& picture) {
        if (picture) {
            std::shared_ptr<const Sprite>& other = swapped[picture];
            picture = other = other ? other : swap(picture);
        }
    };
    for_each_object(scene, [&](SceneObject& object) {
        swap_once(object.sprite);
        swap_once(object.crack_map);
    });
    if (Backdrop backdrop = *scene.shot.background; backdrop.picture) {
        swap_once(backdrop.picture);
        backdrop.file = backdrop.picture->source();
        scene.shot.background = backdrop;
    }
    return scene;
}

std::vector<std::shared_ptr<const Sprite>> pictures_of(const Scene& scene) {
    std::vector<std::shared_ptr<const Sprite>> pictures;
    std::unordered_set<const Sprite*> seen{nullptr};
    const auto note = [&](const std::shared_ptr<const Sprite>& picture) {
        if (seen.insert(picture.get()).second) {
            pictures.push_back(picture);
        }
    };
    for_each_object(scene, [&](const SceneObject& object) {
        note(object.sprite);
        note(object.crack_map);
    });
    note(scene.shot.background->picture);
    return pictures;
}

std::vector<std::shared_ptr<const Sprite>> missing_pictures(const Scene& scene) {
    std::vector<std::shared_ptr<const Sprite>> missing = pictures_of(scene);
    std::erase_if(missing, [](const auto& picture) { return !picture->is_placeholder(); });
    return missing;
}

}  // namespace shatterbox
