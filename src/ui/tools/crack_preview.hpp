#pragma once

#include <memory>
#include <vector>

#include "sim/stage.hpp"

namespace shatterbox {

/// Shows the very cracks that a strike would make.
class CrackPreview {
public:
    void draw(const Stage& stage, const Hit& hit, const Settings& settings,
              const Projective& to_screen);

private:
    // What the lines were worked out for.
    std::shared_ptr<const Shape> shape_;
    Pixel pixel_{};
    Settings settings_;

    std::vector<Polyline> lines_;
};

}  // namespace shatterbox
