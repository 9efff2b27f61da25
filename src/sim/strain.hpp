#pragma once

#include <memory>
#include <optional>

#include "fracture/zone.hpp"
#include "stress/loading.hpp"
#include "stress/strength.hpp"

namespace shatterbox {

struct Model;

/// What is known of the stress in a piece. Copies share all that is large.
struct Strain {
    /// It is in the weight of a pixel for each pixel of length, and all slabs inherit it.
    std::shared_ptr<const Proof> proof{};
    /// The same for the picture with either side taken away. What still stands has this too, or a
    /// tree would fall for the loss of a branch.
    std::shared_ptr<const Proof> lopsided_proof{};
    /// The piece has come to rest as it was placed, so its proof is final.
    bool is_proven = false;

    std::shared_ptr<const Model> model{};
    /// Under its steady loads, as a share of what breaks it. It is null if there are none.
    std::shared_ptr<const StressField> field{};
    Loading loading{};    ///< That the field is for, as is the next.
    double strength = 0;  ///< Of its material, in newtons a pixel.

    int looked_at = -1000;  ///< The tick.
    bool was_awake = true;
    bool has_come_free = false;  ///< It has been parted from what it stood on.
    int spared_until = 0;        ///< The tick before which it does not fail.
    int overloads = 0;           ///< The looks in a row at which it was overloaded.
    int cracks = 0;              ///< That its loads have made or lengthened.
    /// A crack is running right through it. When that has arrived, this crumbles and it parts.
    std::optional<Zone> hinge{};
};

}  // namespace shatterbox
