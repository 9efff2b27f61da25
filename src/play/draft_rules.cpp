#include "play/draft_rules.hpp"

#include <algorithm>
#include <utility>

namespace shatterbox {
namespace {

/// Gives the scene and its level without the parts that cannot decide whether a solution wins.
std::pair<Scene, Level> game_of(Scene scene) {
    Level level = *std::exchange(scene.level, nullptr);
    scene.hint = level.title = level.clue = "";
    level.par = 0;
    level.goal.gold = 0;
    level.solution.clear();
    return {std::move(scene), std::move(level)};
}

}  // namespace

Goal goal_of_kind(const GoalKind& kind, Goal goal, Vec2 arena) {
    goal.kind = &kind;
    goal.pass = kind.threshold.initial.value_or(std::round(arena.y * 3) / 10);
    goal.gold = kind.threshold.usual_gold(goal.pass);
    goal.count = kind.count ? kind.count->initial : 0;
    const Vec2 corner = glm::round(arena * Vec2(6.5, 0.3)) / 10.0;
    goal.box = {corner, corner + glm::max(glm::round(arena * 2.0) / 10.0, kLeastBoxSide)};
    return goal;
}

Role role_of(const Goal& goal, const std::string& object) {
    if (std::ranges::binary_search(goal.keep, object)) {
        return Role::Keep;
    }
    return std::ranges::binary_search(goal.objects, object) ? Role::Target : Role::None;
}

void give_role(Goal& goal, const std::string& object, Role role) {
    std::erase(goal.objects, object);
    std::erase(goal.keep, object);
    if (role != Role::None) {
        std::vector<std::string>& names = role == Role::Keep ? goal.keep : goal.objects;
        names.insert(std::ranges::lower_bound(names, object), object);
    }
}

std::shared_ptr<const Level> without_solution(Level level) {
    level.solution.clear();
    return std::make_shared<const Level>(std::move(level));
}

Scene as_draft(Scene scene) {
    scene.is_replay = scene.in_studio = false;
    if (scene.draft) {
        scene.level = std::exchange(scene.draft, nullptr);
    }
    if (scene.level) {
        return scene;
    }
    Level level{.title = "My level", .uses = {{"shatter", 1}, {"slice", 1}}, .par = 1};
    level.goal = goal_of_kind(goal_named("break"), {}, scene.arena);
    // What things stand on is marked only if there is nothing else.
    for (const bool marks_sturdy : {false, true}) {
        for (const SceneObject& object : scene.objects) {
            const Material& material = material_at(object.material_with(scene.settings));
            if (material.breakable &&
                (material.name == "wood" || material.name == "stone") == marks_sturdy) {
                give_role(level.goal, object.name, Role::Target);
            }
        }
        if (!level.goal.objects.empty()) {
            break;
        }
    }
    scene.level = std::make_shared<const Level>(std::move(level));
    scene.actions.clear();  // A script would play the level by itself.
    scene.settings.set(Setting::PlayOnStart, kUnset);
    scene.settings = scene.settings.over({});
    return scene;
}

Scene mended_draft(Scene changed, const Scene& before) {
    const auto level = std::make_shared<Level>(*changed.level);
    changed.level = level;
    Goal& goal = level->goal;
    for (std::vector<std::string>* names : {&goal.objects, &goal.keep}) {
        std::erase_if(*names, [&](const std::string& name) { return !changed.has_object(name); });
    }
    const GoalKind::Threshold& threshold = goal.kind->threshold;
    goal.pass = std::clamp(goal.pass, threshold.range.min, threshold.range.max);
    goal.gold = std::clamp(goal.gold, std::min(goal.pass, threshold.best),
                           std::max(goal.pass, threshold.best));
    level->par = std::clamp(level->par, 0, total_of(level->uses));
    if (game_of(changed) != game_of(before)) {
        level->solution.clear();
    }
    changed.level = *level == *before.level ? before.level : changed.level;
    return changed;
}

}  // namespace shatterbox
