#pragma once

#include "sim/crumbler.hpp"

namespace shatterbox {

/// After a tick of crumbling: the flames on burning wood and rope light the wood, rope and
/// explosive that they touch, and pop balloons.
void spread_fire(Stage& stage, Crumbler& crumbler, const SettingLayers& layers);

}  // namespace shatterbox
