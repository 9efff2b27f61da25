#pragma once

#include <vector>

#include "sim/slice_forecast.hpp"
#include "ui/tools/tool.hpp"

namespace shatterbox {

/// Shows what a slice will cut and what it will not, while its line is drawn.
class SlicePreview {
public:
    void draw(const Session& session, const SliceAction& line, const Pointer& pointer);

private:
    // What the crossings were worked out for.
    Segment line_;
    std::uint64_t state_ = 0;

    std::vector<Crossing> crossings_;
};

}  // namespace shatterbox
