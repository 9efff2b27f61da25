#include "sim/fixing.hpp"

#include <algorithm>

#include "fracture/zone.hpp"
#include "frame/mount.hpp"

namespace shatterbox {
namespace {

constexpr double kBoltedHeight = 0.08;  ///< Metres.
/// A slab with this share of all keeps its place, though a seat has been knocked from under it.
constexpr double kShareThatKeepsItsPlace = 0.75;

bool stands_on_a_pinned_object(const Stage& stage, const Bounds& box) {
    return stage.objects().size() <= kMostStackedMounts &&
           std::ranges::any_of(stage.pieces(), [&](const Piece& other) {
               return other.pinned && stands_on(box, other.world_bounds());
           });
}

RunMask foot_of(const Frame::Held& held, const Bounds& box) {
    const double pixel = glm::length(held.placement.x_axis);
    Ring band = box_ring(box.min - 1.0, {box.max.x + 1, std::max(0.0, box.min.y) +
                                                            std::max(kBoltedHeight, 2 * pixel)});
    for (Vec2& corner : band) {
        corner = held.placement.unapply(corner);
    }
    return cut(pixels_inside(band, held.shape->box), held.shape->solid).covered;
}

}  // namespace

bool Fixing::holds(const Shape& slab, std::span<const Shape> slabs) const {
    if (seats.empty()) {
        return !cut(held, slab.solid).covered.empty();
    }
    const auto has_every_seat = [&](const Shape& which) {
        return std::ranges::all_of(seats, [&](Vec2 seat) {
            return &which == &*std::ranges::min_element(slabs, {}, [&](const Shape& each) {
                return glm::distance(centre_of(nearest_pixel(each.solid, seat)), seat);
            });
        });
    };
    if (const auto seated = std::ranges::find_if(slabs, has_every_seat); seated != slabs.end()) {
        return &*seated == &slab;
    }
    double area = 0;
    for (const Shape& each : slabs) {
        area += static_cast<double>(each.moments.area);
    }
    return static_cast<double>(slab.moments.area) > kShareThatKeepsItsPlace * area;
}

bool is_in_its_mount(const Piece& piece, const Object& object) {
    constexpr double kUnmoved = 1e-3;  // Metres.
    const SceneObject& definition = object.definition();
    const Vec2 corner(piece.shape->box.min);
    return piece.pinned && (definition.pinned || definition.anchored) &&
           (piece.depth == 0 || piece.is_slab) &&
           glm::distance(piece.placement(corner), definition.placement()(corner)) < kUnmoved;
}

Fixing fixing_of(const Stage& stage, const Piece& piece) {
    const Object& object = stage.object_of(piece);
    if (!piece.pinned) {
        return {};
    }
    if (object.definition().anchored) {
        return {object.rim(), {}};
    }
    const Frame::Held held{piece.object,
                           is_in_its_mount(piece, object) ? object.whole() : piece.shape,
                           piece.placement.top};
    const Bounds box = bounds_of(held);
    // The room changes only the look, so here it always has a wall.
    Mount mount = mount_of(held, stage.arena(), true);
    if ((mount.kind == Mount::Kind::Feet && stage.has_walls()) ||
        stands_on_a_pinned_object(stage, box)) {
        return {foot_of(held, box), {}};
    }
    for (Vec2& point : mount.points) {
        point = held.placement.unapply(point);
    }
    const bool rests = mount.kind != Mount::Kind::Wires && mount.points.size() > 1;
    return {{}, std::move(mount.points), !rests};
}

}  // namespace shatterbox
