#include "ui/panels/sandbox_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "formats/preset_file.hpp"
#include "ui/panels/crop_dialog.hpp"
#include "ui/tools/setting_rows.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// The object whose values the panel shows, and its material.
void draw_selection(ToolContext& context) {
    const std::optional<int> selection = context.selection();
    if (!selection) {
        ImGui::AlignTextToFramePadding();
        dim_text("The scene is empty");
        return;
    }
    std::vector<std::string_view> names;
    int current = 0;
    for (const Object& object : context.stage().objects()) {
        if (!object.deleted) {
            current = &object == &context.stage().objects()[*selection]
                          ? static_cast<int>(names.size())
                          : current;
            names.push_back(object.definition().name);
        }
    }
    const std::optional<int> other =
        choice_list("##object", names, current, label_width() - ImGui::GetStyle().ItemSpacing.x);
    const std::string name(names[other.value_or(current)]);
    context.select(name);
    tooltip(
        "The panel shows the values in force for this object. Pointing at another one selects it.");
    ImGui::SameLine();
    const int material = material_named(context.stage().objects()[*selection].material().name);
    if (const std::optional<int> chosen =
            choice_list("##material", material_names(), material, -1)) {
        context.act(EditAction{.object = name, .material = chosen});
    }
    tooltip(
        "What this object is made of. A slider that you have moved, marked with a dot, outranks "
        "its material.");
}

/// A picture arrives hanging, and must stand before it can be brought down.
void draw_stand_button(ToolContext& context, int object) {
    constexpr double kOnTheFloor = 0.1;  // Metres.
    const Stage& stage = context.stage();
    const std::optional<std::size_t> whole = stage.find_whole(object);
    if (!whole || !stage.pieces()[*whole].pinned || !stage.has_walls()) {
        return;
    }
    const SceneObject& definition = stage.objects()[object].definition();
    const double bottom = stage.pieces()[*whole].world_bounds().min.y;
    if (bottom < kOnTheFloor) {
        return;
    }
    const bool pressed = lit_button("Stand it on the floor", false, {-1, 0});
    tooltip("Take it off its wire. With Stress on, a hole in its foot can then bring it down.");
    if (pressed) {
        context.act(EditAction{
            .object = definition.name, .y = definition.centre.y - bottom, .pinned = false});
    }
}

void draw_picture_controls(ToolContext& context, FileActions& files) {
    const std::optional<int> selection = context.selection();
    if (!selection || !context.stage().objects()[*selection].sprite().has_file() ||
        context.stage().objects()[*selection].sprite().is_placeholder()) {
        return;
    }
    const std::string name = context.stage().objects()[*selection].definition().name;
    bool on = context.stage().objects()[*selection].is_cut_out();
    ImGui::Separator();
    if (checkbox("Cut out the background", on,
                 "Make the flat colour around this picture transparent.")) {
        files.cut_out(name, on);
    }
    if (files.can_crop() && crop_button(context.stage().objects()[*selection].sprite())) {
        files.crop();
    }
    draw_stand_button(context, *selection);
    ImGui::Spacing();
}

void draw_styles(ToolContext& context) {
    const bool tumbles = context.stage().settings()[Setting::Tumble] > 0;
    const bool is_classic = !tumbles && context.stage().settings()[Setting::Stress] == 0;
    const float width = share_of_row(2);
    const auto style = [&](const char* label, bool lit, std::string_view preset,
                           std::string_view help) {
        if (lit_button(label, lit, {width, 0})) {
            context.move_sliders(load_preset(preset).settings);
        }
        tooltip(help);
    };
    style("Tumbling", tumbles, kPlayPreset,
          "Most shards fly out of play and come to lie flat. Those still in play stand upright, "
          "with a bright rim. It also turns Stress on.");
    ImGui::SameLine();
    style("Classic", is_classic, kClassicPreset,
          "The flat break, in which every shard stays in play. It turns Stress off, and sets "
          "Shards back to auto.");
}

void draw_tool_options(ToolContext& context, const Toolbox& tools, FileActions& files) {
    heading(tools.in_hand().name);
    ImGui::PushID(tools.in_hand().name);
    const float options_top = ImGui::GetCursorPosY();
    tools.tool().draw_options(context);
    if (ImGui::GetCursorPosY() == options_top) {
        ImGui::PushTextWrapPos();
        dim_text(tools.in_hand().hint);
        ImGui::PopTextWrapPos();
    }
    ImGui::PopID();
    ImGui::Spacing();
    draw_picture_controls(context, files);
}

/// With `commands`, the switch of the stress has a button for its overlay.
void draw_break_settings(ToolContext& context, Commands* commands = nullptr) {
    draw_settings(SettingGroup::Cracks, context);
    ImGui::Separator();
    draw_styles(context);
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.group == SettingGroup::World) {
            draw_setting(spec, context);
        }
        if (spec.id == Setting::Stress && commands != nullptr) {
            ImGui::SameLine();
            commands->button("Show it", CommandId::ShowStress, {-1, 0},
                             "Colour each piece by how near it is to breaking");
        }
    }
}

/// Typing in one field is one change.
void draw_words(ToolContext& context) {
    constexpr std::size_t kLongest = 300;  // Bytes.
    Level level = *context.draft().level;
    std::string hint = context.draft().hint;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const auto field = [&](const char* name, const char* prompt, std::string& words) {
        const ImGuiID id = ImGui::GetID(name);
        ImGui::SetNextItemWidth(-1);
        const bool typed =
            ImGui::InputTextWithHint(name, prompt, &words, ImGuiInputTextFlags_AutoSelectAll);
        name_item(name);
        note_letters(words);
        if (typed && words.size() <= kLongest) {
            Scene scene = context.draft();
            scene.level = std::make_shared<const Level>(level);
            scene.hint = hint;
            context.revise(std::move(scene), storage.GetBool(id));
        }
        storage.SetBool(id, ImGui::IsItemActive() && (typed || storage.GetBool(id)));
    };
    field("##Title", "Title", level.title);
    field("##Hint", "A line for the player", hint);
    field("##Clue", "A clue, after three failures", level.clue);
}

void draw_timers(const Session& session, double frame_ms) {
    const std::optional<double> click_ms = session.last_strike_ms();
    dim_text(fmt::format("Frame {:.1f} ms{}", frame_ms,
                         click_ms ? fmt::format(", click {:.2f} ms", *click_ms) : ""));
}

}  // namespace

float draw_editor_panel(ToolContext& context, const Toolbox& tools, FileActions& files) {
    const float width = begin_panel();
    draw_words(context);
    if (!tools.in_hand().needs_editor()) {
        ImGui::Separator();
        draw_selection(context);
    }
    draw_tool_options(context, tools, files);
    if (fold("How things break")) {
        draw_break_settings(context);
        ImGui::Separator();
        draw_blow_choice(context);
        draw_settings(SettingGroup::Pattern, context);
    }
    ImGui::End();
    return width;
}

float draw_sandbox_panel(ToolContext& context, const Toolbox& tools, Commands& commands,
                         FileActions& files, double frame_ms) {
    const float width = begin_panel();
    draw_selection(context);
    ImGui::Separator();
    draw_break_settings(context, &commands);
    draw_tool_options(context, tools, files);
    if (fold("Timing")) {
        draw_settings(SettingGroup::Timing, context);
    }
    if (fold("Fine tuning")) {
        draw_settings(SettingGroup::Fine, context);
        draw_timers(context.document().session(), frame_ms);
    }
    if (fold("Overlays")) {
        for (const UiCommand& command : commands.all()) {
            bool on = command.on();
            if (command.menu == "Overlays" &&
                checkbox(command.label, on,
                         "Shown over the pieces (" + command.shortcut.name() + ").")) {
                commands.ask(command);
            }
        }
    }
    if (fold("More settings")) {
        draw_settings(SettingGroup::More, context);
        draw_material_choice(context);
    }
    ImGui::End();
    return width;
}

}  // namespace shatterbox
