#include "ui/level_panel.hpp"
#include <fmt/core.h>
#include "formats/scene_file.hpp"
#include "ui/commands.hpp"
#include "ui/level_menu.hpp"
#include "ui/menus.hpp"
#include "ui/panel.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

/// By kLevelTools.
constexpr std::array<std::string_view, kLevelTools.size()> kToolHints{
    "Click to shatter. Hovering shows the cracks", "Click to crumble something away from there",
    "Drag a line right through something to cut it", "Click to blow up all that is in the circle",
    "Drag from where the ball starts toward its target; further is faster"};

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

void draw_tools(Workbench& bench, const Referee& referee, const Toolbox& tools) {
    for (std::size_t i = 0; i < kLevelTools.size(); ++i) {
        if (referee.level().uses[i] == 0) {
            continue;
        }
        const ToolInfo info = tools[i].tool->info();
        const bool usable = is_usable(bench, i);
        const bool in_hand = usable && i == bench.tool;
        if (lit_button(fmt::format("##{}", info.name).c_str(), in_hand, {-1, em(2.3F)}) && usable) {
            bench.tool = i;
        }
        const Bounds row = item_bounds(0);
        const Rgba idle = usable ? kText : kDimText;
        const Rgba colour = in_hand ? kInk : idle;
        const Vec2 corner = row.min + double{em(0.35F)};
        draw_picture(*ImGui::GetWindowDrawList(), bench.thumbnails.texture_of(tools[i].icon),
                     Vec2(1), {corner, corner + double{em(1.6F)}}, colour);
        ImGui::GetWindowDrawList()->AddText(to_imgui(glm::floor(corner + Vec2(em(2.2F), em(0.3F)))),
                                            to_imgui(colour), info.name);
        draw_uses(row, referee.uses_left()[i], referee.level().uses[i], colour);
        tooltip(fmt::format("{} ({})\n{}", info.name, info.key, kToolHints[i]));
    }
}

void draw_buttons(Workbench& bench) {
    const float height = em(2.1F);
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::Dummy({0, std::max(0.0F, ImGui::GetContentRegionAvail().y -
                                        2 * (height + style.ItemSpacing.y) - 1)});
    const auto offer = [&](const char* label, const char* name, float width,
                           std::string_view help) {
        command_button(label, ui_command(name), {width, height}, help, bench);
    };
    const float third = share_of_row(3);
    const float half = share_of_row(2);
    offer("Retry", "Reset", third, "Start the level again");
    ImGui::SameLine();
    offer("Pause", "Pause", third, "Pause or play");
    ImGui::SameLine();
    offer("Slow", "Slow", third, "Slow motion");
    offer("All levels", "Challenges", half, "The level menu");
    ImGui::SameLine();
    offer("Sandbox", "Back to the last sandbox", half, "Back to the sandbox as you left it");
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

float draw_level_panel(Workbench& bench, const Toolbox& tools) {
    const float width = begin_panel();
    if (const std::optional<Referee>& referee = bench.session.referee();
        referee && bench.challenge) {
        const Level& level = referee->level();
        const std::optional<std::size_t> index = builtin_level_index(level.id);
        ImGui::PushTextWrapPos();
        dim_text(index ? fmt::format("Level {} of {}", *index + 1, builtin_levels().size())
                       : "Your own level");
        for (int star = 0; star < kMostStars; ++star) {
            draw_star({width - em(1.3F + 1.2F * static_cast<float>(kMostStars - 1 - star)),
                       item_bounds(0).centre().y},
                      em(0.5F), star < bench.progress.stars(level.id));
        }
        large_text(level.title, kText);
        text(bench.session.scene().hint);
        ImGui::Spacing();
        heading("Tools");
        draw_tools(bench, *referee, tools);
        ImGui::Spacing();
        ImGui::BeginDisabled(bench.session.scene().is_replay);
        for (const Setting slider : level.sliders) {
            draw_setting(spec_of(slider), bench);
        }
        ImGui::EndDisabled();
        heading("Stars");
        draw_star_list(*referee);
        if (!bench.challenge->earns_stars()) {
            coloured_text("A flag has changed this level, so its stars are not kept.", kDanger);
        }
        ImGui::PopTextWrapPos();
        draw_buttons(bench);
    }
    ImGui::End();
    return width;
}

bool is_usable(const Workbench& bench, std::size_t tool) {
    const std::optional<Referee>& referee = bench.session.referee();
    return !referee || (referee->outcome() == Outcome::Open && !bench.session.scene().is_replay &&
                        tool < kLevelTools.size() && referee->uses_left()[tool] > 0);
}

void keep_a_usable_tool(Workbench& bench) {
    for (std::size_t tool = 0; tool < kLevelTools.size() && !is_usable(bench, bench.tool); ++tool) {
        bench.tool = tool;
    }
}

std::string_view level_hint(const Workbench& bench) {
    if (bench.session.scene().is_replay) {
        return "A replay. Press R to play the level yourself";
    }
    if (!is_usable(bench, bench.tool)) {
        return "No uses are left: watch how it ends, or press R to retry";
    }
    const std::optional<Referee>& referee = bench.session.referee();
    const bool past_par = referee && referee->used() > 0 &&
                          referee->used() >= referee->level().par && !referee->standing().met;
    return past_par && !bench.stage().in_motion()
               ? "Not there yet. Spend a spare use, or press R to retry"
               : kToolHints[bench.tool];
}

}  // namespace shatterbox
