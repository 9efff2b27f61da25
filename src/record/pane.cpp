#include "record/pane.hpp"

#include <algorithm>

#include "formats/drawn_shape.hpp"
#include "formats/sprite_file.hpp"
#include "record/clip_format.hpp"
#include "record/framing.hpp"

namespace shatterbox {
namespace {

/// Of the frame's size: how far the pane goes beyond each side, to keep its rim out of sight.
constexpr double kPaneOverhang = 0.01;

/// A pane that stood in the floor or the walls would wedge its shards there.
Bounds place_of_pane(const Scene& scene, const View& view) {
    const Bounds seen = view.bounds();
    const Bounds full{seen.min - kPaneOverhang * seen.size(),
                      seen.max + kPaneOverhang * seen.size()};
    const Bounds within{glm::max(full.min, 0.0), {std::min(full.max.x, scene.arena.x), full.max.y}};
    return scene.has_walls && within.size().x > 0 && within.size().y > 0 ? within : full;
}

}  // namespace

bool has_pane(const Take& take) {
    const Scene& scene = take.scene;
    return *scene.shot.pane && scene.objects.size() == 1 && scene.joints.empty() &&
           !scene.objects.front().sprite->is_clear() && !scene.is_replay && !scene.level;
}

Scene scene_as_played(const Take& take, int longest_side) {
    Scene scene = take.scene;
    if (!has_pane(take)) {
        return scene;
    }
    const SceneObject& picture = take.scene.objects.front();
    const View view = Framing(take, frame_size(scene.shot, picture.sprite->size())).view();
    const Bounds place = place_of_pane(scene, view);
    const Vec2 size = place.size();
    const double scale = std::min(view.pixels_per_metre, longest_side / std::max(size.x, size.y));
    const Pixel pixels = glm::max(Pixel(glm::round(size * scale)), DrawnShape::kShortestSide);
    SceneObject& pane = scene.objects.front() = {};
    pane.name = picture.name;
    pane.sprite = load_sprite(sheet_source(pixels));
    pane.centre = place.centre();
    pane.height = size.y;
    pane.pinned = true;
    pane.crack_map = picture.crack_map;
    return scene;
}

std::optional<Backing> picture_behind_pane(const Take& take) {
    if (!has_pane(take)) {
        return std::nullopt;
    }
    const SceneObject& picture = take.scene.objects.front();
    return Backing{picture.picture(take.settings()), picture.centre, picture.height};
}

}  // namespace shatterbox
