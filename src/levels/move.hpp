#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scene/action.hpp"

namespace shatterbox {

/// Metres a second: the hardest that a player can throw.
constexpr double kMaxThrowSpeed = 40;

/// An action as a level sees it.
struct Move {
    std::vector<Vec2> points;
    bool is_plain = true;  ///< As the mouse would make it.
    Settings settings{};
    bool always_costs = false;  ///< Even if it changes nothing.
    std::string_view kind{};
};

/// What a level can give uses of.
struct MoveKind {
    std::string_view name;  ///< That of its action.
    std::optional<Move> (*of)(const Action&);
};

std::span<const MoveKind> move_kinds();
std::optional<Move> move_of(const Action& action);

}  // namespace shatterbox
