#include "sim/slice.hpp"

#include <algorithm>
#include <utility>

#include "fracture/crack_lines.hpp"
#include "fracture/crack_mask.hpp"
#include "sim/division.hpp"

namespace shatterbox {
namespace {

/// Metres a second: how fast the two sides of a slice part.
constexpr double kSliceSpeed = 0.4;
constexpr double kSliceForce = 3;
/// Of a cut's length: how far around its tip the material is weakened.
constexpr double kBruiseOfCut = 1.6;
/// With `stress`, a slice that makes no more parts than this leaves them standing as slabs.
constexpr int kMostSlabsOfSlice = 8;

bool slice_piece(Stage& stage, std::size_t index, const SliceAction& line) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    const WorkMeter meter = stage.meter(kBreaking);
    std::optional<Strike> result = plan_slice(stage, piece, line, meter);
    if (!result) {
        return false;
    }
    if (result->only_cracks) {
        leave_cracked(stage, index, *std::move(result), kSliceForce);
        return true;
    }
    const Settings settings = object.resolve(stage.settings());
    const Vec2 normal = perpendicular(unit_or_zero(line.to - line.from));
    const auto apart = [&](const Placed& part) {
        return normal *
               std::copysign(kSliceSpeed, glm::dot(part.motion.position - line.from, normal));
    };
    replace_broken(
        stage, index,
        divide(stage, piece,
               break_shape(object, *piece.shape, *std::move(result), settings, false, meter),
               {piece.lineage}, settings, apart),
        piece.motion.position, kSliceForce);
    return true;
}

}  // namespace

std::optional<Strike> plan_slice(const Stage& stage, const Piece& piece, const SliceAction& line,
                                 WorkMeter meter) {
    const Object& object = stage.object_of(piece);
    const Shape& shape = *piece.shape;
    if (piece.loose || !object.material().breakable) {
        return std::nullopt;
    }
    const Polyline path{piece.placement.unapply(line.from), piece.placement.unapply(line.to)};
    if (crack_mask({&path, 1}, shape.box, meter).empty()) {
        return std::nullopt;
    }
    Strike result{.cracks = {path}, .partition = {}, .damage = damage_of(piece)};
    std::vector<Polyline> through = result.damage.through_paths();
    through.push_back(path);
    const double min_area = object.resolve(stage.settings())[Setting::MinArea];
    result.partition =
        partition_by_cracks(shape.solid, crack_mask(through, shape.box, meter), min_area, meter);
    const int count = result.partition.shard_count();
    const bool parts =
        count > 1 && count > partition_by_cracks(shape.solid, {}, min_area, meter).shard_count();
    const std::vector<Polyline> cuts = stretches_within(path, shape.solid, shape.box);
    for (const Polyline& each : cuts) {
        result.damage.cracks.push_back({each});
        for (const Vec2 end : {each.front(), each.back()}) {
            if (shape.is_solid_at(pixel_at(end))) {
                result.damage.bruises.push_back({end, kBruiseOfCut * length_of(each)});
            }
        }
    }
    if (!parts) {
        result.only_cracks = true;
        result.cracks = cuts;
        return cuts.empty() || object.floats() ? std::nullopt : std::optional(std::move(result));
    }
    result.slabs = stage.settings()[Setting::Stress] != 0 && count <= kMostSlabsOfSlice ? count : 0;
    return result;
}

bool slice(Stage& stage, const SliceAction& line) {
    bool cut_any = false;
    for (std::size_t index = 0; index < stage.joints().size(); ++index) {
        if (const std::optional<double> share =
                stage.joints()[index].crossing(line.from, line.to)) {
            stage.snap(index, *share);
            cut_any = true;
        }
    }
    for (std::size_t index = stage.pieces().size(); index-- > 0;) {
        cut_any = slice_piece(stage, index, line) || cut_any;
    }
    return cut_any;
}

}  // namespace shatterbox
