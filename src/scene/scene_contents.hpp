#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "scene/scene.hpp"

namespace shatterbox {

/// Calls `visit` with each object that the action brings onto the stage, other than a thrown ball.
template <class SomeAction, class Visit>
void for_each_object_of(SomeAction& action, Visit visit) {
    if (auto* placed = std::get_if<PlaceAction>(&action)) {
        visit(placed->object);
    } else if (auto* reset = std::get_if<ResetAction>(&action); reset && reset->objects) {
        std::ranges::for_each(*reset->objects, visit);
    }
}

/// Calls `visit` with each object of the scene: first its own, and then those of its script.
template <class SomeScene, class Visit>
void for_each_object(SomeScene& scene, Visit visit) {
    std::ranges::for_each(scene.objects, visit);
    for (auto& timed : scene.actions) {
        for_each_object_of(timed.action, visit);
    }
}

using PictureSwap =
    std::function<std::shared_ptr<const Sprite>(const std::shared_ptr<const Sprite>&)>;

/// Puts what `swap` gives in place of each picture, crack map and background. It is called once for
/// a picture, however often the scene uses that.
Scene with_pictures_swapped(Scene scene, const PictureSwap& swap);

/// Gives each picture, crack map and background once.
std::vector<std::shared_ptr<const Sprite>> pictures_of(const Scene& scene);

/// Gives each placeholder that stands for a picture which could not be loaded, once.
std::vector<std::shared_ptr<const Sprite>> missing_pictures(const Scene& scene);

}  // namespace shatterbox
