#include "ui/goal_display.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>
#include "render/goal_painter.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

/// Smaller pieces of a cut get no label: it would hide them.
constexpr double kLeastLabelledShare = 0.02;

/// `pivot` is the point of the label that is at `at`, from (0, 0) at its top left to (1, 1).
void draw_label(const std::string& words, Vec2 at, Vec2 pivot, Rgba colour) {
    const Vec2 padding(em(0.45F), em(0.12F));
    const Vec2 size = from_imgui(ImGui::CalcTextSize(words.c_str())) + 2.0 * padding;
    const Vec2 corner = glm::floor(at - size * pivot);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), to_imgui(with_alpha(kInk, 215)),
                       em(0.6F));
    list.AddText(to_imgui(glm::floor(corner + padding)), to_imgui(colour), words.c_str());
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
    list.AddText(to_imgui(glm::floor(box.centre() - size / 2.0)), to_imgui(kText),
                 standing.words.c_str());
}

}  // namespace

float draw_goal_bar(const Referee& referee, Vec2 corner) {
    const Goal& goal = referee.level().goal;
    const std::string task = goal.kind->task(goal) + ".";
    const std::string keep =
        goal.keep.empty() ? ""
                          : fmt::format("Keep the {} whole.", fmt::join(goal.keep, " and the "));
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
    draw_progress(referee.standing(), bar);
    const float bottom = at.y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

void draw_goal_labels(const Goal& goal, const Stage& stage, const View& view) {
    const Affine to_screen = view.world_to_screen();
    const double whole_area = goal.whole_area(stage);
    for (const Piece& piece : stage.pieces()) {
        const bool marked = goal.is_about(stage, piece.object);
        const bool kept = goal.keeps(stage, piece.object);
        const double share = std::pow(stage.size_of(piece), 2) / whole_area;
        if (piece.is_whole() && (kept || (marked && goal.is(GoalKind::Id::Break)))) {
            const Bounds box = piece.world_bounds();
            draw_label(kept ? "keep" : "break", to_screen({box.centre().x, box.max.y}), {0.5, 1.2},
                       kept ? kKeepColour : kMarkColour);
        } else if (!piece.is_whole() && marked && goal.is(GoalKind::Id::Cut) &&
                   share > kLeastLabelledShare) {
            const bool even = std::abs(share * goal.parts - 1) <= goal.pass;
            draw_label(fmt::format("{:.1f}%", 100 * share), to_screen(piece.motion.position),
                       Vec2(0.5), even ? kKeepColour : kText);
        }
    }
    if (goal.is(GoalKind::Id::Below)) {
        draw_label("goal", to_screen({0, goal.pass}), {-0.2, 0.5}, kGoalColour);
        draw_label("gold", to_screen({stage.arena().x, goal.gold}), {1.2, 0.5}, kGoldColour);
    }
}

}  // namespace shatterbox
