#include "ui/modes/level_panel.hpp"

#include <fmt/core.h>

#include "formats/builtin_scenes.hpp"
#include "play/campaign.hpp"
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

void draw_tools(const Referee& referee, const ToolContext& context, Toolbox& tools) {
    for (const ToolKind& kind : tool_kinds()) {
        const int uses = uses_of(referee.level().uses, kind.move);
        if (uses == 0) {
            continue;
        }
        const bool usable = has_a_use(kind, context.document());
        const bool in_hand = usable && &kind == &tools.in_hand();
        if (lit_button(fmt::format("##{}", kind.name).c_str(), in_hand, {-1, em(2.3F)}) && usable) {
            tools.take(kind);
        }
        const Bounds row = item_bounds(0);
        const Rgba idle = usable ? kText : kDimText;
        const Rgba colour = in_hand ? kInk : idle;
        const Vec2 corner = row.min + double{em(0.35F)};
        draw_picture(*ImGui::GetWindowDrawList(),
                     context.thumbnail(tools.icon_of(kind, context.stage())), Vec2(1),
                     {corner, corner + double{em(1.6F)}}, colour);
        ImGui::GetWindowDrawList()->AddText(
            to_imgui(glm::floor(corner + Vec2(em(2.2F), em(0.3F)))), to_imgui(colour),
            fmt::format("{}, key {}", name_in_level(kind, context.stage()), kind.key).c_str());
        draw_uses(row, uses_of(referee.uses_left(), kind.move), uses, colour);
        tooltip(hint_in_level(kind, context.stage()));
    }
}

void draw_buttons(Trial trial, const OpenDocuments& documents, Commands& commands) {
    const float height = em(1.9F);
    const int rows = documents.run() || trial == Trial::Test ? 2 : 3;
    ImGui::Dummy({0, std::max(0.0F, ImGui::GetContentRegionAvail().y -
                                        static_cast<float>(rows) *
                                            (height + ImGui::GetStyle().ItemSpacing.y) -
                                        1)});
    const Vec2 quarter(share_of_row(4), height);
    const Vec2 half(share_of_row(2), height);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    commands.button(
        documents.run() ? "Restart" : "Retry", CommandId::Reset, quarter,
        documents.run() ? "Start the run again, from its first room" : "Start the level again");
    ImGui::SameLine();
    commands.button("Pause", CommandId::Pause, quarter, "Pause or play");
    ImGui::SameLine();
    commands.button("Slow", CommandId::Slow, quarter, "Slow motion");
    ImGui::SameLine();
    commands.button("Hurry", CommandId::HurryVerdict, quarter, "Skip to the verdict");
    ImGui::PopStyleVar();
    if (trial == Trial::Test) {
        commands.button("Back to the editor", CommandId::LevelEditor, {-1, height}, "End the test");
        return;
    }
    if (!documents.run()) {
        commands.button("Edit", CommandId::LevelEditor, half, "Open this level in the editor");
        ImGui::SameLine();
        commands.button("Add to mine", CommandId::KeepLevel, half,
                        "Keep a copy under Challenges > My levels");
    }
    commands.button("All levels", CommandId::Challenges, half, "The level menu");
    ImGui::SameLine();
    commands.button("Sandbox", CommandId::BackToSandbox, half,
                    "Back to the sandbox as you left it");
}

std::string caption_of(const Level& level, Trial trial, const OpenDocuments& documents) {
    if (documents.run()) {
        return "Daily run";
    }
    if (trial == Trial::Test) {
        return "Testing";
    }
    const std::optional<std::size_t> index = builtin_level_index(level.id);
    return index ? fmt::format("{}, level {}", kChapters.at(*index / kLevelsInChapter).title,
                               *index + 1)
                 : "A level from a file";
}

void draw_clue(const Level& level, Clue& clue) {
    if (clue == Clue::Offered && inviting_button("Show a hint", {-1, em(1.9F)})) {
        clue = Clue::Shown;
    }
    if (clue == Clue::Shown) {
        coloured_text(
            level.clue.empty() ? "The gold mark shows a first move that wins." : level.clue,
            kGoldColour);
    }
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

float draw_level_panel(const Referee& referee, Trial trial, const OpenDocuments& documents,
                       ToolContext& context, Toolbox& tools, Commands& commands, Clue& clue) {
    const float width = begin_panel();
    const Level& level = referee.level();
    const std::optional<DailyRun>& run = documents.run();
    const bool has_stars = !run && trial == Trial::Level;
    ImGui::PushTextWrapPos();
    dim_text(caption_of(level, trial, documents));
    for (int star = 0; has_stars && star < kMostStars; ++star) {
        draw_star({width - em(1.3F + 1.2F * static_cast<float>(kMostStars - 1 - star)),
                   item_bounds(0).centre().y},
                  em(0.5F), star < documents.progress().stars(level.id));
    }
    large_text(level.title, kText);
    text(context.document().hint());
    draw_clue(level, clue);
    ImGui::Spacing();
    heading("Tools");
    draw_tools(referee, context, tools);
    ImGui::Spacing();
    ImGui::BeginDisabled(context.document().replaying());
    for (const Setting slider : level.sliders) {
        draw_setting(spec_of(slider), context);
    }
    ImGui::EndDisabled();
    if (run) {
        heading("Score");
        const double pending = run->outcome == Outcome::Open ? referee.standing().measure : 0;
        large_text(std::to_string(run->score + static_cast<int>(pending)), kStarColour);
        dim_text(fmt::format("Best today {}, and ever {}", documents.best_scores().on(run->day),
                             documents.best_scores().ever()));
    } else {
        heading("Stars");
        draw_star_list(referee);
    }
    if (has_stars && !context.document().earns_stars()) {
        coloured_text(
            "A flag or a missing picture has changed this level, so its stars are not kept.",
            kDanger);
    }
    ImGui::PopTextWrapPos();
    draw_buttons(trial, documents, commands);
    ImGui::End();
    return width;
}

bool has_a_use(const ToolKind& tool, const Document& document) {
    const std::optional<Referee>& referee = document.session().referee();
    return referee && referee->outcome() == Outcome::Open && !document.replaying() &&
           referee->uses_left().contains(tool.move);
}

}  // namespace shatterbox
