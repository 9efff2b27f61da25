#include "play/sliders.hpp"

namespace shatterbox {
namespace {

Settings only_those_in(const Settings& settings, const Settings& others) {
    Settings shared;
    for (const SettingSpec& spec : setting_specs()) {
        if (settings.has(spec.id) && others.has(spec.id)) {
            shared.set(spec.id, settings[spec.id]);
        }
    }
    return shared;
}

}  // namespace

void yield_strikes_to(const Settings& sliders, Scene& scene) {
    const Settings unset = Settings().changes_from(sliders);
    for (TimedAction& timed : scene.actions) {
        if (auto* strike = std::get_if<ShatterAction>(&timed.action)) {
            strike->settings = unset.over(strike->settings);
        }
    }
}

void write_in(const Settings& sliders, Scene& scene) {
    scene.settings = sliders.over(scene.settings);
    Settings contested;
    Settings forced_at_once;
    for (TimedAction& timed : scene.actions) {
        if (auto* set = std::get_if<SetAction>(&timed.action);
            set != nullptr && set->rank != SettingRank::Scripted) {
            set->settings = only_those_in(sliders, set->settings).over(set->settings);
            forced_at_once = &timed == &scene.actions.front() && timed.tick == 0 ? set->settings
                                                                                 : forced_at_once;
        } else if (const Settings* own = settings_of(timed.action)) {
            contested = only_those_in(sliders, *own).over(contested);
        }
    }
    if (const Settings forced = contested.over(forced_at_once); forced_at_once != Settings()) {
        std::get<SetAction>(scene.actions.front().action).settings = forced;
    } else if (forced != Settings()) {
        scene.actions.insert(scene.actions.begin(), {0, SetAction{forced, SettingRank::Forced}});
    }
}

}  // namespace shatterbox
