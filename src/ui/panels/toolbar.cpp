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

struct Control {
    const char* label;
    const char* help;
    CommandId command;
};

/// At the right end of the row.
void draw_controls(Commands& commands, std::span<const Control> controls, float height) {
    const auto width_of = [](const Control& control) {
        return ImGui::CalcTextSize(control.label).x + em(0.7F);
    };
    float row = 1;
    for (const Control& control : controls) {
        row += width_of(control) + ImGui::GetStyle().ItemSpacing.x;
    }
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < row) {
        ImGui::NewLine();
    }
    ImGui::Dummy({std::max(0.0F, ImGui::GetContentRegionAvail().x - row), 0});
    for (const Control& control : controls) {
        flow(width_of(control));
        commands.button(control.label, control.command, {width_of(control), height}, control.help);
    }
}

void draw_invitations(Commands& commands, std::span<const Control> controls, float height) {
    for (const Control& control : controls) {
        const UiCommand& command = commands.entry(control.command);
        const float width = ImGui::CalcTextSize(control.label).x + em(0.9F);
        flow(width);
        if (inviting_button(control.label, {width, height})) {
            commands.ask(command);
        }
        tooltip(command.with_key(control.help));
    }
}

void draw_tools(Toolbox& tools, const ToolContext& context, ToolKind::Place place, float side) {
    bool is_first = true;
    for (const ToolKind& kind : tool_kinds()) {
        if (kind.place != place && kind.place != ToolKind::Place::Both) {
            continue;
        }
        if (!std::exchange(is_first, false)) {
            flow(side);
        }
        if (lit_button(fmt::format("##{}", kind.name).c_str(), &kind == &tools.in_hand(),
                       {side, side})) {
            tools.take(kind);
        }
        draw_picture(*ImGui::GetWindowDrawList(),
                     context.thumbnail(tools.icon_of(kind, context.stage())), Vec2(1),
                     item_bounds(em(0.22F)), &kind == &tools.in_hand() ? kInk : kText);
        tooltip(fmt::format("{} ({})\n{}", kind.name, kind.key, kind.hint));
    }
}

constexpr auto kSandboxInvitations = std::to_array<Control>({
    {"Challenges", "Levels with goals and stars", CommandId::Challenges},
    {"Editor", "Make this scene a level, to play and to share", CommandId::LevelEditor},
    {"Studio", "Make a clip of a picture or some text: frame it, time it and export it",
     CommandId::Studio},
});
constexpr auto kSandboxControls = std::to_array<Control>({
    {"Pause", "Pause or play", CommandId::Pause},
    {"Step", "Pause, and go on by one tick", CommandId::Step},
    {"Slow", "Slow motion", CommandId::Slow},
    {"Undo", "Take the last action back", CommandId::Undo},
    {"Redo", "Bring back what was undone", CommandId::Redo},
    {"Reset", "Make everything whole again, and keep the settings", CommandId::Reset},
    {"Tune", "Loop the last strike, and redo it whenever a slider moves", CommandId::Tune},
    {"Record", "Start or stop a take. The Record menu has its format", CommandId::Record},
    {"Replay", "Play the last take again, with any sliders that you have moved since",
     CommandId::Replay},
});
constexpr auto kEditorInvitations = std::to_array<Control>({
    {"Test", "Play it as your friend will. A win is stored as its solution", CommandId::TestLevel},
    {"Share...", "Write it as one file with its pictures, once you have won it",
     CommandId::ShareLevel},
});
constexpr auto kEditorControls = std::to_array<Control>({
    {"Undo", "Take the last change back", CommandId::Undo},
    {"Redo", "Bring back what was undone", CommandId::Redo},
    {"Save", "Keep it under Challenges > My levels", CommandId::Save},
    {"Challenges", "The level menu", CommandId::Challenges},
    {"Sandbox", "Back to the sandbox as you left it", CommandId::BackToSandbox},
});

struct ToolbarContents {
    ToolKind::Place tools;
    float side_ems;
    std::span<const Control> invitations;
    std::span<const Control> controls;
};

float draw_toolbar(const ToolbarContents& contents, Toolbox& tools, const ToolContext& context,
                   Commands& commands, float left) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.4F), em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.17F), em(0.27F)});
    begin_dock("Toolbar", {left, ImGui::GetFrameHeight()},
               {ImGui::GetIO().DisplaySize.x - left, 0});
    const float side = em(contents.side_ems);
    draw_tools(tools, context, contents.tools, side);
    draw_invitations(commands, contents.invitations, side);
    draw_controls(commands, contents.controls, side);
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    ImGui::PopStyleVar(2);
    return bottom;
}

}  // namespace

float draw_sandbox_toolbar(Toolbox& tools, const ToolContext& context, Commands& commands,
                           float left) {
    return draw_toolbar({ToolKind::Place::Sandbox, 1.85F, kSandboxInvitations, kSandboxControls},
                        tools, context, commands, left);
}

float draw_editor_toolbar(Toolbox& tools, const ToolContext& context, Commands& commands,
                          float left) {
    return draw_toolbar({ToolKind::Place::Editor, 2.1F, kEditorInvitations, kEditorControls}, tools,
                        context, commands, left);
}

}  // namespace shatterbox
