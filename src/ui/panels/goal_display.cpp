#include "ui/panels/goal_display.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>
#include "ui/tools/toolbox.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

void draw_label(const Label& label, const View& view) {
    const std::string& words = label.words;
    const Vec2 padding(em(0.45F), em(0.12F));
    const Vec2 size = from_imgui(ImGui::CalcTextSize(words.c_str())) + 2.0 * padding;
    const Vec2 corner = glm::floor(view.world_to_screen()(label.at) - size * label.pivot);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), to_imgui(with_alpha(kInk, 215)),
                       em(0.6F));
    note_letters(words);
    list.AddText(to_imgui(glm::floor(corner + padding)), to_imgui(label.colour.value_or(kText)),
                 words.c_str());
}

std::string keep_task(const Goal& goal) {
    if (goal.keep.size() > 2) {
        return "Keep all that is outlined in green whole.";
    }
    return goal.keep.empty() ? ""
                             : fmt::format("Keep the {} whole.", fmt::join(goal.keep, " and the "));
}

void draw_progress(const Standing& standing, float width) {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const Bounds box = item_bounds(0);
    const Rgba colour = standing.met ? kKeepColour : kGoalColour;
    const float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(box.min), to_imgui(box.max), ImGui::GetColorU32(ImGuiCol_FrameBg),
                       rounding);
    list.PushClipRect(to_imgui(box.min),
                      to_imgui(box.min + box.size() * Vec2(standing.progress, 1)), true);
    list.AddRectFilled(to_imgui(box.min), to_imgui(box.max), to_imgui(with_alpha(colour, 90)),
                       rounding);
    list.AddRect(to_imgui(box.min), to_imgui(box.max), to_imgui(colour), rounding);
    list.PopClipRect();
    const Vec2 size = from_imgui(ImGui::CalcTextSize(standing.words.c_str()));
    note_letters(standing.words);
    list.AddText(to_imgui(glm::floor(box.centre() - size / 2.0)), to_imgui(kText),
                 standing.words.c_str());
}

float draw_bar(const Goal& goal, const Standing& standing, Vec2 corner) {
    const std::string task =
        goal.objects.empty() ? "Nothing is marked for the goal yet." : goal.kind->task(goal) + ".";
    const std::string keep = keep_task(goal);
    const ImVec2 at = to_imgui(corner);
    begin_dock("Goal", at, {ImGui::GetIO().DisplaySize.x - at.x, 0});
    const float bar = std::min(em(16), ImGui::GetContentRegionAvail().x / 2);
    const ImVec2 start = ImGui::GetCursorPos();
    const float room = ImGui::GetContentRegionAvail().x - bar - em(1);
    ImGui::PushTextWrapPos(start.x + room);
    ImGui::AlignTextToFramePadding();
    text(task);
    if (!keep.empty()) {
        if (ImGui::CalcTextSize((task + keep).c_str()).x + em(1) < room) {
            ImGui::SameLine();
        }
        coloured_text(keep, kKeepColour);
    }
    ImGui::PopTextWrapPos();
    ImGui::SetCursorPos({start.x + room + em(1), start.y});
    draw_progress(standing, bar);
    const float bottom = at.y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

}  // namespace

float draw_goal_bar(const Referee& referee, Vec2 corner) {
    return draw_bar(referee.level().goal, referee.standing(), corner);
}

float draw_draft_bar(const Level& level, Vec2 corner) {
    const bool solved = !level.solution.empty();
    return draw_bar(level.goal,
                    {.progress = solved ? 1.0 : 0.0,
                     .met = solved,
                     .words = solved ? "Won, and ready to share" : "Not won yet: press Test"},
                    corner);
}

void draw_move(const Action& move, const Stage& stage, const View& view) {
    constexpr double kFlightShown = 0.15;  // Seconds.
    const std::optional<Move> made = move_of(move);
    if (!made) {
        return;
    }
    Polyline line = made->points;
    if (const auto* ball = std::get_if<ThrowAction>(&move)) {
        line.push_back(ball->from + ball->velocity * kFlightShown);
    }
    const Affine to_screen = view.world_to_screen();
    draw_line(line, false, to_screen, kGoldColour, 3);
    draw_disc(to_screen(line.front()), em(1), kGoldColour);
    const ToolKind& tool = *std::ranges::find(tool_kinds(), made->kind, &ToolKind::move);
    draw_label({fmt::format("Start here: {}", name_in_level(tool, stage)),
                line.front(),
                {0.5, 2},
                kGoldColour},
               view);
}

void draw_labels(const std::vector<Label>& labels, const View& view) {
    for (const Label& label : labels) {
        draw_label(label, view);
    }
}

}  // namespace shatterbox
