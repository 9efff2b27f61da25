#include "record/played_scene.hpp"

#include <algorithm>

#include "formats/drawn_shape.hpp"
#include "formats/sprite_file.hpp"
#include "record/build_up.hpp"
#include "record/clip_format.hpp"
#include "record/fill.hpp"
#include "record/framing.hpp"
#include "record/picture_clip.hpp"

namespace shatterbox {
namespace {

// The longest sides, in pixels.
constexpr double kLargestPane = 2048;
constexpr double kRoughSheet = 64;

/// Of the frame's size: how far the pane goes beyond each side, to keep its rim out of sight.
constexpr double kPaneOverhang = 0.01;

bool has_roles(const Scene& scene) {
    return !scene.is_replay && !scene.level;
}

bool can_have_sheet(const Scene& scene) {
    return has_roles(scene) && scene.joints.empty() && !scene.objects.empty() &&
           (scene.is_layered ||
            (scene.objects.size() == 1 && !scene.objects.front().sprite->is_clear()));
}

/// A sheet that stood in the floor or the walls would wedge its shards there.
Bounds place_of_sheet(const Scene& scene, const View& view, double overhang) {
    const Bounds seen = view.bounds();
    const Bounds full{seen.min - overhang * seen.size(), seen.max + overhang * seen.size()};
    const Bounds within{glm::max(full.min, 0.0), {std::min(full.max.x, scene.arena.x), full.max.y}};
    return scene.has_walls && within.size().x > 0 && within.size().y > 0 ? within : full;
}

SceneObject sheet_of(const Take& take, SheetDetail detail) {
    const Scene& scene = take.scene;
    const bool is_pane = has_pane(take);
    const View view = Framing(take, frame_size(scene)).view();
    const Bounds place = place_of_sheet(scene, view, is_pane ? kPaneOverhang : 0);
    const Vec2 size = place.size();
    const double largest = is_pane ? kLargestPane : kLargestClip.x;
    const double longest_side = detail == SheetDetail::Rough ? kRoughSheet : largest;
    const double scale = std::min(view.pixels_per_metre, longest_side / std::max(size.x, size.y));
    const Pixel pixels = glm::max(Pixel(glm::round(size * scale)), DrawnShape::kShortestSide);
    const SceneObject& picture = first_to_break(scene);
    SceneObject sheet;
    sheet.name = picture.name;
    sheet.centre = place.centre();
    sheet.height = size.y;
    sheet.pinned = true;
    sheet.crack_map = picture.crack_map;
    if (is_pane) {
        sheet.sprite = load_sprite(sheet_source(pixels));
        return sheet;
    }
    sheet.material = picture.material;
    sheet.cutout = false;
    sheet.sprite = std::make_shared<const Sprite>(
        "fill", detail == SheetDetail::Rough
                    ? Image(pixels, {0, 0, 0, 255})
                    : draw_fill(take, {Vec2(pixels), place.centre(), scale}));
    return sheet;
}

}  // namespace

bool has_pane(const Take& take) {
    return *take.scene.shot.pane && can_have_sheet(take.scene);
}

bool has_fill(const Take& take) {
    return *take.scene.shot.fill && !*take.scene.shot.pane && can_have_sheet(take.scene);
}

Scene scene_as_played(const Take& take, SheetDetail detail) {
    Scene scene = take.scene;
    if (has_pane(take) || has_fill(take)) {
        scene.objects = {sheet_of(take, detail)};
        std::erase_if(scene.actions, [&](const TimedAction& timed) {
            const std::optional<std::string> name = target_of(timed.action);
            return name && name != scene.objects.front().name;
        });
    } else if (has_roles(scene)) {
        std::erase_if(scene.objects,
                      [](const SceneObject& object) { return object.role != LayerRole::Breaks; });
    }
    return scene;
}

std::vector<Backing> backings_of(const Take& take) {
    const Scene& scene = take.scene;
    const bool is_behind_pane = has_pane(take);
    std::vector<Backing> backings;
    bool is_over_a_break = false;
    for (const SceneObject& object :
         has_roles(scene) ? scene.objects : std::span<const SceneObject>()) {
        if (object.role == LayerRole::Breaks && !is_behind_pane) {
            is_over_a_break = true;
        } else if (object.role == LayerRole::Revealed) {
            const int first = scene.actions.empty() ? 0 : scene.actions.front().tick;
            backings.push_back({object.picture(take.settings()), object.placement(), false,
                                burst_tick(scene, take.flags).value_or(first)});
        } else if (!has_fill(take)) {
            backings.push_back(
                {object.picture(take.settings()), object.placement(), is_over_a_break});
        }
    }
    return backings;
}

bool covers_frame(const Take& take) {
    if (has_fill(take) || has_pane(take)) {
        return has_fill(take);
    }
    const View view = Framing(take, frame_size(take.scene)).view();
    return std::ranges::any_of(take.scene.objects, [&](const SceneObject& object) {
        return object.role == LayerRole::Breaks &&
               hides(object, take.settings(), view.bounds().grown(-1 / view.pixels_per_metre));
    });
}

}  // namespace shatterbox
