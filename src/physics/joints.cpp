#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Of the heaviest body that it is joined to. A much lighter link between two joints would let them
/// stretch without end.
constexpr float kLeastShareOfChain = 0.08F;
/// Beyond these, Box2D's floats lose the lighter body, or its turning, and the solver blows up.
constexpr float kLeastShareOfAny = 1e-4F;
constexpr float kLongestLever = 25;  ///< Radii of gyration.
constexpr double kShortest = 0.01;   ///< Metres.

float length_in_units(double metres) {
    return static_cast<float>(std::max(metres, kShortest) * kUnitsPerMetre);
}

b2Body* body_at(Engine& engine, BodyId id) {
    if (id) {
        return engine.slots[id.slot].body;
    }
    if (engine.ground == nullptr) {
        const b2BodyDef fixed;
        engine.ground = engine.world.CreateBody(&fixed);
    }
    return engine.ground;
}

template <class Made>
Made between(Engine& engine, const JointDefinition& joint) {
    Made made;
    made.bodyA = body_at(engine, joint.bodies[0]);
    made.bodyB = body_at(engine, joint.bodies[1]);
    made.localAnchorA = to_units(joint.anchors[0]);
    made.localAnchorB = to_units(joint.anchors[1]);
    made.collideConnected = spans(joint.kind);
    return made;
}

b2Joint* create_hinge(Engine& engine, const JointDefinition& joint) {
    auto hinge = between<b2RevoluteJointDef>(engine, joint);
    hinge.enableMotor = joint.motor != 0;
    hinge.motorSpeed = static_cast<float>(-joint.motor);
    hinge.maxMotorTorque = static_cast<float>(joint.torque * kUnitsPerMetre * kUnitsPerMetre);
    return engine.world.CreateJoint(&hinge);
}

b2Joint* create_weld(Engine& engine, const JointDefinition& joint) {
    auto weld = between<b2WeldJointDef>(engine, joint);
    // Either may have made whole turns, which Box2D would unwind.
    const double now = weld.bodyB->GetAngle() - weld.bodyA->GetAngle();
    weld.referenceAngle = static_cast<float>(now + std::remainder(joint.angle - now, 2 * kPi));
    return engine.world.CreateJoint(&weld);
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

b2Joint* create_joint(Engine& engine, const JointDefinition& joint) {
    switch (joint.kind) {
        case JointKind::Rope:
            return create_line(engine, joint, length_in_units(joint.length));
        case JointKind::Hinge:
            return create_hinge(engine, joint);
        case JointKind::Weld:
            return create_weld(engine, joint);
        case JointKind::Spring:
            return create_line(engine, joint, b2_maxFloat);
        case JointKind::Count:
            break;
    }
    throw std::logic_error("a joint has no kind");
}

template <class Visit>
void for_each_slot(Engine& engine, const JointDefinition& joint, Visit visit) {
    for (const BodyId id : joint.bodies) {
        if (id) {
            visit(engine.slots[id.slot]);
        }
    }
}

/// Makes Box2D's joint for a tie, and gives it the tie's index as its user data.
void make_tie(Engine& engine, std::size_t index) {
    Tie& tie = engine.ties[index];
    tie.joint = create_joint(engine, tie.definition);
    tie.joint->GetUserData().pointer = index;
}

void untie(Engine& engine, Tie& tie) {
    engine.world.DestroyJoint(tie.joint);
    for_each_slot(engine, tie.definition, [&](Slot& slot) {
        rouse(engine, slot);
        --slot.joints;
        slot.least_mass = slot.least_gyration = 0;
        slot.set_mass(slot.mass.mass);
        // What the joint kept from colliding must be looked at again.
        for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr;
             part = part->GetNext()) {
            part->Refilter();
        }
    });
    tie = {};
}

void weigh_chains(Engine& engine) {
    DisjointSets sets(engine.slots.size());
    join_tied(engine, sets);
    for (const Tie& tie : engine.ties) {
        for (const int end : {0, 1}) {
            if (const BodyId body = tie.definition.bodies[end]) {
                float& gyration = engine.slots[body.slot].least_gyration;
                gyration = std::max(gyration,
                                    to_units(tie.definition.anchors[end]).Length() / kLongestLever);
            }
        }
    }
    std::vector<float> heaviest(engine.slots.size());
    for (int index = 0; index < std::ssize(heaviest); ++index) {
        float& mass = heaviest[sets.root(index)];
        mass = std::max(mass, engine.slots[index].mass.mass);
    }
    for (int index = 0; index < std::ssize(heaviest); ++index) {
        if (Slot& slot = engine.slots[index]; slot.joints > 0 && slot.is_loose()) {
            slot.least_mass = (slot.joints > 1 ? kLeastShareOfChain : kLeastShareOfAny) *
                              heaviest[sets.root(index)];
            slot.set_mass(std::max(slot.body->GetMass(), slot.least_mass));
        }
    }
}

}  // namespace

void join_tied(const Engine& engine, DisjointSets& sets) {
    for (const Tie& tie : engine.ties) {
        if (const auto [a, b] = tie.definition.bodies;
            b && engine.slots[a.slot].is_loose() && engine.slots[b.slot].is_loose()) {
            sets.join(a.slot, b.slot);
        }
    }
}

void tie_joints(Engine& engine, std::span<const std::optional<JointDefinition>> joints) {
    bool changed = std::exchange(engine.has_lost_a_tie, false);
    engine.ties.resize(std::max(engine.ties.size(), joints.size()));
    for (std::size_t index = 0; index < engine.ties.size(); ++index) {
        Tie& tie = engine.ties[index];
        const JointDefinition wanted =
            index < joints.size() ? joints[index].value_or(JointDefinition()) : JointDefinition();
        const bool differs = wanted != tie.definition;
        if (differs && tie.joint != nullptr) {
            untie(engine, tie);
        }
        if (differs && wanted.bodies[0]) {
            tie = {wanted};
            make_tie(engine, index);
            for_each_slot(engine, wanted, [](Slot& slot) { ++slot.joints; });
        }
        if (differs || wanted.motor != 0) {
            for_each_slot(engine, wanted, [&](Slot& slot) { rouse(engine, slot); });
        }
        changed = changed || differs;
        tie.impulse = 0;
    }
    engine.ties.resize(joints.size());
    if (changed) {
        weigh_chains(engine);
    }
}

void copy_ties(const Engine& original, Engine& copy) {
    copy.ties = original.ties;
    copy.has_lost_a_tie = original.has_lost_a_tie;
    for (std::size_t index = 0; index < copy.ties.size(); ++index) {
        if (copy.ties[index].joint != nullptr) {
            make_tie(copy, index);
        }
    }
}

void untie_from(Engine& engine, BodyId body) {
    std::vector<std::uintptr_t> indices;
    for (b2JointEdge* edge = engine.slots[body.slot].body->GetJointList(); edge != nullptr;
         edge = edge->next) {
        indices.push_back(edge->joint->GetUserData().pointer);
    }
    std::ranges::sort(indices);  // Box2D's own order differs between a world and its copy.
    for (const std::uintptr_t index : indices) {
        engine.has_lost_a_tie = true;
        untie(engine, engine.ties[index]);
    }
}

void note_pulls(Engine& engine, double seconds) {
    for (Tie& tie : engine.ties) {
        // Box2D leaves the last impulse in a joint that it has not solved.
        bool was_solved = false;
        for_each_slot(engine, tie.definition,
                      [&](const Slot& slot) { was_solved = was_solved || slot.is_moving(); });
        tie.impulse += was_solved ? tie.joint->GetReactionForce(1).Length() / kUnitsPerMetre : 0;
        if (was_solved) {
            tie.pull = {
                -to_metres(tie.joint->GetReactionForce(1)) / seconds,
                -tie.joint->GetReactionTorque(1) / (kUnitsPerMetre * kUnitsPerMetre * seconds)};
        }
    }
}

}  // namespace shatterbox
