#pragma once

#include "fracture/run_mask.hpp"
#include "geometry/work_budget.hpp"

namespace shatterbox {

/// Grows the labels of `owned` through `unowned` a pixel at a time, so that each label stays
/// connected. `covered` is all that is owned in the end; `rest` is what no label could reach.
Cut grow_connected(const LabelMap& owned, RunMask unowned, WorkMeter meter = {});

/// Labels every pixel of `box`. Those of `fringe`, and all within `margin` of an owned pixel, get
/// the label of a near one; the rest get a label of their row.
LabelMap grow_to_fill(const LabelMap& owned, const PixelBox& box, const RunMask& fringe,
                      int margin);

}  // namespace shatterbox
