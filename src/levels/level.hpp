#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "levels/goal.hpp"
#include "scene/action.hpp"

namespace shatterbox {

/// The tools that a level may allow, by the names of their actions.
constexpr auto kLevelTools =
    std::to_array<std::string_view>({"shatter", "crumble", "slice", "blast", "throw"});
/// A number for each of kLevelTools.
using ToolUses = std::array<int, kLevelTools.size()>;

/// Metres a second: the hardest that a player can throw.
constexpr double kMaxThrowSpeed = 40;

/// What makes a scene a challenge.
struct Level {
    std::string id;  ///< Its key in the player's progress.
    std::string title;
    Goal goal;
    ToolUses uses{};
    int par = 0;                   ///< No more uses than this earn a star.
    std::vector<Setting> sliders;  ///< The settings that are handed to the player.
    std::optional<Bounds> zone;    ///< Where tools work, if not everywhere.
    std::vector<TimedAction> solution;

    [[nodiscard]] std::vector<Ring> fixtures() const;
    /// Adds its figures, and outlines what is marked and what must be kept. `frame` is of `stage`.
    void mark(const Stage& stage, Frame& frame) const;
    [[nodiscard]] std::vector<Label> labels(const Stage& stage) const;

    /// Whether the player may set all of these.
    [[nodiscard]] bool hands_over(const Settings& settings) const {
        return std::ranges::all_of(setting_specs(), [&](const SettingSpec& spec) {
            return !settings.has(spec.id) || std::ranges::count(sliders, spec.id) > 0;
        });
    }
};

}  // namespace shatterbox
