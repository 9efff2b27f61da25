#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "play/draft_rules.hpp"
#include "ui/tools/setting_rows.hpp"
#include "ui/tools/toolbox.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kSteps = 20;  ///< To the metre, for what is dragged.

/// Something of the level that can be dragged.
struct Handle {
    Vec2 at{};
    std::function<void(Level&, Vec2)> move_to;
    bool is_line = false;  ///< It can be taken anywhere along its height.
};

/// One at each of two corners, and one in the middle of its top for all of it.
template <class BoxOf>
void add_box_handles(const Bounds& box, BoxOf box_of, std::vector<Handle>& handles) {
    const Vec2 size = box.size();
    handles.push_back({{box.centre().x, box.max.y}, [=](Level& level, Vec2 to) {
                           const Vec2 corner = to - size * Vec2(0.5, 1);
                           box_of(level) = {corner, corner + size};
                       }});
    handles.push_back({box.min, [=](Level& level, Vec2 to) {
                           box_of(level).min = glm::min(to, box.max - kLeastBoxSide);
                       }});
    handles.push_back({box.max, [=](Level& level, Vec2 to) {
                           box_of(level).max = glm::max(to, box.min + kLeastBoxSide);
                       }});
}

std::vector<Handle> handles_of(const Level& level, Vec2 arena) {
    std::vector<Handle> handles;
    const Goal& goal = level.goal;
    if (!goal.kind->box_key.empty()) {
        add_box_handles(
            goal.box, [](Level& changed) -> Bounds& { return changed.goal.box; }, handles);
    }
    if (level.zone) {
        add_box_handles(
            *level.zone,
            [](Level& changed) -> Bounds& {
                return changed.zone ? *changed.zone : changed.zone.emplace();
            },
            handles);
    }
    if (goal.kind->threshold.is_height()) {
        handles.push_back({{0.12 * arena.x, goal.pass},
                           [](Level& changed, Vec2 to) { changed.goal.pass = to.y; },
                           true});
        handles.push_back({{0.88 * arena.x, goal.gold},
                           [](Level& changed, Vec2 to) { changed.goal.gold = to.y; },
                           true});
    }
    return handles;
}

bool draw_threshold(const char* label, double& value, const GoalKind::Threshold& threshold,
                    std::string_view help) {
    if (!threshold.is_share()) {
        return typed_number(label, value, threshold.range,
                            threshold.is_height() ? "%.2f m" : "%.0f", help);
    }
    double percent = 100 * value;
    const bool moved = number_control(
        label, percent, {100 * threshold.range.min, 100 * threshold.range.max}, "%.0f %%", help);
    value = moved ? std::round(percent) / 100 : value;
    return moved;
}

bool draw_goal_rows(Goal& goal, Vec2 arena) {
    std::vector<std::string_view> summaries;
    std::ranges::transform(goal_kinds(), std::back_inserter(summaries), &GoalKind::summary);
    if (const std::optional<int> kind = choice_list(
            "##goal", summaries, static_cast<int>(goal.kind - goal_kinds().data()), -1)) {
        goal = goal_of_kind(goal_kinds()[*kind], goal, arena);
        return true;
    }
    const GoalKind::Threshold& threshold = goal.kind->threshold;
    bool changed = draw_threshold(threshold.label, goal.pass, threshold, "What wins the level.");
    changed |= draw_threshold("For a star", goal.gold, threshold,
                              "A stricter value, which earns the third star.");
    if (const std::optional<GoalKind::Count>& count = goal.kind->count) {
        changed |= count_control("Parts", goal.count, count->range, "How many.");
    }
    return changed;
}

bool draw_use_rows(Level& level, const Stage& stage) {
    bool changed = false;
    for (const ToolKind& tool : tool_kinds()) {
        int uses = uses_of(level.uses, tool.move);
        if (tool.move.empty() || !count_control(name_in_level(tool, stage), uses, kUses,
                                                "How many times the player may use it.")) {
            continue;
        }
        if (uses > 0) {
            level.uses[tool.move] = uses;
        } else if (level.uses.size() > 1) {
            level.uses.erase(tool.move);
        }
        changed = true;
    }
    return count_control("Par", level.par, {1, 1.0 * total_of(level.uses)},
                         "A win in no more uses earns the second star.") ||
           changed;
}

class GoalTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        Level level = *context.draft().level;
        const std::optional<Handle> under = draw_handles(level, context, pointer);
        if (pointer.pressed) {
            held_ = under;
            moved_ = false;
        }
        if (held_ && pointer.held) {
            const Vec2 to =
                glm::round(glm::clamp(pointer.world, Vec2(0), context.stage().arena()) * kSteps) /
                kSteps;
            if (pointer.has_dragged() && std::exchange(last_, to) != to) {
                held_->move_to(level, to);
                context.revise(std::move(level), std::exchange(moved_, true));
            }
        } else if (pointer.hit && !under) {
            mark(context, pointer, *pointer.hit, std::move(level));
        }
    }

    void draw_options(ToolContext& context) override {
        Level level = *context.draft().level;
        const Vec2 arena = context.stage().arena();
        bool changed = draw_goal_rows(level.goal, arena);
        const bool needs_flat = changed && level.goal.kind != context.draft().level->goal.kind &&
                                !level.goal.kind->box_key.empty();
        ImGui::PushTextWrapPos();
        dim_text("Click an object: red for the goal, again for green, which must survive.");
        ImGui::PopTextWrapPos();
        heading("The player's uses");
        changed |= draw_use_rows(level, context.stage());
        if (bool has_zone = level.zone.has_value();
            checkbox("Only inside a zone", has_zone, "Tools work only in a box, which you drag.")) {
            level.zone =
                has_zone ? std::optional(Bounds{arena * Vec2(0.05, 0.3), arena * Vec2(0.45, 0.95)})
                         : std::nullopt;
            changed = true;
        }
        if (changed) {
            Scene scene = context.draft();
            scene.level = std::make_shared<const Level>(std::move(level));
            if (needs_flat) {
                scene.settings.set(Setting::Tumble, 0);  // What tumbles falls past a bin.
            }
            context.revise(std::move(scene), sliding_);
        }
        sliding_ = ImGui::IsAnyItemActive() && (sliding_ || changed);
        draw_fire_switch(context);
    }

private:
    /// Returns the one that the pointer is on.
    static std::optional<Handle> draw_handles(const Level& level, const ToolContext& context,
                                              const Pointer& pointer) {
        std::optional<Handle> under;
        double nearest = em(0.8F);
        for (Handle& handle : handles_of(level, context.stage().arena())) {
            const Vec2 at = pointer.view.world_to_screen()(handle.at);
            draw_disc(at, em(0.6F), kAccent);
            draw_handle(at);
            // Over an object, a line leaves the click to that.
            const double distance = std::min(glm::distance(at, pointer.screen),
                                             handle.is_line && !pointer.hit
                                                 ? 1.5 * std::abs(at.y - pointer.screen.y) + 3
                                                 : nearest);
            if (pointer.over_world && distance < nearest) {
                nearest = distance;
                under = std::move(handle);
            }
        }
        return under;
    }

    static void mark(ToolContext& context, const Pointer& pointer, const Hit& hit, Level level) {
        const Object& object = context.stage().object_of(context.stage().pieces()[hit.piece]);
        const std::string name = object.definition().name;
        const bool can_break = object.material().breakable;
        const Role now = role_of(level.goal, name);
        if (now == Role::None && !can_break && level.goal.kind->breaks_its_objects) {
            draw_warning("This never breaks", pointer);
            return;
        }
        const Role after_target = can_break ? Role::Keep : Role::None;
        const Role next =
            std::array{Role::Target, after_target, Role::None}.at(static_cast<std::size_t>(now));
        const auto [words, colour] =
            std::array{std::pair("Click: it does not matter", kText),
                       std::pair("Click: the goal is about it", kMarkColour),
                       std::pair("Click: it must survive", kKeepColour)}
                .at(static_cast<std::size_t>(next));
        draw_label(words, pointer.screen + Vec2(em(1), em(-2)), colour);
        if (pointer.pressed) {
            give_role(level.goal, name, next);
            context.revise(std::move(level), false);
        }
    }

    std::optional<Handle> held_;
    Vec2 last_{};
    bool moved_ = false;
    bool sliding_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_goal_tool() {
    return std::make_unique<GoalTool>();
}

}  // namespace shatterbox
