#pragma once

#include "sim/stage.hpp"

namespace shatterbox {

/// A hand that holds one pixel of a piece and pulls it toward a target.
class Grab {
public:
    /// Unpins the piece. One that is out of the plane stays out of it.
    Grab(Stage& stage, const Hit& hit, Vec2 target);

    void move_to(Vec2 target) { target_ = target; }

    /// Sets the piece's velocity for the coming step, if it still exists.
    void pull(Stage& stage) const;

private:
    int piece_;
    Vec2 pixel_;
    Vec2 target_;
};

}  // namespace shatterbox
