#pragma once

#include <map>
#include <memory>

#include "geometry/view.hpp"
#include "sim/stage.hpp"
#include "ui/widgets/picture_box.hpp"

namespace shatterbox {

/// Colours each piece by how near it is to breaking, and marks the worst places.
class StressOverlay {
public:
    void draw(const Stage& stage, const View& view, double progress);

private:
    struct Painting {
        PictureBox picture;
        Affine to_picture;
    };

    const Painting& painting_of(const std::shared_ptr<const StressField>& field);

    std::map<std::weak_ptr<const StressField>, Painting, std::owner_less<>> paintings_;
};

/// The scale of the colours, or why there are none, in a corner of the area.
void draw_stress_legend(const Stage& stage, const Bounds& area);

}  // namespace shatterbox
