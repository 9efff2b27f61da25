#include "ui/panels/toolbar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Goes on along the row, or to the next one if an item of `width` would not fit.
void flow(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void draw_play_controls(Commands& commands, float height) {
    constexpr auto kControls = std::to_array<std::pair<const char*, const char*>>({
        {"Pause", "Pause or play"},
        {"Step", "Pause, and go on by one tick"},
        {"Slow", "Slow motion"},
        {"Undo", "Take the last action back"},
        {"Redo", "Bring back what was undone"},
        {"Reset", "Make everything whole again, and keep the settings"},
        {"Tune", "Loop the last strike, and redo it whenever a slider moves"},
        {"Record", "Start or stop a take. The Record menu has its format"},
        {"Replay", "Play the last take again, with any sliders that you have moved since"},
    });
    const auto width_of = [](const char* label) { return ImGui::CalcTextSize(label).x + em(0.7F); };
    float row = 1;
    for (const auto& [label, help] : kControls) {
        row += width_of(label) + ImGui::GetStyle().ItemSpacing.x;
    }
    ImGui::SameLine();
    ImGui::Dummy({std::max(0.0F, ImGui::GetContentRegionAvail().x - row), 0});
    for (const auto& [label, help] : kControls) {
        flow(width_of(label));
        commands.button(label, label, {width_of(label), height}, help);
    }
}

}  // namespace

float draw_toolbar(Toolbox& tools, const Hand& hand, Commands& commands, float left) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.27F), em(0.27F)});
    begin_dock("Toolbar", {left, ImGui::GetFrameHeight()},
               {ImGui::GetIO().DisplaySize.x - left, 0});
    const float side = em(2.1F);
    for (const ToolKind& kind : tool_kinds()) {
        if (&kind != tool_kinds().data()) {
            flow(side);
        }
        if (lit_button(fmt::format("##{}", kind.name).c_str(), &kind == &tools.in_hand(),
                       {side, side})) {
            tools.take(kind);
        }
        draw_picture(*ImGui::GetWindowDrawList(), hand.thumbnail(tools.icon_of(kind)), Vec2(1),
                     item_bounds(em(0.27F)), &kind == &tools.in_hand() ? kInk : kText);
        tooltip(fmt::format("{} ({})\n{}", kind.name, kind.key, kind.hint));
    }
    const float width = em(5.8F);
    flow(width);
    if (inviting_button("Challenges", {width, side})) {
        commands.ask(commands.named("Challenges"));
    }
    tooltip("Levels with goals and stars (L).");
    flow(em(3.8F));
    if (inviting_button("Studio", {em(3.8F), side})) {
        commands.ask(commands.named("Studio"));
    }
    tooltip("Make a clip of a picture or some text: frame it, time it and export it (F8).");
    draw_play_controls(commands, side);
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    ImGui::PopStyleVar(2);
    return bottom;
}

}  // namespace shatterbox
