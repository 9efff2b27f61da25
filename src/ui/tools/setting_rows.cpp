#include "ui/tools/setting_rows.hpp"

#include <fmt/core.h>

#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Says where a value comes from.
SettingState state_of(const SettingSpec& spec, const Hand& hand, const Object* object) {
    const Settings& chosen = hand.stage().settings();
    SettingState state{chosen[spec.id], chosen[spec.id] == kAutomatic,
                       hand.document().sliders().has(spec.id), "the default"};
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

void draw_setting(const SettingSpec& spec, Hand& hand) {
    const std::optional<int> selection = hand.selection();
    const SettingState state =
        state_of(spec, hand, selection ? &hand.stage().objects()[*selection] : nullptr);
    if (const std::optional<double> value = setting_control(spec, state)) {
        hand.move_sliders({{spec.id, *value}});
    }
}

void draw_settings(SettingGroup group, Hand& hand) {
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.group == group) {
            draw_setting(spec, hand);
        }
    }
}

bool makes_fire(const Stage& stage) {
    return fragment_type_at(stage.settings().whole(Setting::FragmentType)).is_fire;
}

void draw_fire_switch(Hand& hand) {
    if (bool on = makes_fire(hand.stage());
        checkbox("Crumble sets fire", on,
                 "Wood then burns, and lights the wood, rope and explosive that it touches. For a "
                 "fuse, tie a rope from wood to a keg, and light the wood.")) {
        hand.move_sliders({{Setting::FragmentType, on ? fire_type() : 0}});
    }
}

void draw_material_choice(Hand& hand) {
    if (const std::optional<int> chosen = list_control(
            "Made of", material_names(), hand.material,
            "For the material tool, and for your own pictures as you place, drop or open them.")) {
        hand.material = *chosen;
    }
}

}  // namespace shatterbox
