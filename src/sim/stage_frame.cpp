#include "sim/stage_frame.hpp"

#include <algorithm>

#include "sim/fixing.hpp"

namespace shatterbox {
namespace {

/// Edge-on, a triangle would vanish and its map have no inverse.
constexpr double kThinnest = 0.08;
// Some of the embers of burning wood carry a flame at first.
constexpr int kFlameTicks = 24;
constexpr int kEmbersPerFlame = 3;
constexpr std::size_t kMostFlames = 150;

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
    return {{.mesh = fragment.mesh,
             .object = fragment.object,
             .triangle = fragment.triangle,
             .opacity = look.opacity,
             .glow = static_cast<float>(look.glow),
             .tint = look.tint},
            placement,
            object.frozen ? Vec2(0) : fragment.motion.position - fragment.previous_position};
}

Frame::Piece posed(const Placed& placed, double progress) {
    Frame::Piece shown{
        {.object = placed.object,
         .shape = placed.shape,
         .thickness = placed.thickness,
         .in_plane = placed.in_plane(),
         .is_slab = placed.is_slab,
         .damage = placed.damage},
        {.placement = placed.placement_at(progress), .face = placed.face_at(progress)}};
    if (placed.loose) {
        const Pose& before = placed.loose->previous_pose;
        const glm::dquat turn = placed.loose->plate.turn * glm::conjugate(before.turn);
        shown.drift = placed.loose->plate.position - before.position;
        shown.turn = Vec3(turn.x, turn.y, turn.z) * std::copysign(2.0, turn.w);
    } else {
        const Affine& before = placed.previous_placement.top;
        const Affine& now = placed.placement.top;
        const Vec2 middle = placed.shape->moments.centroid;
        shown.drift = {now(middle) - before(middle), 0};
        shown.turn.z = cross(before.x_axis, now.x_axis) / length_squared(now.x_axis);
    }
    return shown;
}

Frame::Piece posed(const Stage& stage, const Piece& piece, double progress) {
    Frame::Piece shown = posed(piece, progress);
    shown.id = piece.id;
    shown.is_whole = piece.is_whole();
    shown.is_pinned = piece.pinned;
    shown.front = piece.lineage ? piece.lineage->front : nullptr;
    // What a crumble has so far left of a picture was never struck, and looks as a slab does.
    shown.is_slab = piece.is_slab || (piece.depth == 0 && !piece.is_whole());
    if (piece.is_slab) {  // It goes on looking as it did.
        return shown;
    }
    if (piece.release) {
        shown.is_waiting = true;
    } else if (piece.depth > 0) {
        shown.ticks_since_break = std::max(0.0, stage.tick() - 1 + progress - piece.release_tick);
    }
    return shown;
}

void add_links(const Stage& stage, const Joint& joint, double progress, Frame& frame) {
    constexpr Range kFitting{0.05, 0.13};  // Metres.
    const auto& [first, second] = joint.holds;
    const SceneJoint& definition = joint.definition;
    const Vec2 size = stage.objects()[first.object].definition().size();
    Frame::Link link{
        .kind = definition.kind,
        .path = spans(definition.kind) ? joint.path() : Polyline{first.at},
        .moved = {first.moved, second.moved},
        .is_fixed = {false, second.is_fixed()},
        .size = traits_of(definition.kind).is_elastic
                    ? definition.full_length()
                    : std::clamp(0.4 * std::min(size.x, size.y), kFitting.min, kFitting.max),
        .has_motor = definition.motor != 0};
    if (!joint.broken) {
        link.angle = spans(link.kind)
                         ? 0
                         : stage.pieces()[stage.index_of(first.piece, first.object)].motion.angle;
        frame.links.emplace_back(std::move(link)).go_back(1 - progress);
        return;
    }
    for (const int end : {0, 1}) {
        const Hold& hold = joint.holds[end];
        link.path = joint.half(end);
        if (link.path.empty() && hold.is_fixed() && spans(link.kind)) {
            link.path = {hold.at};  // Its hook stays.
        }
        link.moved = {hold.moved, hold.moved};
        link.is_fixed = {hold.is_fixed(), false};
        link.is_tied = {hold.piece != 0 || hold.is_fixed(), false};
        link.burns = joint.parting && joint.parting->burns && link.path.size() > 1;
        if (!link.path.empty()) {
            frame.links.emplace_back(link).go_back(1 - progress);
        }
    }
}

}  // namespace

Frame frame_of(const Stage& stage, double progress) {
    Frame frame{stage.tick() - 1 + progress,
                stage.arena(),
                stage.has_walls(),
                stage.settings()[Setting::Gravity],
                &room_at(stage.settings().whole(Setting::Room)),
                stage.settings()[Setting::Sheen] != 0,
                stage.contents().scorches};
    for (const Object& object : stage.objects()) {
        const SceneObject& definition = object.definition();
        if ((definition.anchored || definition.pinned) && !object.deleted) {
            frame.supports.push_back(
                {static_cast<int>(frame.objects.size()), object.whole(), definition.placement()});
            if (definition.anchored) {
                frame.mouldings.push_back(frame.supports.back());
            }
        }
        frame.objects.push_back({object.picture(), &object.material(),
                                 definition.metres_per_pixel(), object.first_tick});
    }
    frame.pieces.reserve(stage.pieces().size());
    for (const Piece& piece : stage.pieces()) {
        frame.pieces.push_back(posed(stage, piece, progress));
        if (const Object& object = stage.object_of(piece);
            piece.pinned && !object.definition().anchored && !is_in_its_mount(piece, object)) {
            frame.supports.push_back({piece.object, piece.shape, piece.placement.top});
        }
    }
    for (const Joint& joint : stage.joints()) {
        add_links(stage, joint, progress, frame);
    }
    for (const Dust& dust : stage.dust()) {
        frame.dust.push_back(posed(dust, progress));
        frame.dust.back().opacity = dust.opacity();
    }
    frame.fragments.reserve(stage.fragments().live().size());
    for (const Fragment& fragment : stage.fragments().live()) {
        frame.fragments.push_back(posed(stage, fragment, progress));
        if (fragment.type->is_fire && fragment.age < kFlameTicks &&
            fragment.triangle % kEmbersPerFlame == 0 && frame.flames.size() < kMostFlames &&
            stage.objects()[fragment.object].material().nature == Nature::Burns) {
            frame.flames.push_back(
                {glm::mix(fragment.previous_position, fragment.motion.position, progress),
                 (fragment.age + progress) / kFlameTicks});
        }
    }
    return frame;
}

}  // namespace shatterbox
