#include "sim/stage_frame.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// Edge-on, a triangle would vanish and its map have no inverse.
constexpr double kThinnest = 0.08;

Frame::Fragment posed(const Stage& stage, const Fragment& fragment, double progress) {
    const Object& object = stage.objects()[fragment.object];
    const double lag = object.frozen ? 0 : 1 - progress;
    const double age = std::max(0.0, fragment.age - lag);
    const FragmentLook look =
        fragment.type->look(fragment, age * kSecondsPerTick, age / fragment.life);
    const double squash = std::cos(look.tumble);
    const Affine placement = Affine::placing(
        fragment.mesh->centre(fragment.triangle),
        object.definition().scale() * look.size *
            Vec2(std::copysign(std::max(kThinnest, std::abs(squash)), squash), 1),
        fragment.motion.angle - fragment.motion.spin * (fragment.age - age) * kSecondsPerTick,
        glm::mix(fragment.motion.position, fragment.previous_position, lag));
    return {fragment.object, fragment.mesh, fragment.triangle, placement, look};
}

}  // namespace

Frame frame_of(const Stage& stage, double progress) {
    Frame frame{stage.tick() - 1 + progress, stage.arena(), stage.has_walls(),
                stage.settings()[Setting::Gravity]};
    for (const Object& object : stage.objects()) {
        const SceneObject& definition = object.definition();
        if (definition.anchored && !object.deleted) {
            frame.mouldings.push_back(
                {static_cast<int>(frame.objects.size()), object.whole(), definition.placement()});
        }
        frame.objects.push_back(
            {object.picture(), &object.material(), definition.metres_per_pixel()});
    }
    frame.pieces.reserve(stage.pieces().size());
    for (const Piece& piece : stage.pieces()) {
        frame.pieces.push_back(
            {piece.object, piece.shape, piece.placement_at(progress), piece.id, piece.is_whole()});
        if (piece.depth > 0) {
            frame.pieces.back().ticks_since_break = std::max(0.0, frame.time - piece.birth_tick);
        }
    }
    for (const Dust& dust : stage.dust()) {
        frame.dust.push_back(
            {dust.object, dust.shape, dust.placement_at(progress), dust.opacity()});
    }
    frame.fragments.reserve(stage.fragments().live().size());
    for (const Fragment& fragment : stage.fragments().live()) {
        frame.fragments.push_back(posed(stage, fragment, progress));
    }
    return frame;
}

}  // namespace shatterbox
