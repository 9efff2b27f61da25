#include "play/daily_room.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/sprite_file.hpp"
#include "play/campaign.hpp"
#include "play/draft_rules.hpp"
#include "play/layout.hpp"
#include "play/palette.hpp"
#include "scene/room.hpp"

namespace shatterbox {
namespace {

constexpr int kBays = 4;
constexpr double kBayWidth = 4;  ///< Metres, as are the next.
constexpr double kShelfThickness = 0.2;
constexpr double kHookHeight = 8.7;
constexpr double kWareSpacing = 1.05;
constexpr std::array<std::pair<std::string_view, double>, 6> kWares{{{"vase", 1.2},
                                                                     {"bottle", 1.35},
                                                                     {"goblet", 1.1},
                                                                     {"lantern", 1.15},
                                                                     {"cup", 0.62},
                                                                     {"teapot", 0.66}}};

class Furnisher {
public:
    Furnisher(Scene& scene, std::uint64_t seed) : scene_(&scene), random_(seed) {}

    /// Each has a row on the floor, a row on a shelf, a keg or two, and something on a rope.
    void furnish_bay(double middle) {
        add_row(middle + random_.between(-0.3, 0.3), 0, random_.below(3));
        const Vec2 shelf(middle + random_.between(-0.35, 0.35), random_.between(2.1, 3.3));
        add("girder", shelf - Vec2(0, kShelfThickness), kShelfThickness).pinned = true;
        add_row(shelf.x, shelf.y, random_.below(5));
        const double x = shelf.x + (random_.below(3) - 1) * kWareSpacing;
        const int load = random_.below(3);
        hang(std::array{"weight", "keg", "candelabra"}.at(load), {x, random_.between(6.5, 7.1)},
             std::array{1.1, 0.9, 1.1}.at(load));
    }

private:
    /// `foot` is the middle of its base.
    SceneObject& add(std::string_view name, Vec2 foot, double height) {
        std::shared_ptr<const Sprite>& sprite = sprites_[name];
        sprite = sprite ? sprite : load_sprite(fmt::format("{}{}", kBuiltinPrefix, name));
        SceneObject object;
        object.name = scene_->name_for(*sprite);
        object.sprite = sprite;
        object.centre = foot + Vec2(0, height / 2);
        object.height = height;
        object.material =
            material_named(palette_entry(name).value_or(PaletteEntry{name, "none"}).material);
        return scene_->objects.emplace_back(std::move(object));
    }

    void add_row(double middle, double y, int keg) {
        for (int place = 0; place < 3; ++place) {
            const auto [name, height] = place == keg
                                            ? std::pair<std::string_view, double>("keg", 1.1)
                                            : kWares.at(random_.below(kWares.size()));
            add(name, {middle + (place - 1) * kWareSpacing, y}, height);
        }
    }

    void hang(std::string_view name, Vec2 foot, double height) {
        const std::string object = add(name, foot, height).name;
        scene_->joints.push_back({.objects = {object, ""},
                                  .points = {foot + Vec2(0, 0.9 * height), {foot.x, kHookHeight}}});
    }

    Scene* scene_;
    Random random_;
    std::map<std::string_view, std::shared_ptr<const Sprite>> sprites_;
};

/// The score of one chain of so many.
double score_of_chain(int links) {
    return 5.0 * links * (links + 1);
}

}  // namespace

Scene daily_room(int day, int number) {
    Scene scene = for_play({});
    scene.settings.set(Setting::Stress, 0);  // Its rooms and its scores go by the rule of speed.
    const std::vector<std::string_view> rooms = room_names();
    scene.settings.set(
        Setting::Room,
        static_cast<double>(
            std::ranges::find(rooms, kChapters.at((number - 1) % kChapters.size()).room) -
            rooms.begin()));
    scene.settings.set(Setting::Chips, 8);
    Furnisher furnisher(scene, hash_combine(day, number));
    for (int bay = 0; bay < kBays; ++bay) {
        furnisher.furnish_bay((bay + 0.5) * kBayWidth);
    }
    scene = as_draft(std::move(scene));
    Level level = *scene.level;
    level.title = fmt::format("Room {}", number);
    level.uses = {{"shatter", 1}, {number % 2 == 1 ? "slice" : "throw", 1}};
    level.par = total_of(level.uses);
    level.goal = goal_of_kind(goal_named("chain"), level.goal, scene.arena);
    const auto all = static_cast<int>(level.goal.objects.size());
    const int links = std::min(all, 6 + 2 * number);
    level.goal.pass = score_of_chain(links);
    level.goal.gold = score_of_chain((links + all + 1) / 2);
    scene.level = std::make_shared<const Level>(std::move(level));
    scene.hint =
        "Keep things breaking, no more than a second and a half apart. Fall short in one room, and "
        "the run is over.";
    return scene;
}

}  // namespace shatterbox
