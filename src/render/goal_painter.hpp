#pragma once

#include "levels/level.hpp"
#include "render/sprite_batch.hpp"

namespace shatterbox {

constexpr Rgba kGoalColour{96, 214, 255, 255};
constexpr Rgba kGoldColour{255, 205, 84, 255};
constexpr Rgba kMarkColour{255, 110, 120, 255};
constexpr Rgba kKeepColour{112, 232, 150, 255};

/// Adds a level's lines, bin and zone, and outlines what is marked and what must be kept.
void paint_level(SpriteBatch& batch, const Stage& stage, const Level& level, double progress);

}  // namespace shatterbox
