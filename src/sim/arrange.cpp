#include "sim/arrange.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shatterbox {

SceneObject as_it_lies(const Stage& stage, const Piece& whole) {
    SceneObject definition = stage.object_of(whole).definition();
    definition.centre = whole.placement(Vec2(definition.sprite->size()) / 2.0);
    definition.angle = std::remainder(whole.motion.angle / kRadiansPerDegree, 360);
    definition.velocity = Vec2(0);
    definition.spin = 0;
    definition.pinned = whole.pinned;
    return definition;
}

namespace {

/// Makes the places where joined objects now lie the ones where they start, so that a change to one
/// of them leaves its joints to the others as they are seen.
void settle(Stage& stage, std::vector<int> objects) {
    constexpr double kSamePlace = 1e-4;  // Metres, and degrees.
    // Only a step moves an object from where it starts, so a run of changes settles it once.
    const std::vector<int> assembly = stage.take_unsettled(std::move(objects));
    std::vector<std::pair<std::size_t, double>> lengths;
    for (const int object : assembly) {
        for (const std::size_t index : stage.joints_of(object)) {
            lengths.emplace_back(index, stage.joints()[index].definition.full_length());
        }
    }
    for (const int object : assembly) {
        if (const std::optional<std::size_t> whole = stage.find_whole(object)) {
            const SceneObject& start = stage.objects()[object].definition();
            SceneObject lying = as_it_lies(stage, stage.pieces()[*whole]);
            if (glm::distance(lying.centre, start.centre) +
                    std::abs(std::remainder(lying.angle - start.angle, 360)) >
                kSamePlace) {
                stage.redefine(object, std::move(lying));
            }
        }
    }
    for (const auto& [index, length] : lengths) {
        if (const Joint& joint = stage.joints()[index];
            !joint.broken && !joint.definition.has_length(length)) {
            stage.fix_length(index, length);
        }
    }
}

void settle_if_joined(Stage& stage, int object) {
    if (!stage.joints_of(object).empty()) {
        settle(stage, {object});
    }
}

/// A rope that has been pulled beyond its length grows.
void pay_out_ropes(Stage& stage, int object) {
    for (const std::size_t index : stage.joints_of(object)) {
        if (const SceneJoint& joint = stage.joints()[index].definition;
            traits_of(joint.kind).is_cord &&
            joint.full_length() < glm::distance(joint.points[0], joint.points[1])) {
            stage.fix_length(index, std::nullopt);
        }
    }
}

}  // namespace

bool join(Stage& stage, const JoinAction& action) {
    std::vector<int> objects;
    for (const std::string& name : action.joint.objects) {
        const std::optional<int> object = stage.find_object(name);
        if (object && stage.find_whole(*object)) {
            objects.push_back(*object);
        } else if (!name.empty()) {
            return false;
        }
    }
    if (action.joint.objects[0].empty() || action.joint.objects[0] == action.joint.objects[1] ||
        action.index >= std::ssize(stage.joints())) {
        return false;
    }
    settle(stage, objects);
    return stage.join(action.joint, action.index);
}

bool edit(Stage& stage, const EditAction& action) {
    const std::optional<int> object = stage.find_object(action.object);
    if (!object) {
        return false;
    }
    const std::optional<std::size_t> whole = stage.find_whole(*object);
    const bool rearranges = whole && (action.x || action.y || action.height || action.angle ||
                                      action.flip || action.anchored || action.pinned);
    if (!rearranges && !action.material && !action.cutout) {
        return false;
    }
    if (whole && (rearranges || action.cutout)) {
        settle_if_joined(stage, *object);
    }
    SceneObject definition = stage.objects()[*object].definition();
    if (whole && (rearranges || action.cutout)) {
        definition = as_it_lies(stage, stage.pieces()[*whole]);
        definition.centre = {action.x.value_or(definition.centre.x),
                             action.y.value_or(definition.centre.y)};
        definition.height = action.height.value_or(definition.height);
        definition.angle = action.angle.value_or(definition.angle);
        definition.flip = action.flip.value_or(definition.flip);
        definition.pinned = action.pinned.value_or(definition.pinned);
        definition.anchored =
            action.anchored.value_or(definition.anchored && action.pinned.value_or(true));
    }
    if (action.material) {
        definition.material = action.material;
        definition.density.reset();
    }
    if (action.cutout) {
        definition.cutout = action.cutout;
        stage.remake(*object, std::move(definition));
        return true;
    }
    stage.redefine(*object, std::move(definition));
    if (rearranges) {
        pay_out_ropes(stage, *object);
        stage.restore(*object);
    }
    return true;
}

bool pin(Stage& stage, const PinAction& action) {
    const std::optional<Hit> hit = stage.hit_test(action.point);
    if (!hit) {
        return false;
    }
    stage.set_pinned(hit->piece, action.pinned);
    if (const Piece& piece = stage.pieces()[hit->piece]; piece.is_whole()) {
        settle_if_joined(stage, piece.object);
        SceneObject definition = as_it_lies(stage, piece);
        definition.anchored = definition.anchored && action.pinned;
        stage.redefine(piece.object, std::move(definition));
    }
    return true;
}

bool erase(Stage& stage, const DeleteAction& action) {
    if (action.object) {
        const std::optional<int> object = stage.find_object(*action.object);
        if (object) {
            stage.delete_object(*object);
        }
        return object.has_value();
    }
    const std::optional<Hit> hit = stage.hit_test(action.point);
    if (!hit) {
        return false;
    }
    if (const Piece& piece = stage.pieces()[hit->piece]; piece.is_whole()) {
        stage.delete_object(piece.object);
    } else {
        stage.remove_if([id = piece.id](const Piece& other) { return other.id == id; });
    }
    return true;
}

SceneObject ball_of(const ThrowAction& action) {
    SceneObject ball;
    ball.sprite = action.ball;
    ball.centre = action.from;
    ball.height = 2 * action.radius;
    ball.velocity = action.velocity;
    ball.material = material_named("metal");
    ball.density = action.mass / (kPi * action.radius * action.radius);
    ball.thrown = true;
    return ball;
}

}  // namespace shatterbox
