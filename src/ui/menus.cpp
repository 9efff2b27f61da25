#include "ui/menus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <utility>

#include "formats/sprite_file.hpp"
#include "play/unsaved.hpp"
#include "ui/commands.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

void scene_items(Workbench& bench) {
    for (const std::string& name : builtin_names("assets/scenes/", ".json")) {
        std::string label = name;
        std::ranges::replace(label, '-', ' ');
        label[0] = static_cast<char>(std::toupper(label[0]));
        if (ImGui::MenuItem(label.c_str())) {
            bench.notices.attempt([&] { bench.open(std::string(kBuiltinPrefix) + name, {}); });
        }
    }
}

void unsaved_items(Workbench& bench) {
    ImGui::Separator();
    const std::vector<fs::path> files = unsaved_scenes(unsaved_folder());
    if (ImGui::BeginMenu("Unsaved scenes", !files.empty())) {
        for (const fs::path& file : files) {
            if (selectable_text(file.stem().string().substr(kFreshPrefix.size()), false)) {
                bench.notices.attempt([&] { bench.open(file.string(), {}); });
            }
        }
        ImGui::EndMenu();
    }
}

void preset_items(Workbench& bench) {
    std::set<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(preset_folder(), missing)) {
        if (entry.path().extension() == ".json") {
            files.insert(entry.path());
        }
    }
    ImGui::Separator();
    if (files.empty()) {
        dim_text("No presets yet");
    }
    for (const fs::path& file : files) {
        if (selectable_text(file.stem().string(), false) && !bench.challenge) {
            bench.notices.attempt([&] { use_preset(bench, load_preset(file)); });
        }
    }
}

void format_items(Workbench& bench) {
    ImGui::Separator();
    for (const NamedFormat& format : kClipFormats) {
        if (ImGui::MenuItem(format.label, nullptr, format.name == bench.preferences.take_format)) {
            bench.preferences.take_format = format.name;
        }
    }
}

void look_items(Workbench& bench) {
    ImGui::Separator();
    for (const LookSwitch& each : kLookSwitches) {
        ImGui::MenuItem(each.label, nullptr, &(bench.preferences.look.*each.member));
    }
}

void volume_item(Workbench& bench) {
    double percent = 100 * bench.preferences.volume;
    ImGui::Dummy({em(14), 0});
    if (number_control("Volume", percent, {0, 100}, "%.0f %%", "How loud breaks and clinks are.")) {
        bench.preferences.volume = percent / 100;
    }
}

struct Menu {
    const char* name;
    void (*more_items)(Workbench&);  ///< After its commands.
};

constexpr auto kMenus = std::to_array<Menu>({{"File", unsaved_items},
                                             {"Scenes", scene_items},
                                             {"Play", nullptr},
                                             {"Presets", preset_items},
                                             {"Record", format_items},
                                             {"View", look_items},
                                             {"Overlays", nullptr},
                                             {"Sound", volume_item}});

void draw_menu(const Menu& menu, Workbench& bench) {
    for (const UiCommand& command : ui_commands()) {
        if (command.menu == menu.name &&
            ImGui::MenuItem(command.label, command.shortcut.name().c_str(),
                            command.is_on != nullptr && command.is_on(bench),
                            command.is_available(bench))) {
            run_command(command, bench);
        }
    }
    if (menu.more_items != nullptr) {
        menu.more_items(bench);
    }
}

void draw_status(const Workbench& bench, double frame_ms) {
    const std::optional<double> click_ms = bench.session.last_strike_ms();
    const std::size_t pieces = bench.stage().pieces().size();
    const std::string line =
        fmt::format("{} piece{}  ·  frame {:.1f} ms{}", pieces, pieces == 1 ? "" : "s", frame_ms,
                    click_ms ? fmt::format("  ·  last click {:.2f} ms", *click_ms) : "");
    const float left = ImGui::GetWindowWidth() - ImGui::CalcTextSize(line.c_str()).x - em(0.8F);
    if (left > ImGui::GetCursorPosX()) {
        ImGui::SetCursorPosX(left);
        dim_text(line);
    }
}

/// Goes on along the row, or to the next one if an item of `width` would not fit.
void flow(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void draw_play_controls(Workbench& bench, float height) {
    constexpr auto kControls = std::to_array<std::pair<const char*, const char*>>({
        {"Pause", "Pause or play"},
        {"Step", "Pause, and go on by one tick"},
        {"Slow", "Slow motion"},
        {"Undo", "Take the last action back"},
        {"Reset", "Make everything whole again, and keep the settings"},
        {"Tune", "Loop the last strike, and redo it whenever a slider moves"},
        {"Record", "Start or stop a take. The Record menu has its format"},
        {"Replay", "Play the last take again, with any sliders that you have moved since"},
    });
    const float width = em(3.7F);
    ImGui::SameLine();
    ImGui::Dummy(
        {std::max(0.0F, ImGui::GetContentRegionAvail().x -
                            kControls.size() * (width + ImGui::GetStyle().ItemSpacing.x) - 1),
         0});
    for (const auto& [label, help] : kControls) {
        flow(width);
        command_button(label, ui_command(label), {width, height}, help, bench);
    }
}

void key_line(std::string_view keys, std::string_view what) {
    coloured_text(keys, kAccent);
    ImGui::SameLine(em(6));
    text(what);
}

}  // namespace

void command_button(const char* label, const UiCommand& command, Vec2 size, std::string_view help,
                    Workbench& bench) {
    if (lit_button(label, command.is_on != nullptr && command.is_on(bench), to_imgui(size))) {
        run_command(command, bench);
    }
    tooltip(fmt::format("{} ({}).", help, command.shortcut.name()));
}

void draw_menu_bar(Workbench& bench, double frame_ms) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.45F)});
    if (ImGui::BeginMainMenuBar()) {
        for (const Menu& menu : kMenus) {
            if (ImGui::BeginMenu(menu.name)) {
                draw_menu(menu, bench);
                ImGui::EndMenu();
            }
        }
        draw_status(bench, frame_ms);
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar();
}

float draw_toolbar(Workbench& bench, const Toolbox& tools, float left) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.27F), em(0.27F)});
    begin_dock("Toolbar", {left, ImGui::GetFrameHeight()},
               {ImGui::GetIO().DisplaySize.x - left, 0});
    const float side = em(2.3F);
    for (std::size_t i = 0; i < tools.size(); ++i) {
        const ToolInfo info = tools[i].tool->info();
        if (i > 0) {
            flow(side);
        }
        if (lit_button(fmt::format("##{}", info.name).c_str(), i == bench.tool, {side, side})) {
            bench.tool = i;
        }
        draw_picture(*ImGui::GetWindowDrawList(), bench.thumbnails.texture_of(tools[i].icon),
                     Vec2(1), item_bounds(em(0.35F)), i == bench.tool ? kInk : kText);
        tooltip(fmt::format("{} ({})\n{}", info.name, info.key, info.hint));
    }
    const float width = em(6.2F);
    flow(width);
    if (inviting_button("Challenges", {width, side})) {
        bench.levels_visible = true;
    }
    tooltip("Levels with goals and stars (L).");
    draw_play_controls(bench, side);
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    ImGui::PopStyleVar(2);
    return bottom;
}

void draw_key_list(Workbench& bench, const Toolbox& tools) {
    ImGui::SetNextWindowPos(to_imgui(from_imgui(ImGui::GetIO().DisplaySize) / 2.0),
                            ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin(
        "Keys", &bench.keys_visible,
        ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove);
    ImGui::BeginGroup();
    for (const ToolSlot& slot : tools) {
        key_line(std::string(1, slot.tool->info().key), slot.tool->info().name);
    }
    key_line("Wheel", "Zoom");
    key_line("Right drag", "Pan");
    constexpr int kLinesInColumn = 15;
    int line = 0;
    for (const UiCommand& command : ui_commands()) {
        if (command.shortcut.key == 0) {
            continue;
        }
        if (line++ % kLinesInColumn == 0) {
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
