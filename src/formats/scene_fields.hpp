#pragma once

#include <array>
#include <string_view>

#include "formats/json.hpp"
#include "scene/scene.hpp"

// The fields of each part of a scene file, declared once for both reading and writing. `io` is a
// FieldReader or a FieldWriter. A field that is `needed` has no default.

namespace shatterbox {

// Within these, Box2D's floats stay finer than a millimetre and its speed caps are not reached.
constexpr Range kArenaSide{0.1, 1000};

constexpr Range kHeight{1e-6, 1000};
constexpr Range kSpeed{-150, 150};
constexpr Range kAngle{-36000, 36000};
constexpr Range kSpin{-5400, 5400};
constexpr Range kTick{0, kMaxTicks};
constexpr Range kBlastRadius{0.01, 1000};
constexpr Range kBlastForce{0, 100};
constexpr Range kBallRadius{0.02, 10};
constexpr Range kBallMass{0.001, 10000};
constexpr Range kJointLength{0, 6000};
constexpr Range kFrequency{0.05, 30};
constexpr Range kStrength{0, 1e12};
constexpr Range kTorque{0, 1e12};
/// A hinge with one limit can turn the other way without end.
constexpr Range kTurned{-1e12, 1e12};
constexpr int kMaxJoints = 2000;  ///< With those that actions add.

template <class Io>
void needed_point(Io& io, Vec2& point, std::string_view x = "x", std::string_view y = "y") {
    io.needed(x, point.x, kCoordinate);
    io.needed(y, point.y, kCoordinate);
}

template <class Io>
void fields(Io& io, SceneObject& object) {
    io.field("name", object.name);
    io.image(object);
    io.field("x", object.centre.x, kCoordinate);
    io.field("y", object.centre.y, kCoordinate);
    if (io.has("height") || !object.awaits_height()) {
        io.field("height", object.height, kHeight);
    }
    io.field("angle", object.angle, kAngle);
    io.field("flip", object.flip);
    io.field("vx", object.velocity.x, kSpeed);
    io.field("vy", object.velocity.y, kSpeed);
    io.field("spin", object.spin, kSpin);
    io.field("pinned", object.pinned);
    io.field("anchored", object.anchored);
    io.material(object.material);
    io.field("cutout", object.cutout);
    io.crack_map(object.crack_map);
    io.role(object.role);
    io.label(object.label);
}

template <class Io>
void fields(Io& io, SceneJoint& joint) {
    io.kind(joint.kind);
    io.joined(joint.objects);
    needed_point(io, joint.points[0]);
    if (spans(joint.kind)) {
        needed_point(io, joint.points[1], "x2", "y2");
        io.field("length", joint.length, kJointLength);
    } else {
        joint.points[1] = joint.points[0];
    }
    if (traits_of(joint.kind).is_elastic) {
        io.field("frequency", joint.frequency, kFrequency);
    }
    if (traits_of(joint.kind).turns) {
        io.field("motor", joint.motor, kSpin);
        io.field("torque", joint.torque, kTorque);
        io.field("min_angle", joint.min_angle, kAngle);
        io.field("max_angle", joint.max_angle, kAngle);
        io.require(joint.min_angle.value_or(kAngle.min) <= joint.max_angle.value_or(kAngle.max),
                   "max_angle", "must not be less than min_angle");
        if (io.has("turned") || joint.turned != 0) {
            io.field("turned", joint.turned, kTurned);
        }
    }
    io.field("strength", joint.strength, kStrength);
}

template <class Io>
void fields(Io& io, ShatterAction& action) {
    needed_point(io, action.point);
    io.object(action.object);
    io.field("depth", action.depth, {1, kMaxStrikeDepth});
    io.field("settings", action.settings);
}

template <class Io>
void fields(Io& io, SetAction& action) {
    io.needed("settings", action.settings);
    bool forced = action.rank != SettingRank::Scripted;
    io.field("forced", forced);
    action.rank = forced ? SettingRank::Forced : SettingRank::Scripted;
}

template <class Io>
void fields(Io& io, CrumbleAction& action) {
    io.object(action.object);
    if (!action.object || action.point || io.has("x") || io.has("y")) {
        needed_point(io, action.point ? *action.point : action.point.emplace());
    }
    io.field("settings", action.settings);
}

template <class Io>
void fields(Io& io, CrumbleControlAction& action) {
    io.object(action.object);
}

template <class Io>
void fields(Io& io, SliceAction& action) {
    needed_point(io, action.from);
    needed_point(io, action.to, "x2", "y2");
}

template <class Io>
void fields(Io& io, BlastAction& action) {
    needed_point(io, action.centre);
    io.field("radius", action.radius, kBlastRadius);
    io.field("force", action.force, kBlastForce);
}

template <class Io>
void fields(Io& io, ThrowAction& action) {
    io.ball(action.ball);
    needed_point(io, action.from);
    io.field("vx", action.velocity.x, kSpeed);
    io.field("vy", action.velocity.y, kSpeed);
    io.field("radius", action.radius, kBallRadius);
    io.field("mass", action.mass, kBallMass);
}

template <class Io>
void fields(Io& io, GrabAction& action) {
    needed_point(io, action.point);
}

template <class Io>
void fields(Io& io, DragAction& action) {
    needed_point(io, action.point);
}

template <class Io>
void fields(Io& /*io*/, ReleaseAction& /*action*/) {}

template <class Io>
void fields(Io& io, PlaceAction& action) {
    fields(io, action.object);
    io.continues(action.continues);
}

template <class Io>
void fields(Io& io, EditAction& action) {
    io.object(action.object);
    io.field("x", action.x, kCoordinate);
    io.field("y", action.y, kCoordinate);
    io.field("height", action.height, kHeight);
    io.field("angle", action.angle, kAngle);
    io.field("flip", action.flip);
    io.field("anchored", action.anchored);
    io.field("pinned", action.pinned);
    io.material(action.material);
    io.field("cutout", action.cutout);
    io.field("continues", action.continues);
}

template <class Io>
void fields(Io& io, PinAction& action) {
    needed_point(io, action.point);
    io.field("pinned", action.pinned);
}

template <class Io>
void fields(Io& io, DeleteAction& action) {
    io.object(action.object);
    if (!action.object) {
        needed_point(io, action.point);
    }
    io.continues(action.continues);
}

template <class Io>
void fields(Io& io, JoinAction& action) {
    fields(io, action.joint);
    io.field("joint", action.index, {0, kMaxJoints});
    io.continues(action.continues);
}

template <class Io>
void fields(Io& io, UnjoinAction& action) {
    io.needed("joint", action.index, {0, kMaxJoints});
    io.continues(action.continues);
}

template <class Io>
void fields(Io& /*io*/, UndoAction& /*action*/) {}

template <class Io>
void fields(Io& /*io*/, RedoAction& /*action*/) {}

template <class Io>
void fields(Io& io, ResetAction& action) {
    io.field("original", action.original);
    io.objects(action.objects);
    if (action.objects) {
        io.joints(action.joints, *action.objects);
    }
}

struct ActionKind {
    std::string_view name;
    Action (*blank)();
};

template <class Kind>
Action blank() {
    return Kind();
}

template <CrumbleCommand Command>
Action blank_control() {
    return CrumbleControlAction{Command, {}};
}

constexpr auto kActionKinds = std::to_array<ActionKind>({
    {"shatter", blank<ShatterAction>},
    {"set", blank<SetAction>},
    {"crumble", blank<CrumbleAction>},
    {"crumble_pause", blank_control<CrumbleCommand::Pause>},
    {"crumble_resume", blank_control<CrumbleCommand::Resume>},
    {"crumble_stop", blank_control<CrumbleCommand::Stop>},
    {"crumble_restore", blank_control<CrumbleCommand::Restore>},
    {"slice", blank<SliceAction>},
    {"blast", blank<BlastAction>},
    {"throw", blank<ThrowAction>},
    {"grab", blank<GrabAction>},
    {"drag", blank<DragAction>},
    {"release", blank<ReleaseAction>},
    {"place", blank<PlaceAction>},
    {"edit", blank<EditAction>},
    {"pin", blank<PinAction>},
    {"delete", blank<DeleteAction>},
    {"join", blank<JoinAction>},
    {"unjoin", blank<UnjoinAction>},
    {"undo", blank<UndoAction>},
    {"redo", blank<RedoAction>},
    {"reset", blank<ResetAction>},
});

}  // namespace shatterbox
