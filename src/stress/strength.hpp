#pragma once

#include <vector>

#include "fracture/damage.hpp"
#include "stress/stress_field.hpp"

namespace shatterbox {

/// How strong each part of a picture must be to bear its own weight twice over. A drawing is not
/// engineered, so it is given that strength wherever its material has less.
class Proof {
public:
    /// `own_share` of the field is due to the picture's own weight.
    Proof(const StressField& field, double own_share);

    [[nodiscard]] double strength_at(Vec2 point) const;

private:
    /// A branch is as strong as its root, or a load would break it anywhere but there.
    void even_out();
    template <class Visit>
    void for_each_around(int square, Visit visit) const;

    Vec2 origin_;
    double side_;
    Pixel size_{};
    std::vector<float> strengths_;
};

/// For each cell, the share of its strength that the damage has left it.
std::vector<float> soundness_of(const CellGrid& grid, const RunMask& solid, const Damage& damage);

}  // namespace shatterbox
