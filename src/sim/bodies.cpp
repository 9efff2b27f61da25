#include "sim/bodies.hpp"

#include <algorithm>
#include <utility>

namespace shatterbox {
namespace {

/// Of a whole object's narrowest width. If it moved further in a step, its centre could pass a thin
/// pane's, and it would be pushed out on the far side.
constexpr double kTravelShare = 0.4;
constexpr double kMinTravel = 0.05;  ///< Metres.

/// Fluff then falls at 4 m/s. Any faster, and it would bury itself in its own heap in one step.
constexpr double kFluffDrag = 2.5;

/// With no load, a balloon then rises at 3.5 m/s.
constexpr double kBalloonDrag = 14;
/// A body is smaller than its triangle, so that it slips out of its place without a shove.
constexpr double kBodyShare = 0.8;

}  // namespace

BodyDefinition body_of(const Piece& piece, const Object& object, const Settings& settings) {
    const SceneObject& definition = object.definition();
    BodyDefinition body{
        piece.motion,     object.mass_of(*piece.shape), object.inertia_of(*piece.shape),
        piece.is_fixed(), object.surface(settings),     piece.shape->collider.parts};
    for (Ring& part : body.parts) {
        for (Vec2& vertex : part) {
            vertex = (vertex - piece.shape->moments.centroid) * definition.scale();
        }
    }
    body.is_shard = !piece.is_whole();
    body.drag = object.is_fluff(*piece.shape) ? kFluffDrag : 0;
    if (object.floats() && piece.is_whole()) {
        body.weight = -kBalloonLift;
        body.drag = kBalloonDrag;
    }
    // Those that have let go must not be stopped by those that have yet to.
    const bool lets_go_in_turn = piece.lineage && !piece.pinned && !piece.is_slab &&
                                 piece.lineage->settings[Setting::ReleaseTime] > 0;
    body.pane = definition.anchored || lets_go_in_turn ? piece.object + 1 : 0;
    if (piece.is_whole()) {
        const Vec2 size = Vec2(piece.shape->box.size()) * definition.metres_per_pixel();
        body.max_travel = std::max(kMinTravel, kTravelShare * std::min(size.x, size.y));
    }
    return body;
}

BodyDefinition body_of(const Fragment& fragment, const Object& object, const Settings& settings) {
    const Vec2 centre = fragment.mesh->centre(fragment.triangle);
    Ring part;
    double spread = 0;
    for (const Vec2 corner : fragment.mesh->corners(fragment.triangle)) {
        part.push_back((corner - centre) * object.definition().scale() * kBodyShare);
        spread += length_squared(part.back());
    }
    BodyDefinition body;
    body.motion = fragment.motion;
    body.mass = object.mass_per_pixel() * std::max(1, fragment.area);
    body.inertia = body.mass * spread / 12;
    body.pinned = object.frozen;
    body.is_shard = true;
    body.surface = object.surface(settings);
    body.parts = {std::move(part)};
    return body;
}

}  // namespace shatterbox
