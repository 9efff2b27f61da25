#include "sim/rubble.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "fracture/random.hpp"
#include "sim/stage.hpp"

namespace shatterbox {
namespace {

constexpr double kSmallestBearer = 0.25;  ///< Metres, along the longer side.
constexpr double kGapInHeap = 1.4;       ///< Of a plate's thickness: the hollow that comes with it.
constexpr double kLedgeHeapDepth = 1.2;  ///< Metres that a heap on a ledge is taken to spread in z.
/// Metres from the plane, at most, at which a plate lies on a ledge.
constexpr double kLedgeLane = 0.05;
constexpr double kMostJumble = 0.45;  ///< The slope to which other shards can tip a plate.
constexpr double kSteepestLie = 0.9;
constexpr double kMostLeanAway = 0.1;
constexpr double kUnnoticedDrop = 0.015;  ///< Metres. A plate sleeps through less.

double heap_cell_for(Vec2 floor) {
    constexpr double kCell = 0.25;  // Metres.
    constexpr double kLeastRows = 16;
    constexpr double kMostCells = 8000;
    return std::max(std::min(kCell, floor.y / kLeastRows),
                    std::sqrt(floor.x * floor.y / kMostCells));
}

/// That of a disc with its area.
double footprint_of(const Plate& plate) {
    return std::sqrt(plate.area / kPi);
}

Heap::Lump lump_on_floor(const Plate& plate) {
    const double footprint = footprint_of(plate);
    return {{plate.position.x, plate.position.z},
            footprint,
            plate.thickness,
            kGapInHeap * plate.thickness + kMostJumble * footprint};
}

/// A ledge is a line, so a narrow plate fills only a part of its depth.
Heap::Lump lump_on_ledge(const Plate& plate) {
    const double footprint = footprint_of(plate);
    const double thickness = plate.thickness * std::min(1.0, 2 * footprint / kLedgeHeapDepth);
    return {{plate.position.x, 0}, footprint, thickness, kGapInHeap * thickness};
}

/// Only a driven plate gets so far forward, and it lies on the bare floor.
bool is_before_heaps(const Plate& plate, Vec2 arena) {
    return plate.is_driven && plate.position.z > floor_of_plates(arena).max.y;
}

bool still_bears(const Ground& ground, const Footing& footing) {
    return ground.exists && std::abs(ground.base - footing.base) < kUnnoticedDrop &&
           ground.heap > footing.heap - kUnnoticedDrop;
}

// In a clip with no floor, all that is broken is meant to fall out of sight.
bool is_bearer(const Stage& stage, const Piece& piece) {
    if (piece.loose || piece.stillness.ticks_to_go > 0 ||
        (!stage.has_walls() && !piece.is_whole())) {
        return false;
    }
    const Pixel size = piece.shape->box.size();
    return std::max(size.x, size.y) * stage.object_of(piece).definition().metres_per_pixel() >=
           kSmallestBearer;
}

/// A new shard may be still only because it has yet to fall.
bool bears_own_shards(const Stage& stage, const Piece& piece) {
    return !piece.release &&
           (piece.pinned || !piece.awake || stage.tick() - piece.release_tick > Stillness::kTicks);
}

}  // namespace

Rubble::Rubble(Vec2 arena, bool has_floor)
    : arena_(arena),
      has_floor_(has_floor),
      space_(Space::of_arena(arena)),
      cell_(heap_cell_for(floor_of_plates(arena).size())),
      floor_heap_(floor_of_plates(arena), cell_) {}

Rubble::Census Rubble::census_of(const Stage& stage) {
    Census census;
    const std::span<const Piece> pieces = stage.pieces();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (const Piece& piece = pieces[index]; piece.loose) {
            census.plates += hash_combine(index, static_cast<std::uint64_t>(piece.id) << 32U);
            census.is_any_awake = census.is_any_awake || piece.awake;
        }
    }
    if (census.plates == 0 || stage.settings()[Setting::Gravity] <= 0) {
        return census;
    }
    census.bearers = 1;  // This stands for the fixtures.
    for (const Piece& piece : pieces) {
        if (is_bearer(stage, piece)) {
            const Vec2 corner = piece.stillness.corners[0];
            for (const double fact :
                 {1.0 * piece.id, corner.x, corner.y, piece.awake ? 1.0 : 0.0,
                  piece.pinned ? 1.0 : 0.0, bears_own_shards(stage, piece) ? 1.0 : 0.0,
                  static_cast<double>(piece.shape->moments.area)}) {
                census.bearers = hash_combine(census.bearers, std::bit_cast<std::uint64_t>(fact));
            }
        }
    }
    return census;
}

bool Rubble::is_stale(const Stage& stage) const {
    const Census census = census_of(stage);
    return census.plates != 0 &&
           (census.plates != surveyed_.plates || census.bearers != surveyed_.bearers);
}

void Rubble::find_ledges(const Stage& stage, WorkMeter meter) {
    std::vector<Bearer> bearers;
    if (surveyed_.bearers != 0) {
        bearers.push_back({stage.fixtures()});
        for (const Piece& piece : stage.pieces()) {
            if (is_bearer(stage, piece)) {
                bearers.push_back({piece.shape->collider.outlines, piece.placement.top,
                                   piece.object, piece.is_fixed(), bears_own_shards(stage, piece)});
            }
        }
    }
    ledges_ = {bearers, meter};
    ledge_heaps_.clear();
    for (const auto& [left, right] : ledges_.spans()) {
        ledge_heaps_.emplace_back(Bounds{{left, 0}, {right, 0}}, cell_);
    }
}

void Rubble::list_plates(std::span<const Piece> pieces) {
    constexpr std::int64_t kLast = std::numeric_limits<std::int64_t>::max();
    std::vector<std::pair<std::int64_t, std::size_t>> places;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (const Boxed<Loose>& loose = pieces[index].loose) {
            const std::optional<std::int64_t> order = loose->plate.footing.order;
            places.emplace_back(order.value_or(kLast), index);
            landings_ = std::max(landings_, order.value_or(0));
        }
    }
    std::ranges::sort(places);
    plates_.clear();
    for (const auto& [order, index] : places) {
        plates_.push_back({index});
    }
}

void Rubble::survey(const Stage& stage, WorkMeter meter) {
    constexpr double kWorkPerPlate = 100;
    constexpr double kWorkPerStorey = 3;
    constexpr double kWorkPerNode = 5;
    // The plates' thread cannot use the meter, so the last step's heaps are paid for now.
    meter.spend_each(std::exchange(unpaid_nodes_, 0), kWorkPerNode);
    const Census before = std::exchange(surveyed_, census_of(stage));
    if (surveyed_.bearers != before.bearers) {
        find_ledges(stage, meter);
    }
    if (surveyed_.plates != before.plates) {
        list_plates(stage.pieces());
    }
    needs_laying_ = surveyed_.is_any_awake || surveyed_.plates != before.plates ||
                    surveyed_.bearers != before.bearers;
    meter.spend_each(needs_laying_ ? plates_.size() : 0,
                     kWorkPerPlate + kWorkPerStorey * static_cast<double>(ledges_.storeys()));
}

void Rubble::settle(std::span<Piece> pieces,
                    const std::function<void(Piece&, const Ground&)>& step) {
    if (!needs_laying_) {
        return;
    }
    floor_heap_.clear();
    for (Heap& heap : ledge_heaps_) {
        heap.clear();
    }
    for (Entry& entry : plates_) {
        Piece& piece = pieces[entry.piece];
        if (entry.bed && !piece.awake && lay_in_bed(*entry.bed)) {
            continue;
        }
        Footing& footing = piece.loose->plate.footing;
        const Ground ground = ground_under(piece, piece.id);
        if (!piece.awake && !still_bears(ground, footing)) {
            piece.awake = true;
            footing.steps = 0;
        }
        if (piece.awake) {
            step(piece, ground);
        }
        lay(entry, piece, ground);
    }
    std::ranges::stable_partition(plates_, &Entry::is_down);
    unpaid_nodes_ = floor_heap_.take_work();
    for (Heap& heap : ledge_heaps_) {
        unpaid_nodes_ += heap.take_work();
    }
}

// A ledge is drawn as a line, and the eye may be level with it. So a plate on it is propped up to
// show a little more of its face than on the floor, with its near rim about on that line.
Ground Rubble::ground_on(const Ledges::Spot& spot, const Plate& plate) const {
    constexpr double kExtraLean = 0.15;
    constexpr double kSliver = 2.2;
    constexpr double kRepose = 0.7;
    constexpr double kSpill = 1.3;  // The slope down which a heap spills over a ledge's end.
    constexpr double kMiddlingGyration = 0.2;  // Metres.
    const Heap::Top top = ledge_heaps_[spot.ledge].top_under(lump_on_ledge(plate));
    const double looking_down = space_.eye.y / space_.eye.z;
    Ground ground{.ledge = spot.ledge,
                  .base = spot.height,
                  .heap = top.height,
                  .slope = {spot.slope + top.slope.x, 0}};
    ground.lie = {ground.slope.x, -std::max(0.0, spot.height / space_.eye.z) - kExtraLean};
    ground.prop = 0.5 * looking_down * footprint_of(plate) - plate.thickness / 4;
    // Small ones lie nearer the eye, so that large ones do not hide them.
    const double largeness = plate.gyration / (plate.gyration + kMiddlingGyration);
    // A sliver lies behind the ledge, or its tip would hang down over that.
    const bool is_sliver = plate.radius > kSliver * footprint_of(plate);
    ground.lane = kLedgeLane * (plate.position.z > 0 && !is_sliver ? 1 - largeness : -largeness);

    const auto& [left, right] = ledges_.spans()[spot.ledge];
    const double way = 2 * plate.position.x < left + right ? -1 : 1;
    const double end = way < 0 ? left : right;
    const bool meets_wall = has_floor_ && (end < cell_ || end > arena_.x - cell_);
    const bool is_uphill = way * spot.slope > kRepose / 2;
    if (!meets_wall && !is_uphill &&
        top.height > kRepose * std::abs(end - plate.position.x) + plate.thickness) {
        ground.slope.x = -way * kSpill;
    }
    return ground;
}

Ground Rubble::ground_under(const Placed& placed, int quirk) const {
    const Plate& plate = placed.loose->plate;
    Ground ground{.exists = has_floor_};
    if (plate.is_held) {
        return ground;
    }
    if (has_floor_ && !is_before_heaps(plate, arena_)) {
        const Heap::Top top = floor_heap_.top_under(lump_on_floor(plate));
        ground.heap = top.height;
        ground.lie = ground.slope = top.slope;
    }
    // What is on the floor stays off the low ledges of the rubble in the plane.
    if (!plate.footing.order || plate.footing.is_on_ledge) {
        const Vec3 next = plate.position + Vec3(plate.velocity.x * kSecondsPerTick, 0, 0);
        if (const std::optional<Ledges::Spot> spot =
                ledges_.under(next, plate.gyration, placed.object);
            spot && (!has_floor_ || spot->height > ground.heap)) {
            ground = ground_on(*spot, plate);
        }
    }
    if (ground.heap > 0) {
        Random random(quirk);
        const Vec2 jumble{random.between(-1, 1), random.between(-1, 0.5)};
        ground.lie += jumble * std::min(kMostJumble, ground.heap / plate.radius);
    }
    // One that leant away would be seen edge-on, and so would the gap under it.
    ground.lie = glm::clamp(ground.lie, Vec2(-kSteepestLie), Vec2(kSteepestLie, kMostLeanAway));
    return ground;
}

bool Rubble::lay_in_bed(const Bed& bed) {
    if (floor_heap_.top_under(bed.lump).height <= bed.heap - kUnnoticedDrop) {
        return false;
    }
    floor_heap_.add(bed.lump, bed.heap);
    return true;
}

void Rubble::lay(Entry& entry, Piece& piece, const Ground& ground) {
    Plate& plate = piece.loose->plate;
    Footing& footing = plate.footing;
    const bool was_held = std::exchange(plate.is_held, false);
    entry = {entry.piece, footing.is_down && !was_held};
    if (!entry.is_down) {
        footing.order.reset();
        return;
    }
    if (!footing.order) {
        footing.order = ++landings_;
    }
    footing.is_on_ledge = ground.ledge.has_value();
    if (ground.ledge) {
        ledge_heaps_[*ground.ledge].add(lump_on_ledge(plate), footing.heap);
        return;
    }
    if (is_before_heaps(plate, arena_)) {
        return;
    }
    const Bed bed{lump_on_floor(plate), footing.heap};
    floor_heap_.add(bed.lump, bed.heap);
    if (!piece.awake) {
        entry.bed = bed;
    }
}

}  // namespace shatterbox
