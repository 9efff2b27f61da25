#include "ui/panels/level_panel.hpp"

#include <fmt/core.h>

#include "formats/scene_file.hpp"
#include "ui/tools/setting_rows.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

void draw_uses(const Bounds& row, int left, int all, Rgba colour) {
    constexpr int kMostDots = 6;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 end(row.max.x - em(0.9F), row.centre().y);
    if (all > kMostDots) {
        const std::string count = fmt::format("{} of {}", left, all);
        list.AddText(to_imgui(end - from_imgui(ImGui::CalcTextSize(count.c_str())) * Vec2(1, 0.5)),
                     to_imgui(colour), count.c_str());
        return;
    }
    for (int use = 0; use < all; ++use) {
        const ImVec2 centre = to_imgui(end - Vec2((all - 1 - use) * double{em(0.95F)}, 0));
        list.AddCircle(centre, em(0.3F), to_imgui(colour), 0, 1.3F);
        if (use < left) {
            list.AddCircleFilled(centre, em(0.3F), to_imgui(colour));
        }
    }
}

void draw_tools(const Referee& referee, const Hand& hand, Toolbox& tools) {
    for (const ToolKind& kind : tool_kinds()) {
        const int uses = uses_of(referee.level().uses, kind.move);
        if (uses == 0) {
            continue;
        }
        const bool usable = has_a_use(kind, hand.document());
        const bool in_hand = usable && &kind == &tools.in_hand();
        if (lit_button(fmt::format("##{}", kind.name).c_str(), in_hand, {-1, em(2.3F)}) && usable) {
            tools.take(kind);
        }
        const Bounds row = item_bounds(0);
        const Rgba idle = usable ? kText : kDimText;
        const Rgba colour = in_hand ? kInk : idle;
        const Vec2 corner = row.min + double{em(0.35F)};
        draw_picture(*ImGui::GetWindowDrawList(), hand.thumbnail(tools.icon_of(kind)), Vec2(1),
                     {corner, corner + double{em(1.6F)}}, colour);
        ImGui::GetWindowDrawList()->AddText(to_imgui(glm::floor(corner + Vec2(em(2.2F), em(0.3F)))),
                                            to_imgui(colour), kind.name);
        draw_uses(row, uses_of(referee.uses_left(), kind.move), uses, colour);
        tooltip(fmt::format("{} ({})\n{}", kind.name, kind.key, kind.move_hint));
    }
}

void draw_buttons(Commands& commands) {
    const float height = em(2.1F);
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::Dummy({0, std::max(0.0F, ImGui::GetContentRegionAvail().y -
                                        2 * (height + style.ItemSpacing.y) - 1)});
    const float third = share_of_row(3);
    const float half = share_of_row(2);
    commands.button("Retry", "Reset", {third, height}, "Start the level again");
    ImGui::SameLine();
    commands.button("Pause", "Pause", {third, height}, "Pause or play");
    ImGui::SameLine();
    commands.button("Slow", "Slow", {third, height}, "Slow motion");
    commands.button("All levels", "Challenges", {half, height}, "The level menu");
    ImGui::SameLine();
    commands.button("Sandbox", "Back to the last sandbox", {half, height},
                    "Back to the sandbox as you left it");
}

/// One line for each star, and what earns it.
void draw_star_list(const Referee& referee) {
    const Level& level = referee.level();
    const bool won = referee.outcome() == Outcome::Won;
    const auto line = [&](bool earned, const std::string& words) {
        ImGui::Dummy({em(1.2F), em(1.1F)});
        draw_star(item_bounds(0).centre(), em(0.58F), earned);
        ImGui::SameLine();
        coloured_text(words, earned ? kText : kDimText);
    };
    line(won, "Reach the goal");
    line(won && referee.within_par(),
         fmt::format("In {} use{}", level.par, level.par == 1 ? "" : "s or fewer"));
    line(won && referee.standing().gold, level.goal.kind->gold_task(level.goal));
}

}  // namespace

float draw_level_panel(const Referee& referee, const Progress& progress, Hand& hand, Toolbox& tools,
                       Commands& commands) {
    const float width = begin_panel();
    const Level& level = referee.level();
    const std::optional<std::size_t> index = builtin_level_index(level.id);
    ImGui::PushTextWrapPos();
    dim_text(index ? fmt::format("Level {} of {}", *index + 1, builtin_levels().size())
                   : "Your own level");
    for (int star = 0; star < kMostStars; ++star) {
        draw_star({width - em(1.3F + 1.2F * static_cast<float>(kMostStars - 1 - star)),
                   item_bounds(0).centre().y},
                  em(0.5F), star < progress.stars(level.id));
    }
    large_text(level.title, kText);
    text(hand.document().hint());
    ImGui::Spacing();
    heading("Tools");
    draw_tools(referee, hand, tools);
    ImGui::Spacing();
    ImGui::BeginDisabled(hand.document().replaying());
    for (const Setting slider : level.sliders) {
        draw_setting(spec_of(slider), hand);
    }
    ImGui::EndDisabled();
    heading("Stars");
    draw_star_list(referee);
    if (!hand.document().earns_stars()) {
        coloured_text("A flag has changed this level, so its stars are not kept.", kDanger);
    }
    ImGui::PopTextWrapPos();
    draw_buttons(commands);
    ImGui::End();
    return width;
}

bool has_a_use(const ToolKind& tool, const Document& document) {
    const std::optional<Referee>& referee = document.session().referee();
    return referee && referee->outcome() == Outcome::Open && !document.replaying() &&
           referee->uses_left().contains(tool.move);
}

}  // namespace shatterbox
