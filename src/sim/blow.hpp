#pragma once

#include <limits>

#include "sim/model.hpp"

namespace shatterbox {

/// A sudden load on a structure, in the world.
struct Blow {
    Vec2 point{};
    Vec2 way{};
    double speed = 0;   ///< Metres a second.
    double energy = 0;  ///< Joules.
    BodyId hammer{};
    /// Metres across. It is infinite if the piece has fallen on something, and was not struck.
    double hammer_size = std::numeric_limits<double>::infinity();
    /// Metres around the point that are broken whatever else is, as by a blast.
    double crater = 0;
    /// Where else it lands at the same moment.
    std::vector<Vec2> other_points{};
    Vec2 hammer_velocity{};  ///< It is zero if the piece has fallen on something.
};

/// What a blow will do to a piece.
struct Harm {
    bool shatters = false;  ///< The whole piece breaks, and the rest does not matter.
    double severity = 0;    ///< How many times over.
    Damage damage{};
    std::vector<Polyline> cracks{};  ///< The new ones.
    std::vector<Zone> zones{};
    double spent = 0;  ///< The share of the blow's energy that all this takes.

    [[nodiscard]] bool gives_way() const { return shatters || !zones.empty(); }
};

/// It cracks the piece where that is strained most, and only as far as its energy can drive the
/// cracks. If the analyst has no time, it only crushes what it lands on.
Harm harm_of(Stage& stage, std::size_t index, const Blow& blow, Analyst& analyst);

/// Whether the blow is worth the work of `harm_of`.
bool may_harm(const Stage& stage, const Piece& piece, const Blow& blow);

/// Does all but shatter the piece. `hammer` is the velocity of what struck it.
void inflict(Stage& stage, std::size_t index, Harm harm, double force, Vec2 hammer);

}  // namespace shatterbox
