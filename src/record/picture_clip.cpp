#include "record/picture_clip.hpp"

#include <algorithm>
#include <functional>

#include "fracture/flood_fill.hpp"
#include "sim/object.hpp"

namespace shatterbox {
namespace {

/// Of the arena: the most that the visible picture fills.
constexpr Vec2 kPictureShare{0.78, 0.62};
/// Of the arena's height: where its middle hangs, above a floor.
constexpr double kHangingHeight = 0.54;
constexpr double kMinArenaHeight = 4.5;  ///< Metres, so that there is room to fall.
constexpr std::size_t kMaxIslands = 64;
/// An island with fewer pixels than this many smallest shards is a dot, and is left whole.
constexpr double kMinIslandInShards = 8;

std::vector<Pixel> strike_points(const Object& object, const Settings& settings,
                                 bool one_reaches_all) {
    const RunMask& solid = object.whole()->solid;
    const Pixel first = nearest_pixel(solid, Vec2(object.sprite().size()) / 2.0);
    if (one_reaches_all) {
        return {first};
    }
    const Regions regions = flood_fill(solid);
    std::vector<RunMask> islands = separate(regions.map, regions.count());
    const double least_area = kMinIslandInShards * object.resolve(settings)[Setting::MinArea];
    std::erase_if(islands, [&](const RunMask& island) {
        return contains(island, first) || static_cast<double>(area_of(island)) < least_area;
    });
    std::ranges::stable_sort(islands, std::greater(), area_of);
    islands.resize(std::min(islands.size(), kMaxIslands));
    std::vector<Pixel> points{first};
    for (const RunMask& island : islands) {
        points.push_back(nearest_pixel(island, moments_of(island).centroid));
    }
    return points;
}

}  // namespace

Scene scene_of_clip(const std::shared_ptr<const Sprite>& sprite, Vec2 frame,
                    const PictureClip& clip, const Settings& settings) {
    Scene scene;
    SceneObject picture;
    picture.name = scene.name_for(*sprite);
    picture.sprite = sprite;
    picture.height = height_to_fit(*sprite);
    picture.pinned = true;

    // Wide transparent margins are left out of the framing.
    const std::shared_ptr<const Sprite> shown = picture.picture(settings);
    const PixelBox box = box_of(shown->pixels_with_alpha(shown->usable_alpha_threshold(8), 256));
    picture.height *= std::min(kDefaultFit.x / box.size().x, kDefaultFit.y / box.size().y) /
                      picture.metres_per_pixel();
    const Vec2 room = Vec2(box.size()) * picture.metres_per_pixel() / kPictureShare;
    scene.arena = frame * std::max({room.x / frame.x, room.y / frame.y, kMinArenaHeight / frame.y});
    scene.has_walls = clip.has_floor;
    const Vec2 middle = scene.arena * Vec2(0.5, clip.has_floor ? kHangingHeight : 0.5);
    picture.centre = middle - picture.placement()(Vec2(box.min + box.max) / 2.0);
    scene.objects.push_back(picture);

    const bool is_one_impact = !clip.crumble && settings[Setting::Shards] != kAutomatic;
    const std::vector<Pixel> points =
        clip.points.empty() ? strike_points(Object(picture, settings), settings, is_one_impact)
                            : clip.points;
    for (const Pixel pixel : points) {
        const Vec2 point = picture.placement()(centre_of(pixel));
        ShatterAction strike{point, clip.depth};
        if (is_one_impact) {
            strike.object = picture.name;  // So that it may be aimed between two letters.
        }
        scene.actions.push_back({clip.hold_ticks, clip.crumble
                                                      ? Action(CrumbleAction{point, picture.name})
                                                      : Action(strike)});
    }
    return scene;
}

}  // namespace shatterbox
