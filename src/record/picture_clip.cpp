#include "record/picture_clip.hpp"

#include <algorithm>
#include <functional>

#include "fracture/flood_fill.hpp"
#include "play/blows.hpp"
#include "record/build_up.hpp"
#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "sim/object.hpp"

namespace shatterbox {
namespace {

/// Of the arena: the most that the visible picture fills.
constexpr Vec2 kPictureShare{0.78, 0.62};
/// Of the arena's height: where its middle hangs, above a floor.
constexpr double kHangingHeight = 0.54;
constexpr double kTumblingHeight = 0.49;  ///< The view is then lower, to show the floor.
constexpr double kMinArenaHeight = 4.5;   ///< Metres, so that there is room to fall.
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

Preset picture_defaults() {
    Preset preset;
    preset.shot.hold = 0.5;
    return preset;
}

Vec2* point_of(Action& action) {
    if (auto* strike = std::get_if<ShatterAction>(&action)) {
        return &strike->point;
    }
    auto* crumble = std::get_if<CrumbleAction>(&action);
    return crumble != nullptr && crumble->point ? &*crumble->point : nullptr;
}

void stage_picture(Scene& scene, const Settings& flags) {
    SceneObject& picture = scene.objects.front();
    const Affine before = picture.placement();
    const Settings settings = flags.over(scene.settings.over({}));
    const PixelBox box = visible_box(picture, settings);
    picture.height = picture.sprite->size().y *
                     std::min(kDefaultFit.x / box.size().x, kDefaultFit.y / box.size().y);
    const Vec2 frame(frame_size(scene.shot, picture.sprite->size()));
    const Vec2 room = Vec2(box.size()) * picture.metres_per_pixel() / kPictureShare;
    scene.arena = frame * std::max({room.x / frame.x, room.y / frame.y, kMinArenaHeight / frame.y});
    scene.has_walls = *scene.shot.floor || scene.shot.background->kind == Backdrop::Kind::Room;
    const double height = tumbling_share(settings) > 0 ? kTumblingHeight : kHangingHeight;
    const Vec2 middle = scene.arena * Vec2(0.5, scene.has_walls ? height : 0.5);
    picture.centre = Vec2(0);
    picture.centre = middle - picture.placement()(Vec2(box.min + box.max) / 2.0);
    for (TimedAction& timed : scene.actions) {
        if (Vec2* point = point_of(timed.action)) {
            *point = picture.placement()(centre_of(pixel_at(before.unapply(*point))));
        }
    }
}

std::vector<TimedAction> script_of_shot(const Scene& scene, const Settings& flags) {
    const SceneObject& picture = scene.objects.front();
    const Settings settings = flags.over(scene.settings.over({}));
    const Shot& shot = scene.shot;
    if (*shot.effect == Effect::Crumble) {
        CrumbleAction crumble{.object = picture.name};
        if (!shot.at->empty()) {
            crumble.point = picture.placement()(centre_of(shot.at->front()));
        }
        return {{0, crumble}};
    }
    const bool is_one_impact = *shot.pane || settings[Setting::Shards] != kAutomatic ||
                               picture.crack_map || !is_whole_blow(settings);
    const int beat = is_whole_blow(settings) ? 0 : beat_of(settings);
    std::vector<TimedAction> actions;
    for (const Pixel pixel : shot.at->empty()
                                 ? strike_points(Object(picture, settings), settings, is_one_impact)
                                 : *shot.at) {
        ShatterAction strike{picture.placement()(centre_of(pixel)), static_cast<int>(*shot.depth)};
        if (is_one_impact) {
            strike.object = picture.name;  // So that it may be aimed between two letters.
        }
        actions.push_back({std::min(beat * static_cast<int>(actions.size()), kMaxTicks), strike});
    }
    return actions;
}

Scene scene_of_picture(std::shared_ptr<const Sprite> sprite, const Preset& preset,
                       std::shared_ptr<const Sprite> crack_map, const Settings& flags) {
    Scene scene;
    scene.use(preset);
    Without without = *scene.shot.without;
    without.look.supports = false;
    scene.shot.without = without;
    SceneObject picture;
    picture.name = scene.name_for(*sprite);
    picture.sprite = std::move(sprite);
    picture.crack_map = std::move(crack_map);
    picture.pinned = true;
    scene.objects.push_back(std::move(picture));
    stage_picture(scene, flags);
    scene.actions = script_of_shot(scene, flags);
    return scene;
}

}  // namespace shatterbox
