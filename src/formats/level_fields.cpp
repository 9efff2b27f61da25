#include "formats/level_fields.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include "formats/scene_fields.hpp"
#include "platform/names.hpp"
#include "scene/material.hpp"

namespace shatterbox {
namespace {

constexpr Range kBoxSide{kLeastBoxSide, 1000};

std::vector<std::string> read_objects(JsonReader& json, std::string_view key, const Scene& scene) {
    std::vector<std::string> names;
    for (const std::size_t index : json.choices(key, names_in(scene.objects))) {
        names.push_back(scene.objects[index].name);
    }
    return names;
}

std::vector<std::string> breakable_objects(const Scene& scene,
                                           const std::vector<std::string>& except) {
    std::vector<std::string> names;
    for (const SceneObject& object : scene.objects) {
        if (material_at(object.material_with(scene.settings)).breakable &&
            std::ranges::count(except, object.name) == 0) {
            names.push_back(object.name);
        }
    }
    return names;
}

Bounds read_box(JsonReader json) {
    const auto needed = [&](std::string_view key, Range range) {
        return json.required(key, json.number(key, range));
    };
    const Vec2 corner{needed("x", kCoordinate), needed("y", kCoordinate)};
    const Vec2 size{needed("width", kBoxSide), needed("height", kBoxSide)};
    json.finish();
    return {corner, corner + size};
}

Json box_to_json(const Bounds& box) {
    // Rounded to a nanometre, so that the subtraction gives back the size that was read.
    const Vec2 size = glm::round(box.size() * 1e9) / 1e9;
    return {{"x", box.min.x}, {"y", box.min.y}, {"width", size.x}, {"height", size.y}};
}

Goal read_goal(JsonReader& json, const Scene& scene, bool is_draft) {
    Goal goal;
    goal.kind = &goal_kinds()[json.required("kind", json.choice("kind", names_in(goal_kinds())))];
    goal.keep = read_objects(json, "keep", scene);
    goal.objects = read_objects(json, "objects", scene);
    if (goal.objects.empty() && !is_draft) {
        goal.objects = breakable_objects(scene, goal.keep);
        if (goal.objects.empty()) {
            json.fail("objects",
                      "is missing, and the scene has nothing breakable to stand in for it");
        }
    }
    std::ranges::sort(goal.objects);
    std::ranges::sort(goal.keep);
    if (goal.kind->breaks_its_objects &&
        std::ranges::find_first_of(goal.keep, goal.objects) != goal.keep.end()) {
        json.fail("keep", "names an object that the goal asks to break");
    }
    const GoalKind::Threshold& threshold = goal.kind->threshold;
    const std::optional<double> pass = json.number(threshold.key, threshold.range);
    goal.pass = json.required(threshold.key, pass ? pass : threshold.initial);
    goal.gold = json.number("gold", {std::min(goal.pass, threshold.best),
                                     std::max(goal.pass, threshold.best)})
                    .value_or(threshold.usual_gold(goal.pass));
    if (const std::string_view key = goal.kind->box_key; !key.empty()) {
        goal.box = read_box(json.required(key, json.object(key)));
    }
    if (const std::optional<GoalKind::Count>& count = goal.kind->count) {
        goal.count = json.whole(count->key, count->range).value_or(count->initial);
    }
    json.finish();
    return goal;
}

ToolUses read_uses(JsonReader& top) {
    std::optional<JsonReader> json = top.object("tools");
    if (!json) {
        return {{"shatter", 3}};
    }
    ToolUses uses;
    for (const MoveKind& kind : move_kinds()) {
        if (const int count = json->whole(kind.name, kUses).value_or(0); count > 0) {
            uses[kind.name] = count;
        }
    }
    json->finish();
    if (uses.empty()) {
        top.fail("tools", fmt::format("must give a use of one of {}",
                                      fmt::join(names_in(move_kinds()), ", ")));
    }
    return uses;
}

}  // namespace

std::shared_ptr<Level> read_level(JsonReader& top, const Scene& scene, bool is_draft,
                                  const ActionReader& read_actions) {
    std::optional<JsonReader> goal = top.object("goal");
    if (!goal) {
        for (const std::string_view key : kLevelKeys) {
            if (top.has(key)) {
                top.fail(key, "is for a level, and this scene has no goal");
            }
        }
        return nullptr;
    }
    auto level = std::make_shared<Level>();
    level->goal = read_goal(*goal, scene, is_draft);
    level->title = top.text("title").value_or("");
    level->clue = top.text("clue").value_or("");
    level->uses = read_uses(top);
    const int all_uses = total_of(level->uses);
    level->par = top.whole("par", {0, 1.0 * all_uses}).value_or((all_uses + 1) / 2);
    std::vector<std::string_view> keys;
    std::ranges::transform(setting_specs(), std::back_inserter(keys), &SettingSpec::key);
    for (const std::size_t index : top.choices("sliders", keys)) {
        level->sliders.push_back(setting_specs()[index].id);
    }
    if (std::optional<JsonReader> zone = top.object("zone")) {
        level->zone = read_box(*std::move(zone));
    }
    level->solution = read_actions(top.list("solution").value_or(std::vector<JsonReader>()));
    for (TimedAction& move : level->solution) {
        move.by_player = true;
    }
    return level;
}

void write_level(const Level& level, Json& top) {
    const Goal& goal = level.goal;
    top["title"] = level.title;
    if (!level.clue.empty()) {
        top["clue"] = level.clue;
    }
    top["goal"] = {{"kind", goal.kind->name},
                   {"objects", goal.objects},
                   {"keep", goal.keep},
                   {goal.kind->threshold.key, goal.pass},
                   {"gold", goal.gold}};
    if (!goal.kind->box_key.empty()) {
        top["goal"][std::string(goal.kind->box_key)] = box_to_json(goal.box);
    }
    if (const std::optional<GoalKind::Count>& count = goal.kind->count) {
        top["goal"][std::string(count->key)] = goal.count;
    }
    for (const auto& [kind, count] : level.uses) {
        top["tools"][std::string(kind)] = count;
    }
    top["par"] = level.par;
    for (const Setting slider : level.sliders) {
        top["sliders"].push_back(spec_of(slider).key);
    }
    if (level.zone) {
        top["zone"] = box_to_json(*level.zone);
    }
}

}  // namespace shatterbox
