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
constexpr double kLetteredFrameSide = 7;  ///< Metres: the shorter one, for letters of a set height.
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

std::vector<TimedAction> strikes_of_shot(const Scene& scene, const Settings& settings) {
    const SceneObject& picture = first_to_break(scene);
    const Shot& shot = scene.shot;
    const bool builds_up = *shot.hits > 1;
    const bool is_in_turn = builds_up || !is_whole_blow(settings);
    const bool is_one_impact = *shot.pane || *shot.fill || scene.is_layered || is_in_turn ||
                               settings[Setting::Shards] != kAutomatic || picture.crack_map;
    std::vector<Pixel> points =
        builds_up ? hit_points(picture, {scene, settings}, static_cast<int>(*shot.hits), *shot.at)
                  : *shot.at;
    if (points.empty()) {
        points = strike_points(Object(picture, settings), settings, is_one_impact);
    }
    const int beat = is_in_turn ? beat_of(settings) : 0;
    std::vector<TimedAction> actions;
    for (const Pixel pixel : points) {
        ShatterAction strike{picture.placement()(centre_of(pixel)), static_cast<int>(*shot.depth)};
        if (builds_up) {
            const double power = std::ceil(1000.0 / static_cast<double>(points.size())) / 1000;
            strike.settings.set(Setting::Power, power);
        }
        if (is_one_impact) {
            strike.object = picture.name;  // So that it may be aimed between two letters.
        }
        actions.push_back({std::min(beat * static_cast<int>(actions.size()), kMaxTicks), strike});
    }
    return actions;
}

/// What is visible of the picture, without its rim and its thin parts, unless those are most of it.
RunMask body_of(const SceneObject& picture, const Settings& settings) {
    constexpr int kStepsInSide = 16;
    constexpr int kMostShrinkage = 5;
    RunMask body = visible_pixels(picture, settings);
    const std::int64_t least_area = area_of(body) / kMostShrinkage;
    const Pixel size = box_of(body).size();
    // No step is longer than the rim that is gone already, so none can cross a gap.
    for (int step = 1; step <= std::min(size.x, size.y) / kStepsInSide; step *= 2) {
        RunMask inner = body;
        for (const Pixel way : {Pixel(step, 0), Pixel(-step, 0), Pixel(0, step), Pixel(0, -step)}) {
            RunMask shifted = body;
            for (Run& run : shifted) {
                run = {run.y + way.y, run.x0 + way.x, run.x1 + way.x};
            }
            inner = cut(inner, shifted).covered;
        }
        if (area_of(inner) <= least_area) {
            break;
        }
        body = std::move(inner);
    }
    return body;
}

}  // namespace

Preset picture_defaults() {
    Preset preset;
    preset.shot.hold = 0.5;
    return preset;
}

Preset picture_defaults(const Sprite& picture) {
    Preset preset = picture_defaults();
    if (picture.plays()) {
        preset.shot.fit = Fit::Cover;
        preset.shot.background = Backdrop{Backdrop::Kind::Colour};
    }
    return preset;
}

std::vector<Pixel> hit_points(const SceneObject& picture, const Take& take, int hits,
                              std::vector<Pixel> points) {
    // As shares of what is framed, from its middle.
    constexpr std::array kSpots{Vec2(-0.22, -0.14), Vec2(0.24, 0.12), Vec2(-0.1, 0.27),
                                Vec2(0.3, -0.25)};
    constexpr double kNear = 0.12;
    const PixelBox box = framed_box(picture, take);
    if (points.empty()) {
        points.push_back((box.min + box.max) / 2);
    }
    const RunMask body = std::ssize(points) < hits ? body_of(picture, take.settings()) : RunMask();
    const std::ptrdiff_t given = std::ssize(points);
    for (std::size_t spot = 0; std::ssize(points) < hits; ++spot) {
        const std::size_t round = spot / kSpots.size();
        const Vec2 share = kSpots[spot % kSpots.size()] * std::pow(-0.65, round);
        const Pixel wanted = box.min + pixel_at((0.5 + share) * Vec2(box.size()));
        if (round == 0 && glm::length(Vec2(wanted - points.back()) / Vec2(box.size())) < kNear) {
            continue;  // The last hit has that spot.
        }
        points.insert(points.end() - given, contains(body, wanted) || body.empty()
                                                ? wanted
                                                : nearest_pixel(body, centre_of(wanted)));
    }
    return points;
}

const SceneObject& first_to_break(const Scene& scene) {
    const auto found = std::ranges::find(scene.objects, LayerRole::Breaks, &SceneObject::role);
    return found != scene.objects.end() ? *found : scene.objects.front();
}

Action break_of(const SceneObject& object, const Shot& shot) {
    if (*shot.effect == Effect::Crumble) {
        return CrumbleAction{.object = object.name};
    }
    return ShatterAction{object.placement()(centre_of(object.sprite->size() / 2)),
                         static_cast<int>(*shot.depth),
                         {},
                         object.name};
}

std::optional<std::string> target_of(const Action& action) {
    if (const auto* strike = std::get_if<ShatterAction>(&action)) {
        return strike->object;
    }
    const auto* crumble = std::get_if<CrumbleAction>(&action);
    return crumble != nullptr ? crumble->object : std::nullopt;
}

void aim_at(Action& action, const std::string& object) {
    if (auto* strike = std::get_if<ShatterAction>(&action)) {
        strike->object = object;
    } else if (auto* crumble = std::get_if<CrumbleAction>(&action)) {
        crumble->object = object;
    }
}

Vec2* point_of(Action& action) {
    if (auto* strike = std::get_if<ShatterAction>(&action)) {
        return &strike->point;
    }
    auto* crumble = std::get_if<CrumbleAction>(&action);
    return crumble != nullptr && crumble->point ? &*crumble->point : nullptr;
}

bool needs_walls(const Shot& shot) {
    return *shot.floor || shot.background->kind == Backdrop::Kind::Room;
}

void hide_wires(Shot& shot) {
    Without without = *shot.without;
    without.look.supports = false;
    shot.without = without;
}

void stage_picture(Scene& scene, const Settings& flags) {
    SceneObject& picture = scene.objects.front();
    const Affine before = picture.placement();
    const Settings settings = flags.over(scene.settings.over({}));
    const PixelBox box = visible_box(picture, settings);
    picture.height = picture.sprite->size().y *
                     std::min(kDefaultFit.x / box.size().x, kDefaultFit.y / box.size().y);
    const Vec2 frame(frame_size(scene));
    const Vec2 room = Vec2(box.size()) * picture.metres_per_pixel() / kPictureShare;
    scene.arena = frame * std::max({room.x / frame.x, room.y / frame.y, kMinArenaHeight / frame.y});
    if (const std::optional<TextMetrics>& text = picture.sprite->extraction().text;
        text && *scene.shot.text_height > 0) {
        // Every text of that height then bursts alike, however long it is.
        scene.arena = frame * kLetteredFrameSide / std::min(frame.x, frame.y);
        picture.height =
            picture.sprite->size().y * *scene.shot.text_height * scene.arena.y / text->cap_height;
    }
    scene.has_walls = needs_walls(scene.shot);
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
    const SceneObject& picture = first_to_break(scene);
    const Shot& shot = scene.shot;
    std::vector<TimedAction> actions;
    if (*shot.effect == Effect::Crumble) {
        CrumbleAction crumble{.object = picture.name};
        if (!shot.at->empty()) {
            crumble.point = picture.placement()(centre_of(shot.at->front()));
        }
        actions.push_back({0, crumble});
    } else {
        actions = strikes_of_shot(scene, flags.over(scene.settings.over({})));
    }
    for (const SceneObject& layer : scene.objects) {
        if (scene.is_layered && layer.role == LayerRole::Breaks && &layer != &picture) {
            actions.push_back({actions.back().tick, break_of(layer, shot)});
        }
    }
    return actions;
}

Scene scene_of_picture(std::shared_ptr<const Sprite> sprite, const Preset& preset,
                       std::shared_ptr<const Sprite> crack_map, const Settings& flags) {
    Scene scene;
    scene.use(preset);
    hide_wires(scene.shot);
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
