#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "physics/engine.hpp"
#include "physics/joint_impulses.hpp"

namespace shatterbox {
namespace {

float length_in_units(double metres) {
    return static_cast<float>(std::max(metres, kTuning.shortest_line) * kUnitsPerMetre);
}

b2Body* body_at(Engine& engine, BodyId id) {
    if (id) {
        return engine.slots[engine.carrier_of(id.slot)].body;
    }
    if (engine.ground == nullptr) {
        const b2BodyDef fixed;
        engine.ground = engine.world.CreateBody(&fixed);
    }
    return engine.ground;
}

/// Where the body is in the frame of the one that Box2D has for it.
Motion place_within(const Engine& engine, BodyId id) {
    const Member* member = id ? engine.member_at(id.slot) : nullptr;
    return member != nullptr ? member->within : Motion();
}

template <class Made>
Made between(Engine& engine, const JointDefinition& joint) {
    const auto anchor = [&](int end) {
        const Motion place = place_within(engine, joint.bodies[end]);
        return to_units(place.position + turned_by(joint.anchors[end], place.angle));
    };
    Made made;
    made.bodyA = body_at(engine, joint.bodies[0]);
    made.bodyB = body_at(engine, joint.bodies[1]);
    made.localAnchorA = anchor(0);
    made.localAnchorB = anchor(1);
    // Box2D would let all of a weldment pass what one member is hinged to, so Contacts decides.
    made.collideConnected = spans(joint.kind) || std::ranges::any_of(joint.bodies, [&](BodyId id) {
                                return id && engine.member_at(id.slot) != nullptr;
                            });
    return made;
}

// Box2D counts a hinge's angle and speed as the second body's less the first's.
b2Joint* create_hinge(Engine& engine, const JointDefinition& joint) {
    constexpr double kNoLimit = 1e9;
    auto hinge = between<b2RevoluteJointDef>(engine, joint);
    hinge.enableMotor = joint.motor != 0;
    hinge.motorSpeed = static_cast<float>(-joint.motor);
    hinge.maxMotorTorque = static_cast<float>(joint.torque * kUnitsPerMetre * kUnitsPerMetre);
    hinge.enableLimit = std::isfinite(joint.min_angle) || std::isfinite(joint.max_angle);
    hinge.lowerAngle = static_cast<float>(-std::min(joint.max_angle, kNoLimit));
    hinge.upperAngle = static_cast<float>(-std::max(joint.min_angle, -kNoLimit));
    hinge.referenceAngle =
        static_cast<float>(joint.angle + place_within(engine, joint.bodies[0]).angle -
                           place_within(engine, joint.bodies[1]).angle);
    return engine.world.CreateJoint(&hinge);
}

/// `longest` is in Box2D's units.
b2Joint* create_line(Engine& engine, const JointDefinition& joint, float longest) {
    auto line = between<b2DistanceJointDef>(engine, joint);
    line.length = length_in_units(joint.length);
    line.minLength = 0;
    line.maxLength = longest;
    line.stiffness = static_cast<float>(joint.stiffness);
    line.damping = static_cast<float>(joint.damping);
    return engine.world.CreateJoint(&line);
}

/// Null if Box2D has nothing to do for it.
b2Joint* create_joint(Engine& engine, const JointDefinition& joint) {
    if (body_at(engine, joint.bodies[0]) == body_at(engine, joint.bodies[1])) {
        return nullptr;
    }
    switch (joint.kind) {
        case JointKind::Rope:
            return create_line(engine, joint, length_in_units(joint.length));
        case JointKind::Hinge:
            return create_hinge(engine, joint);
        case JointKind::Weld:
            return nullptr;
        case JointKind::Spring:
            return create_line(engine, joint, b2_maxFloat);
        case JointKind::Count:
            break;
    }
    throw std::logic_error("a joint has no kind");
}

/// Visits the slots of the bodies that Box2D has for the joint's ends.
template <class Visit>
void for_each_carrier(Engine& engine, const JointDefinition& joint, Visit visit) {
    for (const BodyId id : joint.bodies) {
        if (id) {
            visit(engine.slots[engine.carrier_of(id.slot)]);
        }
    }
}

/// What a joint keeps from colliding must be looked at again when it comes or goes.
void refilter(Slot& slot) {
    for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr; part = part->GetNext()) {
        part->Refilter();
    }
}

/// Makes Box2D's joint for a tie, and gives it the tie's index as its user data.
void make_joint(Engine& engine, std::size_t index) {
    Tie& tie = engine.ties[index];
    tie.joint = create_joint(engine, tie.definition);
    if (tie.joint != nullptr) {
        tie.joint->GetUserData().pointer = index;
    }
}

void release(Engine& engine, Tie& tie) {
    if (tie.joint == nullptr) {
        return;
    }
    engine.world.DestroyJoint(std::exchange(tie.joint, nullptr));
    for_each_carrier(engine, tie.definition, [&](Slot& slot) {
        rouse(engine, slot);
        --slot.joints;
        slot.least_mass = slot.least_gyration = 0;
        slot.set_mass(slot.mass.mass);
    });
}

/// For a tie that is coming or going.
void note_change(Engine& engine, const JointDefinition& joint) {
    engine.have_ties_changed = true;
    for (const BodyId id : joint.bodies) {
        if (id && traits_of(joint.kind).is_rigid) {
            engine.rewelded.push_back(id);
        } else if (id && joint.bodies[1] && !spans(joint.kind)) {
            refilter(engine.slots[engine.carrier_of(id.slot)]);
        }
    }
}

void untie(Engine& engine, int index) {
    Tie& tie = engine.ties[index];
    release(engine, tie);
    note_change(engine, tie.definition);
    for (const BodyId id : tie.definition.bodies) {
        if (id) {
            std::erase(engine.slots[id.slot].ties, index);
        }
    }
    tie = {};
}

void tie_up(Engine& engine, int index, const JointDefinition& joint) {
    engine.ties[index] = {joint};
    note_change(engine, joint);
    for (const BodyId id : joint.bodies) {
        if (id) {
            engine.slots[id.slot].ties.push_back(index);
        }
    }
}

}  // namespace

void join_tied(const Engine& engine, DisjointSets& sets) {
    for (const Tie& tie : engine.ties) {
        int last = -1;
        engine.for_each_loose_end(
            tie, [&](int index) { last = sets.join(index, last < 0 ? index : last); });
    }
}

void tie_joints(Engine& engine, std::span<const std::optional<JointDefinition>> joints) {
    engine.ties.resize(std::max(engine.ties.size(), joints.size()));
    for (int index = 0; index < std::ssize(engine.ties); ++index) {
        const JointDefinition wanted = index < std::ssize(joints)
                                           ? joints[index].value_or(JointDefinition())
                                           : JointDefinition();
        if (wanted != engine.ties[index].definition) {
            untie(engine, index);
            if (wanted.bodies[0]) {
                tie_up(engine, index, wanted);
            }
        }
        if (wanted.motor != 0) {
            for_each_carrier(engine, wanted, [&](Slot& slot) { rouse(engine, slot); });
        }
    }
    engine.ties.resize(joints.size());
}

void make_joints(Engine& engine) {
    if (!std::exchange(engine.have_ties_changed, false)) {
        return;
    }
    reweld(engine);
    for (std::size_t index = 0; index < engine.ties.size(); ++index) {
        Tie& tie = engine.ties[index];
        if (tie.joint != nullptr || !tie.definition.bodies[0]) {
            continue;
        }
        make_joint(engine, index);
        if (tie.joint != nullptr) {
            tie.is_new = true;
            tie.pull = {};
            for_each_carrier(engine, tie.definition, [&](Slot& slot) {
                rouse(engine, slot);
                ++slot.joints;
            });
        } else if (!traits_of(tie.definition.kind).is_rigid) {
            tie.pull = {};
        }
    }
    weigh_chains(engine);
}

void copy_ties(const Engine& original, Engine& copy) {
    copy.ties = original.ties;
    copy.have_ties_changed = original.have_ties_changed;
    copy.rewelded = original.rewelded;
    for (std::size_t index = 0; index < copy.ties.size(); ++index) {
        if (b2Joint* joint = original.ties[index].joint) {
            make_joint(copy, index);
            const auto borne = impulses_of(*joint);
            const auto copied = impulses_of(*copy.ties[index].joint);
            for (std::size_t i = 0; i < borne.size() && borne[i] != nullptr; ++i) {
                *copied[i] = *borne[i];
            }
        }
    }
}

void untie_from(Engine& engine, int index) {
    for (const int tie : std::exchange(engine.slots[index].ties, {})) {
        untie(engine, tie);
    }
}

void release_ties_of(Engine& engine, const Slot& slot) {
    std::vector<std::uintptr_t> indices;
    for (b2JointEdge* edge = slot.body->GetJointList(); edge != nullptr; edge = edge->next) {
        indices.push_back(edge->joint->GetUserData().pointer);
    }
    std::ranges::sort(indices);  // Box2D's own order differs between a world and its copy.
    for (const std::uintptr_t index : indices) {
        release(engine, engine.ties[index]);
    }
}

void scale_joint_impulses(const Slot& slot, float ratio) {
    for (b2JointEdge* edge = slot.body->GetJointList(); edge != nullptr; edge = edge->next) {
        if (edge->joint->GetBodyA() == slot.body || edge->other->GetType() != b2_dynamicBody) {
            for (float* impulse : impulses_of(*edge->joint)) {
                if (impulse != nullptr) {
                    *impulse *= ratio;
                }
            }
        }
    }
}

void note_pulls(Engine& engine, double seconds) {
    for (Tie& tie : engine.ties) {
        // Box2D leaves the last impulse in a joint that it has not solved.
        if (engine.is_solved(tie)) {
            tie.pull = {
                -to_metres(tie.joint->GetReactionForce(1)) / seconds,
                -tie.joint->GetReactionTorque(1) / (kUnitsPerMetre * kUnitsPerMetre * seconds)};
            tie.impulse += glm::length(tie.pull.force) * seconds;
            tie.is_new = false;
        }
    }
}

void note_held_springs(Engine& engine, double seconds) {
    for (Tie& tie : engine.ties) {
        bool can_give = false;
        engine.for_each_loose_end(tie, [&](int) { can_give = true; });
        if (traits_of(tie.definition.kind).is_elastic && !can_give &&
            std::ranges::any_of(tie.definition.bodies, [&](BodyId id) {
                return id && engine.member_at(id.slot) != nullptr;
            })) {
            const Vec2 span = engine.anchor_of(tie, 1) - engine.anchor_of(tie, 0);
            const double stretch = glm::length(span) - tie.definition.length;
            tie.pull = {unit_or_zero(span) * stretch * tie.definition.stiffness};
            tie.impulse = glm::length(tie.pull.force) * seconds;
        }
    }
}

}  // namespace shatterbox
