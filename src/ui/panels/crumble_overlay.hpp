#pragma once

#include <memory>
#include <optional>

#include "geometry/view.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {

/// Shows triangles coloured by the order in which they leave, from yellow to violet.
class CrumbleOverlay {
public:
    /// For all that is crumbling, and for the `selected` object as Play would crumble it.
    void draw(const Simulation& simulation, std::optional<int> selected, const View& view,
              double progress);

private:
    // What the plan was worked out for.
    std::shared_ptr<const Shape> shape_;
    Pixel pixel_{};
    double size_ = 0;
    double side_ = 0;

    CrumbleMesh plan_;
};

}  // namespace shatterbox
