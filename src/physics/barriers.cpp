// Box2D's own continuous collision triples the cost of a pile, and does not stop what is pressed
// through. While the middle of each part stays outside, the solver pushes it out on the right side.

#include <span>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

constexpr float kClearance = b2_linearSlop / 4;
constexpr float kMostSinking = kTuning.most_sinking * float{kUnitsPerMetre};
constexpr float kThickBarrier = kTuning.thick_barrier * float{kUnitsPerMetre};

/// The shift that takes `part` back out of the face of `barrier` that it has crossed.
std::optional<b2Vec2> way_back(const Slot& slot, const b2Fixture& part, const b2Fixture& barrier) {
    const b2PolygonShape& shape = polygon_of(part);
    std::optional<b2Vec2> longest;
    const auto probe = [&](b2Vec2 point, bool is_corner) {
        const b2RayCastInput path{b2Mul(slot.place_before, point),
                                  b2Mul(slot.body->GetTransform(), point), 1};
        b2RayCastOutput hit{};
        if (!barrier.RayCast(&hit, path, 0)) {
            return;
        }
        const float depth = (1 - hit.fraction) * b2Dot(path.p1 - path.p2, hit.normal) + kClearance;
        if ((!longest || depth > longest->Length()) &&
            !(is_corner && barrier.TestPoint(path.p2 + (depth - kThickBarrier) * hit.normal))) {
            longest = depth * hit.normal;
        }
    };
    probe(shape.m_centroid, false);
    for (const b2Vec2 corner : std::span(shape.m_vertices, shape.m_count)) {
        if (b2Vec2 inward = shape.m_centroid - corner; inward.Normalize() > kMostSinking) {
            probe(corner + kMostSinking * inward, true);
        }
    }
    return longest;
}

std::optional<b2Vec2> way_back(const Slot& slot, const b2Contact& contact) {
    return contact.GetFixtureA()->GetBody() == slot.body
               ? way_back(slot, *contact.GetFixtureA(), *contact.GetFixtureB())
               : way_back(slot, *contact.GetFixtureB(), *contact.GetFixtureA());
}

std::optional<b2Vec2> any_way_back(const Engine& engine, const Slot& slot) {
    for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr; edge = edge->next) {
        if (engine.slots[edge->other->GetUserData().pointer].pinned) {
            if (const std::optional<b2Vec2> shift = way_back(slot, *edge->contact)) {
                return shift;
            }
        }
    }
    return std::nullopt;
}

/// To the last place on its way at which nothing had crossed. It touches the barrier there.
void retrace(const Engine& engine, const Slot& slot, const Motion& end) {
    const auto move_to = [&](double share) {
        slot.body->SetTransform(to_units(glm::mix(slot.before.position, end.position, share)),
                                static_cast<float>(std::lerp(slot.before.angle, end.angle, share)));
    };
    double clear = 0;
    for (int halving = 1; halving <= kTuning.retrace_halvings; ++halving) {
        const double share = clear + std::ldexp(1, -halving);
        move_to(share);
        clear = any_way_back(engine, slot) ? clear : share;
    }
    move_to(clear);
}

/// It keeps its speed, so the next step sees the impact; and if it can, its movement along the
/// face.
void take_back(const Engine& engine, const Slot& slot) {
    const Motion end = motion_of(*slot.body);
    for (int shifts = 0; const std::optional<b2Vec2> shift = any_way_back(engine, slot); ++shifts) {
        if (shifts == kTuning.most_shifts) {
            retrace(engine, slot, end);
            return;
        }
        slot.body->SetTransform(slot.body->GetPosition() + *shift, slot.body->GetAngle());
    }
}

}  // namespace

// After a step, Box2D has a contact for each part whose path came near.
void guard_barriers(Engine& engine) {
    for (const Slot& barrier : engine.slots) {
        for (b2ContactEdge* edge = barrier.pinned ? barrier.body->GetContactList() : nullptr;
             edge != nullptr; edge = edge->next) {
            const Slot& slot = engine.slots[edge->other->GetUserData().pointer];
            if (slot.is_moving() && way_back(slot, *edge->contact)) {
                take_back(engine, slot);
                engine.contacts.touches.push_back(
                    {.slots = {index_of(*edge->contact->GetFixtureA()),
                               index_of(*edge->contact->GetFixtureB())},
                     .bounce = edge->contact->GetRestitution()});
            }
        }
    }
}

}  // namespace shatterbox
