#include "formats/shared_level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/scene_file.hpp"
#include "levels/level.hpp"
#include "levels/rehearsal.hpp"
#include "platform/error.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {
namespace {

constexpr double kMostJoints = 500;
constexpr double kLongestSide = 100;  ///< Metres, of the room or an object.
constexpr double kMostScripted = 50;
constexpr double kLastTick = 3600 * kTicksPerSecond;
constexpr double kDeepestStrike = 2;
constexpr auto kMostOfSettings = std::to_array<std::pair<Setting, double>>(
    {{Setting::Shards, 2500}, {Setting::MaxPieces, 3000}, {Setting::FragCount, 5000}});

class Limits {
public:
    explicit Limits(std::string file) : file_(std::move(file)) {}

    void at_most(double value, double most, std::string_view what) const {
        if (value > most) {
            refuse(fmt::format("{} is {}, and a shared level's limit is {}", what, value, most));
        }
    }
    void count(std::size_t value, double most, std::string_view what) const {
        at_most(static_cast<double>(value), most, what);
    }
    void settings(const Settings& given) const {
        for (const auto& [setting, most] : kMostOfSettings) {
            at_most(given.has(setting) && given[setting] != kUnset ? given[setting] : 0, most,
                    spec_of(setting).key);
        }
    }
    void action(const TimedAction& timed) const {
        at_most(timed.tick, kLastTick, "the tick of an action");
        if (!breaks(timed.action) && !is_one_of<ThrowAction, SetAction>(timed.action)) {
            refuse(
                "a shared level's actions may only shatter, crumble, slice, blast, throw and set");
        }
        if (const Settings* own = settings_of(timed.action)) {
            settings(*own);
        }
        if (const auto* strike = std::get_if<ShatterAction>(&timed.action)) {
            at_most(strike->depth, kDeepestStrike, "the depth of a strike");
        }
    }
    [[noreturn]] void refuse(std::string_view cause) const {
        throw Error(fmt::format("{}: {}", file_, cause));
    }

private:
    std::string file_;
};

}  // namespace

void check_shared_limits(const Scene& scene, const std::string& file) {
    const Limits limits(file);
    if (!scene.level) {
        limits.refuse("a shared level needs a goal, with something marked for it");
    }
    limits.count(scene.objects.size(), kMaxSharedObjects, "the number of objects");
    limits.count(scene.joints.size(), kMostJoints, "the number of joints");
    limits.count(scene.actions.size(), kMostScripted, "the number of actions");
    limits.count(scene.level->solution.size(), kMaxSharedMoves, "the length of the solution");
    limits.at_most(scene.ticks, kLastTick, "ticks");
    limits.at_most(std::max(scene.arena.x, scene.arena.y), kLongestSide, "the room's side");
    limits.count(std::max({scene.hint.size(), scene.level->title.size(), scene.level->clue.size()}),
                 kMaxSharedWords, "the length of the title, hint or clue");
    limits.settings(scene.settings);
    for (const SceneObject& object : scene.objects) {
        if (object.sprite->plays()) {
            limits.refuse(
                "a shared level cannot hold a video or an animation; use a still picture in place "
                "of " +
                std::filesystem::path(object.sprite->source()).filename().string());
        }
        limits.at_most(std::max(object.size().x, object.size().y), kLongestSide,
                       "an object's side");
        limits.count(std::max(object.name.size(), object.label.size()), kMaxSharedWords,
                     "the length of a name or label");
    }
    for (const auto* actions : {&scene.actions, &scene.level->solution}) {
        for (const TimedAction& timed : *actions) {
            limits.action(timed);
        }
    }
}

void admit_shared_level(Scene& scene, const std::string& file) {
    check_shared_limits(scene, file);
    scene.work_limits = kSharedUnattended;
    Simulation trial(scene, {}, scene.level->fixtures());
    trial.step();  // Only then do its bodies meet.
    if (const std::optional<std::string>& cause = trial.stage().halt_cause()) {
        Limits(file).refuse(*cause);
    }
    scene.work_limits = kSharedPlay;
}

void check_shared_text(std::string_view text, const std::string& file) {
    // The receiver's build plays a little differently, and must still be within the limits.
    constexpr double kShareOfLimits = 0.9;
    Scene received = unattended(parse_scene(text, file));
    for (const auto limit : {&WorkLimits::at_once, &WorkLimits::in_all, &WorkLimits::bytes}) {
        received.work_limits.*limit *= kShareOfLimits;
    }
    if (const std::optional<std::string> cause = rehearse(received).halt_cause) {
        Limits(file).refuse(*cause);
    }
}

Scene unattended(Scene scene) {
    if (scene.work_limits == kSharedPlay) {
        scene.work_limits = kSharedUnattended;
    }
    return scene;
}

}  // namespace shatterbox
