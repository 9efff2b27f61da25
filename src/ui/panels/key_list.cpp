#include "ui/panels/key_list.hpp"

#include <algorithm>

#include "ui/tools/toolbox.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

void key_line(std::string_view keys, std::string_view what) {
    coloured_text(keys, kAccent);
    ImGui::SameLine(em(6));
    text(what);
}

}  // namespace

void draw_key_list(const Commands& commands, bool scrolling_pans, bool& visible) {
    ImGui::SetNextWindowPos(to_imgui(from_imgui(ImGui::GetIO().DisplaySize) / 2.0),
                            ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin(
        "Keys", &visible,
        ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove);
    ImGui::BeginGroup();
    for (const ToolKind& kind : tool_kinds()) {
        key_line(std::string(1, kind.key), kind.name);
    }
    key_line(scrolling_pans ? "Ctrl+Wheel" : "Wheel", "Zoom");
    key_line("Right drag", "Pan");
    key_line(scrolling_pans ? "Wheel" : "Shift+Wheel", "Pan");
    const auto with_keys = std::ranges::count_if(
        commands.all(), [](const UiCommand& command) { return command.shortcut.key != 0; });
    const auto lines_in_column = (with_keys + 1) / 2;
    int line = 0;
    for (const UiCommand& command : commands.all()) {
        if (command.shortcut.key == 0) {
            continue;
        }
        if (line++ % lines_in_column == 0) {
            ImGui::EndGroup();
            ImGui::SameLine(0, em(2.5F));
            ImGui::BeginGroup();
        }
        key_line(command.shortcut.name(), command.label);
    }
    ImGui::EndGroup();
    ImGui::End();
}

}  // namespace shatterbox
