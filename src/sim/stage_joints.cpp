// How a stage's joints keep hold of their pixels.
#include <algorithm>
#include <unordered_map>

#include "sim/stage.hpp"

namespace shatterbox {
namespace {

constexpr double kSpringDamping = 0.08;  ///< Of what would just stop it overshooting.
/// Metres a second squared: what a motor can give all the mass on it, at its object's rim.
constexpr double kMotorAcceleration = 300;
/// Of its inverse mass: what is pinned hardly gives, until it breaks.
constexpr double kShareIfPinned = 1e-3;
constexpr double kSnapSize = 0.5;  ///< Metres, for the sound.
constexpr double kSnapForce = 9;   ///< Metres a second, likewise.

std::unordered_map<int, const Piece*> held_pieces(std::span<const Piece> pieces) {
    std::unordered_map<int, const Piece*> by_id;
    for (const Piece& piece : pieces) {
        if (piece.is_held) {
            by_id[piece.id] = &piece;
        }
    }
    return by_id;
}

/// All but its bodies and their anchors. It goes by the whole objects, however they have broken.
JointDefinition mechanism_of(const Joint& joint, std::span<const Object> objects) {
    const SceneJoint& definition = joint.definition;
    JointDefinition made{.kind = definition.kind, .length = definition.full_length()};
    double inverse_mass = 0;
    double torque = 0;
    for (const Hold& hold : joint.holds) {
        made.angle = -made.angle;
        if (!hold.is_fixed()) {
            const Object& object = objects[hold.object];
            const SceneObject& placed = object.definition();
            const double mass = object.mass_of(*object.whole());
            inverse_mass += (placed.pinned || placed.anchored ? kShareIfPinned : 1) / mass;
            torque += kMotorAcceleration * mass * glm::length(placed.size()) / 2;
            made.angle += placed.angle * kRadiansPerDegree;
        }
    }
    if (traits_of(definition.kind).is_elastic) {
        const double rate = 2 * kPi * definition.frequency;
        made.stiffness = rate * rate / inverse_mass;
        made.damping = 2 * kSpringDamping * rate / inverse_mass;
    }
    if (traits_of(definition.kind).has_motor) {
        made.motor = definition.motor * kRadiansPerDegree;
        made.torque = torque;
    }
    return made;
}

}  // namespace

std::vector<int> Stage::assembly_of(std::vector<int> objects) const {
    std::set<int> found(objects.begin(), objects.end());
    for (std::size_t next = 0; next < objects.size(); ++next) {
        for (const std::size_t index : joints_of(objects[next])) {
            for (const Hold& hold : joints()[index].holds) {
                if (!hold.is_fixed() && found.insert(hold.object).second) {
                    objects.push_back(hold.object);
                }
            }
        }
    }
    return objects;
}

std::vector<int> Stage::take_unsettled(std::vector<int> objects) {
    std::erase_if(objects, [this](int object) { return settled_.contains(object); });
    objects = assembly_of(std::move(objects));
    settled_.insert(objects.begin(), objects.end());
    return objects;
}

void Stage::carry_joints(int object, const SceneObject& definition) {
    for (const std::size_t index : joints_of(object)) {
        contents_.joints.all()[index].definition.follow(objects()[object].definition(), definition);
    }
}

std::vector<SceneJoint> Stage::joint_definitions() const {
    std::vector<SceneJoint> definitions;
    std::ranges::transform(joints(), std::back_inserter(definitions), &Joint::definition);
    return definitions;
}

bool Stage::take_hold(Joint& joint) {
    std::array<Hold, 2> holds{};
    for (const int end : {0, 1}) {
        Hold& hold = holds[end];
        hold.at = joint.definition.points[end];
        if (joint.definition.objects[end].empty()) {
            continue;
        }
        const std::optional<int> object = find_object(joint.definition.objects[end]);
        const std::optional<std::size_t> whole = object ? find_whole(*object) : std::nullopt;
        if (!object || !whole) {
            return false;
        }
        Piece& piece = contents_.pieces.all()[*whole];
        meter("its joints").spend_each(piece.shape->solid.size(), kWorkPerRunSearched);
        const Vec2 point = objects()[*object].definition().placement().unapply(hold.at);
        hold = {*object, point, nearest_pixel(piece.shape->solid, point), piece.id,
                piece.placement(point)};
        piece.is_held = true;
    }
    if (holds[0].is_fixed() || holds[0].object == holds[1].object) {
        return false;
    }
    joint = {joint.definition, holds};
    return true;
}

bool Stage::join(const SceneJoint& definition, std::optional<std::size_t> index) {
    Joint joint{definition};
    if (!take_hold(joint)) {
        return false;
    }
    contents_.joints.put(std::move(joint), index);
    return true;
}

bool Stage::unjoin(std::size_t index) {
    const bool exists = index < contents_.joints.size();
    if (exists) {
        contents_.joints.erase(index);
    }
    return exists;
}

void Stage::snap(std::size_t index, double share, bool burns) {
    Joint& joint = contents_.joints.all()[index];
    joint.snap(share, burns);
    announce({Event::Kind::Clink, 0, glm::mix(joint.holds[0].at, joint.holds[1].at, share),
              &material_at(material_named(joint.parting ? "wood" : "metal")), kSnapSize,
              kSnapForce});
}

void Stage::hand_over_joints(const Piece& old, std::span<Piece> successors) {
    if (!old.is_held) {
        return;
    }
    for (Piece& successor : successors) {
        successor.is_held = false;
    }
    for (const std::size_t index : joints_of(old.object)) {
        Joint& joint = contents_.joints.all()[index];
        for (const int end : {0, 1}) {
            Hold& hold = joint.holds[end];
            if (hold.piece != old.id) {
                continue;
            }
            const auto heir = std::ranges::find_if(successors, [&](const Piece& piece) {
                return piece.shape->is_solid_at(hold.pixel);
            });
            hold.piece = heir != successors.end() ? heir->id : 0;
            if (hold.piece != 0) {
                heir->hold(!joint.broken);
            } else if (!joint.broken) {
                joint.snap(end);
            }
        }
    }
}

void Stage::rejoin(int object) {
    for (const std::size_t index : joints_of(object)) {
        Joint& joint = contents_.joints.all()[index];
        if (take_hold(joint)) {
            continue;
        }
        // Its other object is broken, and there is no telling where that end now is.
        joint.parting.reset();
        joint.broken = true;
    }
}

void Stage::tie_joints() {
    const std::unordered_map<int, const Piece*> held = held_pieces(pieces());
    std::vector<std::optional<JointDefinition>> definitions(joints().size());
    for (std::size_t index = 0; index < joints().size(); ++index) {
        Joint& joint = contents_.joints.all()[index];
        if (joint.broken) {
            continue;
        }
        JointDefinition made = mechanism_of(joint, objects());
        for (const int end : {0, 1}) {
            const Hold& hold = joint.holds[end];
            if (hold.is_fixed()) {
                made.anchors[end] = hold.at;
            } else if (const Piece& piece = *held.at(hold.piece); piece.body) {
                made.bodies[end] = piece.body;
                made.anchors[end] = (hold.point - piece.shape->moments.centroid) *
                                    object_of(piece).definition().scale();
            } else {
                joint.snap(end);  // It has been crowded out of the plane.
            }
        }
        definitions[index] = joint.broken ? std::nullopt : std::optional(made);
    }
    world_.set_joints(definitions);
}

void Stage::step_joints() {
    std::vector<std::pair<double, std::size_t>> overloaded;
    const std::unordered_map<int, const Piece*> held = held_pieces(pieces());
    for (std::size_t index = 0; index < joints().size(); ++index) {
        Joint& joint = contents_.joints.all()[index];
        for (Hold& hold : joint.holds) {
            const auto found = held.find(hold.piece);
            const Vec2 before = hold.at;
            hold.at = found != held.end() ? found->second->placement(hold.point) : before;
            hold.moved = hold.at - before;
        }
        if (joint.parting && joint.half(0).empty() && joint.half(1).empty()) {
            joint.parting.reset();
        } else if (joint.parting) {
            ++joint.parting->age;
        }
        if (const std::optional<double> strength = joint.definition.strength;
            strength && !joint.broken) {
            const double force = world_.impulse_on(index) / kSecondsPerTick;
            if (force > *strength) {
                overloaded.emplace_back(*strength / force, index);
            }
        }
    }
    // The weakest link of a chain spares the rest.
    std::ranges::sort(overloaded);
    std::set<int> relieved;
    for (const auto& [margin, index] : overloaded) {
        if (const int object = joints()[index].holds[0].object; !relieved.contains(object)) {
            std::ranges::copy(assembly_of({object}), std::inserter(relieved, relieved.end()));
            snap(index, 0.5);
        }
    }
}

}  // namespace shatterbox
