#include "sim/arrange.hpp"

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

bool edit(Stage& stage, const EditAction& action) {
    const std::optional<int> object = stage.find_object(action.object);
    if (!object) {
        return false;
    }
    const std::optional<std::size_t> whole = stage.find_whole(*object);
    const bool rearranges = whole && (action.x || action.y || action.height || action.angle ||
                                      action.flip || action.anchored);
    if (!rearranges && !action.material && !action.cutout) {
        return false;
    }
    SceneObject definition = stage.objects()[*object].definition();
    if (whole && (rearranges || action.cutout)) {
        definition = as_it_lies(stage, stage.pieces()[*whole]);
        definition.centre = {action.x.value_or(definition.centre.x),
                             action.y.value_or(definition.centre.y)};
        definition.height = action.height.value_or(definition.height);
        definition.angle = action.angle.value_or(definition.angle);
        definition.flip = action.flip.value_or(definition.flip);
        definition.anchored = action.anchored.value_or(definition.anchored);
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
