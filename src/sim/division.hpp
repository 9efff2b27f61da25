#pragma once

#include <functional>
#include <string_view>

#include "sim/stage.hpp"

namespace shatterbox {

// The steps that every kind of break shares, from a plan to new pieces on the stage.

constexpr std::string_view kBreaking = "breaking things";

/// What a break makes of a shape, wherever that is.
struct Breakage {
    Division division;
    std::vector<Polyline> cracks;
    int slabs = 0;
    Damage damage{};
};

/// Unless it `keeps_all`, shards that `max_pieces` would fade at once are left as dust.
Breakage break_shape(const Object& object, const Shape& shape, Strike result,
                     const Settings& settings, bool keeps_all, WorkMeter meter,
                     Threads threads = Threads::Two);

/// The shards of `parent`, slabs first, which move as it did plus push(shard). Its dust goes on the
/// stage.
std::vector<Piece> divide(Stage& stage, const Piece& parent, Breakage breakage, Lineage cause,
                          const Settings& settings, const std::function<Vec2(const Placed&)>& push);

/// Puts the shards in the place of the piece, and announces nothing.
void replace_by_shards(Stage& stage, std::size_t index, std::vector<Piece> shards);

/// The same with a break that is seen and heard. `force` is in metres a second, for the sound and
/// the shake.
void replace_broken(Stage& stage, std::size_t index, std::vector<Piece> shards, Vec2 point,
                    double force);

/// Grit falls from along the lines, which are in the piece's image.
void announce_cracks(Stage& stage, const Piece& piece, std::vector<Polyline> lines, double force);

/// Gives the piece the damage of a strike that only cracks it.
void leave_cracked(Stage& stage, std::size_t index, Strike result, double force);

/// A copy of it, which is empty if there is none.
inline Damage damage_of(const Placed& placed) {
    return placed.damage ? *placed.damage : Damage();
}

}  // namespace shatterbox
