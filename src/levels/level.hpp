#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "levels/goal.hpp"
#include "levels/move.hpp"

namespace shatterbox {

/// A number above 0 for some of move_kinds(), by name.
using ToolUses = std::map<std::string_view, int>;

inline int uses_of(const ToolUses& uses, std::string_view kind) {
    const auto found = uses.find(kind);
    return found != uses.end() ? found->second : 0;
}

inline int total_of(const ToolUses& uses) {
    int total = 0;
    for (const auto& entry : uses) {
        total += entry.second;
    }
    return total;
}

constexpr Range kUses{0, 99};  ///< Of one tool.

/// What makes a scene a challenge.
struct Level {
    std::string id{};  ///< Its key in the player's progress.
    std::string title;
    std::string default_title{};  ///< The name of its file, if that gave it no title.
    std::string clue{};           ///< Offered after several failures.
    Goal goal{};
    ToolUses uses{};
    int par = 0;                     ///< No more uses than this earn a star.
    std::vector<Setting> sliders{};  ///< The settings that are handed to the player.
    std::optional<Bounds> zone{};    ///< Where tools work, if not everywhere.
    std::vector<TimedAction> solution{};

    bool operator==(const Level&) const = default;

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
