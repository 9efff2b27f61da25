#include "ui/panel.hpp"

#include <fmt/core.h>

#include "ui/commands.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

constexpr float kWidthEms = 17;

/// Says where a value comes from.
SettingState state_of(const SettingSpec& spec, const Workbench& bench, const Object* object) {
    const Settings& chosen = bench.stage().settings();
    SettingState state{chosen[spec.id], chosen[spec.id] == kAutomatic,
                       bench.session.overrides().has(spec.id), "the default"};
    // These describe objects still to come, or that name nothing, and not the selected one.
    if (object != nullptr && spec.id != Setting::AlphaThreshold && spec.id != Setting::Material &&
        spec.id != Setting::Cutout) {
        state.value = object->resolve(chosen)[spec.id];
    }
    if (state.moved) {
        state.source = "your choice";
    } else if (chosen.has(spec.id)) {
        state.source = "set for this scene";
    } else if (object != nullptr && object->material().settings.has(spec.id)) {
        state.source = fmt::format("what {} has", object->material().name);
    }
    return state;
}

/// The object whose values the panel shows, and its material.
void draw_selection(Workbench& bench) {
    const std::optional<int> selection = bench.selection();
    if (!selection) {
        ImGui::AlignTextToFramePadding();
        dim_text("The scene is empty");
        return;
    }
    std::vector<std::string_view> names;
    int current = 0;
    for (const Object& object : bench.stage().objects()) {
        if (!object.deleted) {
            current = &object == &bench.stage().objects()[*selection]
                          ? static_cast<int>(names.size())
                          : current;
            names.push_back(object.definition().name);
        }
    }
    const std::optional<int> other =
        choice_list("##object", names, current, label_width() - ImGui::GetStyle().ItemSpacing.x);
    bench.selected = names[other.value_or(current)];
    tooltip(
        "The panel shows the values in force for this object. Pointing at another one selects it.");
    ImGui::SameLine();
    const int material = material_named(bench.stage().objects()[*selection].material().name);
    if (const std::optional<int> chosen =
            choice_list("##material", material_names(), material, -1)) {
        bench.session.act(EditAction{.object = bench.selected, .material = chosen});
    }
    tooltip(
        "What this object is made of. A slider that you have moved, marked with a dot, outranks "
        "its material.");
}

void draw_cutout_switch(Workbench& bench) {
    const std::optional<int> selection = bench.selection();
    if (!selection || bench.stage().objects()[*selection].sprite().is_builtin()) {
        return;
    }
    const std::string name = bench.stage().objects()[*selection].definition().name;
    bool on = bench.stage().objects()[*selection].is_cut_out();
    ImGui::Separator();
    if (checkbox("Cut out the background", on,
                 "Make the flat colour around this picture transparent.")) {
        bench.cut_out(name, on);
    }
    ImGui::Spacing();
}

}  // namespace

void draw_setting(const SettingSpec& spec, Workbench& bench) {
    const std::optional<int> selection = bench.selection();
    const SettingState state =
        state_of(spec, bench, selection ? &bench.stage().objects()[*selection] : nullptr);
    if (const std::optional<double> value = setting_control(spec, state)) {
        bench.move_sliders({{spec.id, *value}});
    }
}

void draw_settings(SettingGroup group, Workbench& bench) {
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.group == group) {
            draw_setting(spec, bench);
        }
    }
}

float begin_panel() {
    const float top = ImGui::GetFrameHeight();
    begin_dock("Panel", {0, top}, {em(kWidthEms), ImGui::GetIO().DisplaySize.y - top});
    return em(kWidthEms);
}

float draw_panel(Workbench& bench, Tool& tool) {
    const float width = begin_panel();
    draw_selection(bench);
    ImGui::Separator();
    draw_settings(SettingGroup::Cracks, bench);
    ImGui::Separator();
    draw_settings(SettingGroup::World, bench);
    heading(tool.info().name);
    ImGui::PushID(tool.info().name);
    const float options_top = ImGui::GetCursorPosY();
    tool.draw_options(bench);
    if (ImGui::GetCursorPosY() == options_top) {
        ImGui::PushTextWrapPos();
        dim_text(tool.info().hint);
        ImGui::PopTextWrapPos();
    }
    ImGui::PopID();
    ImGui::Spacing();
    draw_cutout_switch(bench);
    if (ImGui::CollapsingHeader("Overlays")) {
        for (const UiCommand& command : ui_commands()) {
            bool on = command.menu == "Overlays" && command.is_on(bench);
            if (command.menu == "Overlays" &&
                checkbox(command.label, on,
                         "Shown over the pieces (" + command.shortcut.name() + ").")) {
                run_command(command, bench);
            }
        }
    }
    if (ImGui::CollapsingHeader("More settings")) {
        draw_settings(SettingGroup::More, bench);
        draw_material_choice(bench);
    }
    ImGui::End();
    return width;
}

}  // namespace shatterbox
