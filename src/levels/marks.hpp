#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

constexpr Rgba kGoalColour{96, 214, 255, 255};
constexpr Rgba kGoldColour{255, 205, 84, 255};
constexpr Rgba kMarkColour{255, 110, 120, 255};
constexpr Rgba kKeepColour{112, 232, 150, 255};

/// Words in the world.
struct Label {
    std::string words;
    Vec2 at{};
    Vec2 pivot{0.5};  ///< Its point that is at `at`, from (0, 0) at its top left to (1, 1).
    std::optional<Rgba> colour{};
};

/// The `label` of each object that has one: under it, or once it is broken, where it was placed.
std::vector<Label> object_labels(const Stage& stage);

/// How a level shows one piece.
struct PieceMark {
    std::optional<Rgba> outline{};
    std::optional<Label> label{};
};

/// An outline, and words on top of the piece.
inline PieceMark flagged(const Placed& piece, std::string words, Rgba colour) {
    const Bounds box = piece.world_bounds();
    return {colour, Label{std::move(words), {box.centre().x, box.max.y}, {0.5, 1.2}, colour}};
}

}  // namespace shatterbox
