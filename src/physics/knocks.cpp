// Box2D solves all the touches of a row at once, as if the row were one body. A real blow runs
// through it from each body to the next, which is why only the last ball of a cradle flies.

#include <algorithm>
#include <deque>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

b2Body& body_a(b2Contact& contact) {
    return *contact.GetFixtureA()->GetBody();
}

b2Body& body_b(b2Contact& contact) {
    return *contact.GetFixtureB()->GetBody();
}

/// Shards are left to Box2D, since a heap of them has too many touches.
bool passes_knocks(Engine& engine, b2Contact& contact) {
    const auto can_pass = [](const Slot& slot) {
        return slot.pinned || (!slot.is_parked && (!slot.is_shard || slot.joints > 0));
    };
    return contact.GetRestitution() > kTuning.lively_bounce &&
           can_pass(engine.slot_of(*contact.GetFixtureA())) &&
           can_pass(engine.slot_of(*contact.GetFixtureB()));
}

bool are_joined(Engine& engine, b2Contact& contact) {
    return engine.slot_of(*contact.GetFixtureA()).joints > 0 &&
           engine.slot_of(*contact.GetFixtureB()).joints > 0;
}

/// Whether one of its bodies is between two loose ones, or both hang.
bool is_in_row(Engine& engine, b2Contact& contact) {
    const auto has_third = [&](b2Body& body, const b2Body& second) {
        for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
            if (edge->other != &second && edge->other->GetType() == b2_dynamicBody &&
                passes_knocks(engine, *edge->contact)) {
                return true;
            }
        }
        return false;
    };
    b2Body& a = body_a(contact);
    b2Body& b = body_b(contact);
    return a.GetType() == b2_dynamicBody && b.GetType() == b2_dynamicBody &&
           (are_joined(engine, contact) || has_third(a, b) || has_third(b, a));
}

/// The two bodies of a contact, at a point in Box2D's units.
struct Meeting {
    b2Contact* contact;
    b2Vec2 point;
    b2Vec2 normal;  ///< From the first to the second.

    [[nodiscard]] float closing_along(b2Vec2 way) const {
        return b2Dot(body_a(*contact).GetLinearVelocityFromWorldPoint(point) -
                         body_b(*contact).GetLinearVelocityFromWorldPoint(point),
                     way);
    }

    /// The impulse that would stop them closing that way.
    [[nodiscard]] float impulse_to_stop(b2Vec2 way) const {
        float give = 0;
        for (const b2Body* body : {&body_a(*contact), &body_b(*contact)}) {
            if (body->GetType() == b2_dynamicBody) {
                const float lever = b2Cross(point - body->GetPosition(), way);
                give += 1 / body->GetMass() + lever * lever / body->GetInertia();
            }
        }
        return closing_along(way) / give;
    }

    void part(Engine& engine, b2Vec2 impulse) const {
        for (b2Fixture* side : {contact->GetFixtureB(), contact->GetFixtureA()}) {
            side->GetBody()->ApplyLinearImpulse(impulse, point, true);
            note_blow(engine, owner_of(*side), {to_metres(impulse)}, to_metres(point));
            impulse = -impulse;
        }
    }
};

/// Where two flat faces meet, they push on each other nearest to the line between their centres.
Meeting meeting_of(const Engine& engine, b2Contact& contact, const b2WorldManifold& manifold) {
    const int a = owner_of(*contact.GetFixtureA());
    const int b = owner_of(*contact.GetFixtureB());
    if (engine.slots[a].is_round && engine.slots[b].is_round) {
        // The flats of their colliders would send the blow askew.
        const Vec2 centre = engine.motion_at(a).position;
        const Vec2 way = unit_or_zero(engine.motion_at(b).position - centre);
        if (way != Vec2(0)) {
            return {&contact, to_units(centre + way * engine.slots[a].reach),
                    to_units(way / kUnitsPerMetre)};
        }
    }
    const b2Vec2 from = manifold.points[0];
    const b2Vec2 along = manifold.points[contact.GetManifold()->pointCount - 1] - from;
    b2Vec2 centre(0, 0);
    float loose = 0;
    for (const b2Body* body : {&body_a(contact), &body_b(contact)}) {
        if (body->GetType() == b2_dynamicBody) {
            centre += body->GetPosition();
            ++loose;
        }
    }
    const float share =
        b2Dot((1 / loose) * centre - from, along) / std::max(b2_epsilon, along.LengthSquared());
    return {&contact, from + std::clamp(share, 0.0F, 1.0F) * along, manifold.normal};
}

/// Bounces the two bodies off each other. False if they are not closing fast enough.
bool knock(Engine& engine, b2Contact& contact, bool is_reported) {
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    const Meeting meeting = meeting_of(engine, contact, manifold);
    if (meeting.closing_along(meeting.normal) / kUnitsPerMetre <
        (are_joined(engine, contact) ? kTuning.least_joined_knock : kTuning.bounce_threshold)) {
        return false;
    }
    if (!is_reported) {
        engine.contacts.note_impact(contact, manifold);
    }
    const float push = (1 + contact.GetRestitution()) * meeting.impulse_to_stop(meeting.normal);
    meeting.part(engine, push * meeting.normal);
    const b2Vec2 across = meeting.normal.Skew();
    const float grip = contact.GetFriction() * push;
    meeting.part(engine, std::clamp(meeting.impulse_to_stop(across), -grip, grip) * across);
    return true;
}

}  // namespace

void pass_on_knock(Engine& engine, b2Contact& first) {
    constexpr double kWorkPerContact = 100;
    if (!passes_knocks(engine, first) || !is_in_row(engine, first)) {
        return;
    }
    std::deque<b2Contact*> queue{&first};
    for (int knocks = 0; !queue.empty() && knocks < kTuning.most_knocks; queue.pop_front()) {
        b2Contact& contact = *queue.front();
        if (!knock(engine, contact, knocks == 0)) {
            continue;
        }
        ++knocks;
        for (b2Body* body : {&body_a(contact), &body_b(contact)}) {
            for (b2ContactEdge* edge = body->GetType() == b2_dynamicBody ? body->GetContactList()
                                                                         : nullptr;
                 edge != nullptr; edge = edge->next) {
                engine.meter.spend(kWorkPerContact);
                if (edge->contact->IsTouching() && passes_knocks(engine, *edge->contact)) {
                    queue.push_back(edge->contact);
                }
            }
        }
    }
}

}  // namespace shatterbox
