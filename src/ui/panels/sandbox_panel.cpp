#include "ui/panels/sandbox_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ui/tools/setting_rows.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// The object whose values the panel shows, and its material.
void draw_selection(Hand& hand) {
    const std::optional<int> selection = hand.selection();
    if (!selection) {
        ImGui::AlignTextToFramePadding();
        dim_text("The scene is empty");
        return;
    }
    std::vector<std::string_view> names;
    int current = 0;
    for (const Object& object : hand.stage().objects()) {
        if (!object.deleted) {
            current = &object == &hand.stage().objects()[*selection]
                          ? static_cast<int>(names.size())
                          : current;
            names.push_back(object.definition().name);
        }
    }
    const std::optional<int> other =
        choice_list("##object", names, current, label_width() - ImGui::GetStyle().ItemSpacing.x);
    const std::string name(names[other.value_or(current)]);
    hand.select(name);
    tooltip(
        "The panel shows the values in force for this object. Pointing at another one selects it.");
    ImGui::SameLine();
    const int material = material_named(hand.stage().objects()[*selection].material().name);
    if (const std::optional<int> chosen =
            choice_list("##material", material_names(), material, -1)) {
        hand.act(EditAction{.object = name, .material = chosen});
    }
    tooltip(
        "What this object is made of. A slider that you have moved, marked with a dot, outranks "
        "its material.");
}

void draw_cutout_switch(const Hand& hand, FileActions& files) {
    const std::optional<int> selection = hand.selection();
    if (!selection || hand.stage().objects()[*selection].sprite().is_builtin()) {
        return;
    }
    const std::string name = hand.stage().objects()[*selection].definition().name;
    bool on = hand.stage().objects()[*selection].is_cut_out();
    ImGui::Separator();
    if (checkbox("Cut out the background", on,
                 "Make the flat colour around this picture transparent.")) {
        files.cut_out(name, on);
    }
    ImGui::Spacing();
}

/// Each is lit while all its settings are in force.
void draw_styles(Hand& hand) {
    struct Style {
        const char* label;
        Settings settings;
        std::string_view help;
    };
    static const std::array styles{
        Style{"Tumbling", load_preset(kPlayPreset),
              "Shards spin, and most fly out of the plane: the play preset."},
        Style{"Classic", load_preset(kClassicPreset),
              "The flat break, in which every shard stays in play."}};
    const float width = share_of_row(styles.size());
    for (const Style& style : styles) {
        const bool in_force = std::ranges::all_of(setting_specs(), [&](const SettingSpec& spec) {
            return !style.settings.has(spec.id) ||
                   style.settings[spec.id] == hand.stage().settings()[spec.id];
        });
        if (&style != styles.data()) {
            ImGui::SameLine();
        }
        if (lit_button(style.label, in_force, {width, 0})) {
            hand.move_sliders(style.settings);
        }
        tooltip(style.help);
    }
}

void draw_timers(const Session& session, double frame_ms) {
    const std::optional<double> click_ms = session.last_strike_ms();
    dim_text(fmt::format("Frame {:.1f} ms{}", frame_ms,
                         click_ms ? fmt::format(", click {:.2f} ms", *click_ms) : ""));
}

}  // namespace

float draw_sandbox_panel(Hand& hand, const Toolbox& tools, Commands& commands, FileActions& files,
                         double frame_ms) {
    const float width = begin_panel();
    draw_selection(hand);
    ImGui::Separator();
    draw_settings(SettingGroup::Cracks, hand);
    ImGui::Separator();
    draw_styles(hand);
    draw_settings(SettingGroup::World, hand);
    heading(tools.in_hand().name);
    ImGui::PushID(tools.in_hand().name);
    const float options_top = ImGui::GetCursorPosY();
    tools.tool().draw_options(hand);
    if (ImGui::GetCursorPosY() == options_top) {
        ImGui::PushTextWrapPos();
        dim_text(tools.in_hand().hint);
        ImGui::PopTextWrapPos();
    }
    ImGui::PopID();
    ImGui::Spacing();
    draw_cutout_switch(hand, files);
    if (fold("Timing")) {
        draw_settings(SettingGroup::Timing, hand);
    }
    if (fold("Fine tuning")) {
        draw_settings(SettingGroup::Fine, hand);
        draw_timers(hand.document().session(), frame_ms);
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
        draw_settings(SettingGroup::More, hand);
        draw_material_choice(hand);
    }
    ImGui::End();
    return width;
}

}  // namespace shatterbox
