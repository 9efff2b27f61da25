#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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

    /// Begins a step. It is all that reads the pieces in the plane.
    void survey(const Stage& stage, WorkMeter meter);

    /// Lays the surveyed plates, lowest first, and has `step` move each one that is awake. It does
    /// nothing if all sleep and nothing has changed.
    void settle(std::span<Piece> pieces, const std::function<void(Piece&, const Ground&)>& step);

    /// Of what has been laid so far. `quirk` sets how the plate is tipped among others.
    [[nodiscard]] Ground ground_under(const Placed& placed, int quirk) const;

private:
    /// Hashes that change when the things do.
    struct Census {
        std::uint64_t plates = 0;
        std::uint64_t bearers = 0;
        bool is_any_awake = false;
    };

    /// All that is needed of a plate that sleeps on the floor. Most do, and to fetch the plates
    /// themselves in this order would be slow.
    struct Bed {
        Heap::Lump lump;
        double heap = 0;  ///< The depth of what it lies on.
    };

    struct Entry {
        std::size_t piece = 0;
        bool is_down = false;
        std::optional<Bed> bed{};
    };

    [[nodiscard]] static Census census_of(const Stage& stage);
    void find_ledges(const Stage& stage, WorkMeter meter);
    void list_plates(std::span<const Piece> pieces);
    [[nodiscard]] Ground ground_on(const Ledges::Spot& spot, const Plate& plate) const;
    /// False, and it is not laid, if what it lay on has sunk.
    bool lay_in_bed(const Bed& bed);
    void lay(Entry& entry, Piece& piece, const Ground& ground);

    Vec2 arena_;
    bool has_floor_;
    Space space_;
    double cell_;  ///< Metres, of the heaps.
    Census surveyed_;
    bool needs_laying_ = false;
    std::size_t unpaid_nodes_ = 0;
    Ledges ledges_;
    Heap floor_heap_;
    std::vector<Heap> ledge_heaps_;
    /// The plates that have landed, in that order, and then the rest.
    std::vector<Entry> plates_;
    std::int64_t landings_ = 0;  ///< The latest place in that order.
};

}  // namespace shatterbox
