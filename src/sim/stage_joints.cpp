// How a stage's joints keep hold of their pixels.
#include <algorithm>
#include <unordered_map>

#include "geometry/disjoint_sets.hpp"
#include "sim/sounds.hpp"
#include "sim/stage.hpp"

namespace shatterbox {
namespace {

constexpr double kSpringDamping = 0.08;  ///< Of what would just stop it overshooting.
/// Metres a second squared: what a motor can give all the mass that is joined to it.
constexpr double kMotorAcceleration = 300;
/// Of its inverse mass: what is pinned hardly gives, until it breaks.
constexpr double kShareIfPinned = 1e-3;

std::unordered_map<int, const Piece*> held_pieces(std::span<const Piece> pieces) {
    std::unordered_map<int, const Piece*> by_id;
    for (const Piece& piece : pieces) {
        if (piece.is_held) {
            by_id[piece.id] = &piece;
        }
    }
    return by_id;
}

/// The mass of some objects and how it is spread, as they are placed.
struct CarriedMass {
    double mass = 0;
    double to_rims = 0;  ///< Each one's mass times half its diagonal.
    Vec2 first_moment{};
    double second_moment = 0;

    void add(const Object& object) {
        const SceneObject& placed = object.definition();
        const double its_mass = object.mass_of(*object.whole());
        mass += its_mass;
        to_rims += its_mass * glm::length(placed.size()) / 2;
        first_moment += its_mass * placed.centre;
        second_moment += its_mass * length_squared(placed.centre);
    }

    /// No less than the sum of each mass times its greatest distance from the axle.
    [[nodiscard]] double leverage_about(Vec2 axle) const {
        const double inertia =
            second_moment - 2 * glm::dot(first_moment, axle) + mass * length_squared(axle);
        return to_rims + std::sqrt(mass * std::max(0.0, inertia));
    }
};

/// By joint, the greatest torque of its motor, in newton metres.
std::vector<double> motor_torques(std::span<const Joint> joints, std::span<const Object> objects) {
    std::vector<double> torques(joints.size());
    if (std::ranges::all_of(joints, [](const Joint& each) { return each.definition.motor == 0; })) {
        return torques;
    }
    DisjointSets assemblies(objects.size());
    for (const Joint& joint : joints) {
        if (!joint.holds[1].is_fixed()) {
            assemblies.join(joint.holds[0].object, joint.holds[1].object);
        }
    }
    std::vector<CarriedMass> carried(objects.size());
    for (int object = 0; object < std::ssize(objects); ++object) {
        if (objects[object].whole()) {
            carried[assemblies.root(object)].add(objects[object]);
        }
    }
    std::ranges::transform(joints, torques.begin(), [&](const Joint& joint) {
        const CarriedMass& load = carried[assemblies.root(joint.holds[0].object)];
        const double enough = kMotorAcceleration * load.leverage_about(joint.definition.points[0]);
        return joint.definition.motor == 0 ? 0 : joint.definition.torque.value_or(enough);
    });
    return torques;
}

/// All but what depends on its pieces. It goes by the whole objects, however they have broken.
JointDefinition mechanism_of(const Joint& joint, std::span<const Object> objects, double torque) {
    const SceneJoint& definition = joint.definition;
    JointDefinition made{.kind = definition.kind, .length = definition.full_length()};
    double inverse_mass = 0;
    for (const Hold& hold : joint.holds) {
        made.angle = -made.angle;
        if (!hold.is_fixed()) {
            const Object& object = objects[hold.object];
            const SceneObject& placed = object.definition();
            inverse_mass += (placed.pinned || placed.anchored ? kShareIfPinned : 1) /
                            object.mass_of(*object.whole());
            made.angle += placed.angle * kRadiansPerDegree;
        }
    }
    if (traits_of(definition.kind).is_elastic) {
        const double rate = 2 * kPi * definition.frequency;
        made.stiffness = rate * rate / inverse_mass;
        made.damping = 2 * kSpringDamping * rate / inverse_mass;
    }
    if (traits_of(definition.kind).turns) {
        made.motor = definition.motor * kRadiansPerDegree;
        made.torque = torque;
        made.min_angle = definition.min_angle.value_or(made.min_angle) * kRadiansPerDegree;
        made.max_angle = definition.max_angle.value_or(made.max_angle) * kRadiansPerDegree;
        made.angle += definition.turned * kRadiansPerDegree;
    }
    return made;
}

/// An object's own angle forgets whole turns when it is made to start where it lies, so the hold
/// counts them.
void note_turn(Hold& hold, const Piece& piece, const Object& object) {
    const double degrees = piece.motion.angle / kRadiansPerDegree - object.definition().angle;
    hold.turn += std::remainder(degrees - hold.turn, 360);
}

/// Adds the whole turns by which the bodies' angles differ from what the hinge has turned.
/// `apart` is the second body's angle less the first's.
void wind_limits(JointDefinition& made, const Joint& joint, double apart) {
    const double zero = apart + joint.turned() * kRadiansPerDegree;
    made.angle += 2 * kPi * std::round((zero - made.angle) / (2 * kPi));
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
        Joint& joint = contents_.joints.all()[index];
        if (joint.definition.follow(objects()[object].definition(), definition)) {
            // What the object has turned is now part of how the joint starts.
            const int end = joint.holds[0].object == object ? 0 : 1;
            const double turn = std::exchange(joint.holds[end].turn, 0);
            if (joint.definition.has_limits()) {
                joint.definition.turned += end == 0 ? turn : -turn;
            }
        }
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
    sound_snap(*this, index, glm::mix(joint.holds[0].at, joint.holds[1].at, share));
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
    const std::vector<double> torques = motor_torques(joints(), objects());
    for (std::size_t index = 0; index < joints().size(); ++index) {
        Joint& joint = contents_.joints.all()[index];
        if (joint.broken) {
            continue;
        }
        JointDefinition made = mechanism_of(joint, objects(), torques[index]);
        std::array<double, 2> angles{};
        for (const int end : {0, 1}) {
            Hold& hold = joint.holds[end];
            if (hold.is_fixed()) {
                made.anchors[end] = hold.at;
            } else if (const Piece& piece = *held.at(hold.piece); piece.body) {
                made.bodies[end] = piece.body;
                made.anchors[end] = (hold.point - piece.shape->moments.centroid) *
                                    object_of(piece).definition().scale();
                angles[end] = piece.motion.angle;
                note_turn(hold, piece, object_of(piece));
            } else {
                joint.snap(end);  // It has been crowded out of the plane.
            }
        }
        if (joint.definition.has_limits()) {
            wind_limits(made, joint, angles[1] - angles[0]);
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
        const double turn_before = joint.holds[0].turn - joint.holds[1].turn;
        for (Hold& hold : joint.holds) {
            const auto found = held.find(hold.piece);
            const Vec2 before = hold.at;
            if (found != held.end()) {
                hold.at = found->second->placement(hold.point);
                note_turn(hold, *found->second, object_of(*found->second));
            }
            hold.moved = hold.at - before;
        }
        if (joint.parting && joint.half(0).empty() && joint.half(1).empty()) {
            joint.parting.reset();
        } else if (joint.parting) {
            ++joint.parting->age;
        }
        if (!joint.broken) {
            const double force = world_.impulse_on(index) / kSecondsPerTick;
            sound_joint(*this, index, joint.holds[0].turn - joint.holds[1].turn - turn_before,
                        force);
            if (const std::optional<double> strength = joint.definition.strength;
                strength && force > *strength) {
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
