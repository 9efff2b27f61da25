#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/plate_flight.hpp"
#include "sim/heap.hpp"
#include "sim/ledges.hpp"
#include "sim/piece.hpp"

namespace shatterbox {

class Stage;

/// What a stage's plates lie on: the floor, the ledges, and the heaps of other plates on both.
///
/// Nothing here has to be told of a change. In each step that may differ from the last, the heaps
/// are laid anew, plate by plate in the order in which they landed. So a plate lies only on earlier
/// ones, and one that finds its ground gone wakes up.
class Rubble {
public:
    Rubble(Vec2 arena, bool has_floor);

    /// Whether plates or ledges have come or gone since the last survey.
    [[nodiscard]] bool is_stale(const Stage& stage) const;

    /// Begins a step, and gives the indices of the plates to be laid, lowest first. There are none
    /// if all sleep and nothing has changed.
    std::span<const std::size_t> survey(const Stage& stage, WorkMeter meter);

    /// Of what has been laid so far. `quirk` sets how the plate is tipped among others.
    [[nodiscard]] Ground ground_under(const Placed& placed, int quirk) const;
    /// Adds a plate to the heap of its ground, if it has come down on it.
    void lay(Plate& plate, const Ground& ground);

private:
    /// Hashes that change when the things do.
    struct Census {
        std::uint64_t plates = 0;
        std::uint64_t bearers = 0;
        bool is_any_awake = false;
    };

    [[nodiscard]] static Census census_of(const Stage& stage);
    void find_ledges(const Stage& stage, WorkMeter meter);
    void list_plates(std::span<const Piece> pieces);
    [[nodiscard]] Ground ground_on(const Ledges::Spot& spot, const Plate& plate) const;

    Vec2 arena_;
    bool has_floor_;
    Space space_;
    double cell_;  ///< Metres, of the heaps.
    Census surveyed_;
    Ledges ledges_;
    Heap floor_heap_;
    std::vector<Heap> ledge_heaps_;
    std::vector<std::size_t>
        plates_;                 ///< Those that have landed, in that order, and then the rest.
    std::int64_t landings_ = 0;  ///< The latest place in that order.
};

}  // namespace shatterbox
