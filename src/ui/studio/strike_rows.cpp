#include "ui/studio/strike_rows.hpp"

#include <fmt/core.h>

#include "play/blows.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

void draw_strike_choice(Director& director) {
    const std::vector<TimedAction>& actions = director.scene().actions;
    std::vector<std::size_t> strikes;
    for (std::size_t index = 0; index < actions.size(); ++index) {
        if (is_one_of<ShatterAction>(actions[index].action)) {
            strikes.push_back(index);
        }
    }
    if (strikes.empty()) {
        return;
    }
    std::vector<std::string> names;
    while (names.size() < strikes.size()) {
        names.push_back(fmt::format("{} of {}", names.size() + 1, strikes.size()));
    }
    const auto current = std::ranges::find(strikes, director.strike) - strikes.begin();
    if (const std::optional<int> chosen =
            list_control("Strike", {names.begin(), names.end()}, static_cast<int>(current),
                         "The strike whose reach and power are below. You can also click its mark. "
                         "Shift+click the picture for another.")) {
        director.strike = strikes[*chosen];
    }
}

}  // namespace

bool can_set_own_blow(const Director& director) {
    const auto forces_blow = [](const TimedAction& timed) {
        const auto* set = std::get_if<SetAction>(&timed.action);
        return set != nullptr && set->rank != SettingRank::Scripted &&
               (set->settings.has(Setting::Reach) || set->settings.has(Setting::Power));
    };
    return settings_of_strike(director.scene(), director.strike) &&
           std::ranges::none_of(director.scene().actions, forces_blow);
}

void draw_strike_rows(Director& director) {
    ImGui::BeginGroup();
    draw_strike_choice(director);
    const Settings in_force =
        settings_of_strike(director.scene(), director.strike).value_or(Settings());
    std::optional<Settings> changes = blow_buttons(in_force);
    for (const Setting setting : kBlowSettings) {
        const bool is_own =
            settings_of(director.scene().actions[director.strike].action)->has(setting);
        if (const std::optional<double> value = setting_control(
                spec_of(setting),
                {in_force[setting], false, is_own && in_force[setting] != kWholeBlow[setting],
                 is_own ? "set for this strike" : "what the clip has"})) {
            changes = Settings{{setting, *value}};
        }
    }
    if (changes) {
        director.revise(with_strike_settings(director.scene(), director.strike, *changes));
    }
    if (director.has_composition()) {
        if (lit_button("Build up in three hits", false, {-1, 0})) {
            director.revise(with_build_up(director.scene(), director.strike));
        }
        tooltip("Two strikes crack the picture, and a third breaks it. They replace all others.");
    }
    ImGui::EndGroup();
    director.shows_strikes = ImGui::IsItemHovered() || ImGui::IsItemActive();
}

}  // namespace shatterbox
