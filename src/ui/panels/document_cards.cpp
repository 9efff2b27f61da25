#include "ui/panels/document_cards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

std::string minutes_and_seconds(int ticks) {
    const int seconds = (ticks + kTicksPerSecond - 1) / kTicksPerSecond;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace

void draw_hint(const std::string& hint, Rgba colour, double middle, double above) {
    draw_label(hint, {middle - ImGui::CalcTextSize(hint.c_str()).x / 2, above - em(1.75F)}, colour);
}

void draw_guide(const Bounds& guide, const Bounds& area) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const Bounds& outside :
         {Bounds{area.min, {area.max.x, guide.min.y}}, Bounds{{area.min.x, guide.max.y}, area.max},
          Bounds{{area.min.x, guide.min.y}, {guide.min.x, guide.max.y}},
          Bounds{{guide.max.x, guide.min.y}, {area.max.x, guide.max.y}}}) {
        list.AddRectFilled(to_imgui(glm::floor(outside.min)), to_imgui(glm::floor(outside.max)),
                           to_imgui({4, 5, 10, 170}));
    }
    list.AddRect(to_imgui(glm::floor(guide.min) - 1.0), to_imgui(glm::floor(guide.max) + 1.0),
                 to_imgui(kDanger));
    name_area("Guide", guide);
}

float draw_replay_bar(const Document& document, bool skipping, Commands& commands, double middle) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const bool roomy = window.x > em(60);
    const int length = document.replay_length();
    const int left = document.ticks_to_end();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7F), em(0.3F)});
    begin_card("Replay bar",
               {roomy ? static_cast<float>(middle) : window.x - em(0.3F), window.y - em(0.3F)},
               {roomy ? 0.5F : 1, 1});
    ImGui::PopStyleVar();
    ImGui::AlignTextToFramePadding();
    coloured_text("Replay", kAccent);
    if (roomy) {
        ImGui::SameLine();
        progress_bar(length > 0 ? 1 - 1.0 * left / length : 1, em(8));
    }
    ImGui::SameLine();
    const float clock_left = ImGui::GetCursorPosX();
    dim_text(left > 0 ? minutes_and_seconds(left) + " left" : "Ended");
    name_item(left > 0 ? "Time left" : "Ended");
    ImGui::SameLine(clock_left + em(4.4F));
    commands.button("Skip to the end", "Skip to the end", {}, "Play the rest at once", skipping);
    ImGui::SameLine();
    commands.button("Keep as a scene", "Keep as a scene", {},
                    "Leave the replay for the scene that was built in it, whole");
    const float top = ImGui::GetWindowPos().y;
    ImGui::End();
    return top;
}

void draw_offer(const UnsavedFolder::Entry& offer, Commands& commands, const Bounds& area) {
    const float width = em(22);
    const std::filesystem::path& origin = offer.origin;
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(kAccent));
    // At the left, since notices come at the right.
    const double left = std::min<double>(area.min.x + em(0.8F), area.max.x - width - em(2.4F));
    begin_card("Offer", to_imgui(Vec2(left, area.min.y + em(0.8F))), {0, 0});
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    text(origin.empty() ? "Last time, you left a scene that was not saved."
                        : fmt::format("Last time, you left changes to {} that were not saved.",
                                      origin.filename().string()));
    dim_text("It also stays under File > Unsaved scenes.");
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    const Vec2 size((width - ImGui::GetStyle().ItemSpacing.x) / 2, em(2));
    commands.button("Bring it back", "Bring it back", size, "Open it as you left it", true);
    ImGui::SameLine();
    commands.button("Not now", "Not now", size, "Go on with this scene");
    ImGui::End();
}

}  // namespace shatterbox
