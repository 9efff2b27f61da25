#include "sim/rubble.hpp"

#include <algorithm>
#include <bit>

#include "fracture/random.hpp"
#include "sim/stage.hpp"

namespace shatterbox {
namespace {

constexpr double kSmallestBearer = 0.25;  ///< Metres, along the longer side.
constexpr double kBulking = 1.6;          ///< A heap is this many times the volume of its shards.
constexpr double kLedgeHeapDepth = 0.8;  ///< Metres that a heap on a ledge is taken to spread in z.
/// Metres from the plane, at most, at which a plate lies on a ledge.
constexpr double kLedgeLane = 0.05;
constexpr double kMostJumble = 0.45;  ///< The slope to which other shards can tip a plate.
constexpr double kSteepestLie = 0.9;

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

Vec2 on_floor_plan(Vec3 place) {
    return {place.x, place.z};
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
    std::vector<std::pair<std::int64_t, std::size_t>> landed;
    plates_.clear();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (const Boxed<Loose>& loose = pieces[index].loose; loose && loose->plate.footing.order) {
            landed.emplace_back(*loose->plate.footing.order, index);
            landings_ = std::max(landings_, landed.back().first);
        } else if (loose) {
            plates_.push_back(index);
        }
    }
    std::ranges::sort(landed);
    const auto indices = std::views::values(landed);
    plates_.insert(plates_.begin(), indices.begin(), indices.end());
}

std::span<const std::size_t> Rubble::survey(const Stage& stage, WorkMeter meter) {
    constexpr double kWorkPerPlate = 150;
    const Census before = std::exchange(surveyed_, census_of(stage));
    if (surveyed_.bearers != before.bearers) {
        find_ledges(stage, meter);
    }
    const std::span<const Piece> pieces = stage.pieces();
    if (surveyed_.plates != before.plates) {
        list_plates(pieces);
    } else if (!surveyed_.is_any_awake && surveyed_.bearers == before.bearers) {
        return {};
    } else {
        std::ranges::stable_partition(plates_, [&](std::size_t index) {
            return pieces[index].loose->plate.footing.order.has_value();
        });
    }
    meter.spend_each(plates_.size(), kWorkPerPlate);
    floor_heap_.clear();
    for (Heap& heap : ledge_heaps_) {
        heap.clear();
    }
    return plates_;
}

// A ledge is drawn as a line, and the eye may be level with it. So a plate on it is propped up to
// show as much of its face as it would on the floor, with its near rim about on that line.
Ground Rubble::ground_on(const Ledges::Spot& spot, const Plate& plate) const {
    constexpr double kRepose = 0.7;
    constexpr double kSpill = 1.3;  // The slope down which a heap spills over a ledge's end.
    constexpr double kMiddlingGyration = 0.2;  // Metres.
    const Heap::Top top =
        ledge_heaps_[spot.ledge].top_under({plate.position.x, 0}, footprint_of(plate));
    const double looking_down = space_.eye.y / space_.eye.z;
    Ground ground{.ledge = spot.ledge,
                  .base = spot.height,
                  .heap = top.height,
                  .slope = {spot.slope + top.slope.x, 0}};
    ground.lie = {ground.slope.x, -std::clamp(spot.height / space_.eye.z, 0.0, 2 * looking_down)};
    ground.prop = 0.5 * looking_down * footprint_of(plate);
    // Small ones lie nearer the eye, so that large ones do not hide them.
    const double largeness = plate.gyration / (plate.gyration + kMiddlingGyration);
    ground.lane = kLedgeLane * (plate.position.z > 0 ? 1 - largeness : -largeness);

    const auto& [left, right] = ledges_.spans()[spot.ledge];
    const double way = 2 * plate.position.x < left + right ? -1 : 1;
    const double end = way < 0 ? left : right;
    const bool meets_wall = has_floor_ && (end < cell_ || end > arena_.x - cell_);
    if (!meets_wall && top.height > kRepose * std::abs(end - plate.position.x) + plate.thickness) {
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
    if (has_floor_) {
        const Heap::Top top =
            floor_heap_.top_under(on_floor_plan(plate.position), footprint_of(plate));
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
    ground.lie = glm::clamp(ground.lie, -kSteepestLie, kSteepestLie);
    return ground;
}

void Rubble::lay(Plate& plate, const Ground& ground) {
    Footing& footing = plate.footing;
    if (!footing.is_down || plate.is_held) {
        footing.order.reset();
        return;
    }
    if (!footing.order) {
        footing.order = ++landings_;
    }
    footing.is_on_ledge = ground.ledge.has_value();
    const double volume = kBulking * plate.area * plate.thickness;
    const double radius = footprint_of(plate);
    if (ground.ledge) {
        ledge_heaps_[*ground.ledge].add({plate.position.x, 0}, radius,
                                        volume * cell_ / std::max(kLedgeHeapDepth, 2 * radius));
    } else {
        floor_heap_.add(on_floor_plan(plate.position), radius, volume);
    }
}

}  // namespace shatterbox
