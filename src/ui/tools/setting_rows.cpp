#include "ui/tools/setting_rows.hpp"

#include <fmt/core.h>

#include "play/blows.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Says where a value comes from.
SettingState state_of(const SettingSpec& spec, const ToolContext& context, const Object* object) {
    const Settings& chosen = context.stage().settings();
    SettingState state{chosen[spec.id], chosen[spec.id] == kAutomatic,
                       context.document().sliders().has(spec.id), "the default"};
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

}  // namespace

void draw_setting(const SettingSpec& spec, ToolContext& context) {
    const std::optional<int> selection = context.selection();
    const SettingState state =
        state_of(spec, context, selection ? &context.stage().objects()[*selection] : nullptr);
    if (const std::optional<double> value = setting_control(spec, state)) {
        context.move_sliders({{spec.id, *value}});
    }
}

void draw_settings(SettingGroup group, ToolContext& context) {
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.group == group) {
            draw_setting(spec, context);
        }
    }
}

void draw_blow_choice(ToolContext& context) {
    std::optional<Settings> chosen = blow_buttons(context.stage().settings());
    if (!chosen) {
        return;
    }
    // A slider that is not needed is let go of, since it would outrank the scene's script.
    for (const Setting setting : kBlowSettings) {
        if ((*chosen)[setting] == kWholeBlow[setting] &&
            !context.document().arranged().settings.has(setting)) {
            chosen->set(setting, kUnset);
        }
    }
    context.move_sliders(*chosen);
}

bool makes_fire(const Stage& stage) {
    return fragment_type_at(stage.settings().whole(Setting::FragmentType)).is_fire;
}

void draw_fire_switch(ToolContext& context) {
    if (bool on = makes_fire(context.stage());
        checkbox("Crumble sets fire", on,
                 "Wood then burns, and lights the wood, rope and explosive that it touches. For a "
                 "fuse, tie a rope from wood to a keg, and light the wood.")) {
        context.move_sliders({{Setting::FragmentType, on ? fire_type() : 0}});
    }
}

void draw_material_choice(ToolContext& context) {
    if (const std::optional<int> chosen = list_control(
            "Made of", material_names(), context.material,
            "For the material tool, and for your own pictures as you place, drop or open them.")) {
        context.material = *chosen;
    }
}

}  // namespace shatterbox
