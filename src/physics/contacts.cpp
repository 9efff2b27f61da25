#include "physics/contacts.hpp"

#include <algorithm>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

b2WorldManifold manifold_of(const b2Contact& contact) {
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    return manifold;
}

int last_point_of(const b2Contact& contact) {
    return contact.GetManifold()->pointCount - 1;
}

/// Of two parts that touched at one corner, another corner that has come down.
std::optional<int> new_corner(const b2Manifold& before, const b2Manifold& now) {
    for (int i = 0; before.pointCount == 1 && i < now.pointCount; ++i) {
        if (now.points[i].id.key != before.points[0].id.key) {
            return i;
        }
    }
    return std::nullopt;
}

/// The same whichever part comes first.
std::uint64_t key_of(b2Contact& contact) {
    const std::uint64_t a = contact.GetFixtureA()->GetUserData().pointer;
    const std::uint64_t b = contact.GetFixtureB()->GetUserData().pointer;
    return std::max(a, b) << 32U | std::min(a, b);
}

/// Box2D has just gone through all of the second body's contacts, to see that the pair is new.
void pay_for_pair(const Slot& second, WorkMeter meter) {
    constexpr double kWorkPerPair = 300;
    constexpr double kWorkPerContact = 14;
    if (meter.is_on()) {
        meter.spend(kWorkPerPair + kWorkPerContact * second.count_contacts());
    }
}

bool is_swamped(const Slot& slot) {
    const b2ContactEdge* edge = slot.body->GetContactList();
    for (int count = 0; edge != nullptr && count < kTuning.swamped_contacts; ++count) {
        edge = edge->next;
    }
    return edge != nullptr;
}

bool are_hinged(const Engine& engine, int a, int b) {
    return std::ranges::any_of(engine.slots[a].ties, [&](int tie) {
        const JointDefinition& joint = engine.ties[tie].definition;
        return !spans(joint.kind) && joint.bodies[1] &&
               (joint.bodies[0].slot == b || joint.bodies[1].slot == b);
    });
}

/// False if neither body is parked.
bool keep_parked(Engine& engine, b2Contact& contact) {
    bool has_parked = false;
    for (b2Fixture* part : {contact.GetFixtureA(), contact.GetFixtureB()}) {
        if (engine.slot_of(*part).is_parked) {
            part->GetBody()->SetAwake(false);
            has_parked = true;
        }
    }
    return has_parked;
}

BodyId id_of(const Engine& engine, b2Fixture& part) {
    return {owner_of(part), engine.slots[owner_of(part)].generation};
}

}  // namespace

std::optional<Pressure> pressure_at(const Engine& engine, b2Contact& contact, b2Fixture& part) {
    const double seconds = engine.keeper_of(contact).step_seconds;
    if (!contact.IsTouching() || seconds == 0) {
        return std::nullopt;
    }
    const bool is_first = &part == contact.GetFixtureA();
    b2Fixture& other = is_first ? *contact.GetFixtureB() : *contact.GetFixtureA();
    const b2WorldManifold manifold = manifold_of(contact);
    Pressure pressure{
        id_of(engine, other),
        !engine.slots[index_of(other)].is_loose(),
        Vec2(manifold.normal.x, manifold.normal.y) * (is_first ? -1.0 : 1.0),
        {to_metres(manifold.points[0]), to_metres(manifold.points[last_point_of(contact)])}};
    for (int i = 0; i <= last_point_of(contact); ++i) {
        const b2ManifoldPoint& point = contact.GetManifold()->points[i];
        pressure.pushes[i] = point.normalImpulse / (kUnitsPerMetre * seconds);
        // Box2D's tangent is a quarter turn clockwise from its normal.
        pressure.friction -= point.tangentImpulse / (kUnitsPerMetre * seconds);
    }
    return pressure;
}

void Contacts::carry_over_all(const Slot& slot) {
    for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr; edge = edge->next) {
        carry_over(*edge->contact, engine_->keeper_of(*edge->contact).step_seconds);
    }
}

void Contacts::carry_over_from(Engine& original) {
    carried_ = original.contacts.carried_;
    for (b2Contact* each = original.world.GetContactList(); each != nullptr;
         each = each->GetNext()) {
        carry_over(*each, original.keeper_of(*each).step_seconds);
    }
}

void Contacts::carry_over(b2Contact& contact, double seconds) {
    if (!contact.IsTouching() || seconds == 0) {
        return;
    }
    const b2WorldManifold manifold = manifold_of(contact);
    const auto bearing = [&](int i) {
        const b2ManifoldPoint& point = contact.GetManifold()->points[i];
        return Bearing{manifold.points[i], static_cast<float>(point.normalImpulse / seconds),
                       static_cast<float>(point.tangentImpulse / seconds)};
    };
    carried_[key_of(contact)] = {bearing(0), last_point_of(contact) > 0 ? bearing(1) : Bearing()};
}

void Contacts::resume(b2Contact& contact, const b2WorldManifold& manifold) {
    const auto found = carried_.find(key_of(contact));
    if (found == carried_.end()) {
        return;
    }
    const auto seconds = static_cast<float>(engine_->keeper_of(contact).step_seconds);
    for (const Bearing& bearing : found->second) {
        const int last = last_point_of(contact);
        const bool is_last = b2DistanceSquared(bearing.point, manifold.points[last]) <
                             b2DistanceSquared(bearing.point, manifold.points[0]);
        b2ManifoldPoint& point = contact.GetManifold()->points[is_last ? last : 0];
        point.normalImpulse += bearing.normal * seconds;
        point.tangentImpulse += bearing.tangent * seconds;
    }
    carried_.erase(found);
}

void Contacts::note_impact(b2Contact& contact, const b2WorldManifold& manifold,
                           std::optional<int> corner) {
    b2Fixture& a = *contact.GetFixtureA();
    b2Fixture& b = *contact.GetFixtureB();
    const b2Vec2 point = 0.5F * (manifold.points[corner.value_or(0)] +
                                 manifold.points[corner.value_or(last_point_of(contact))]);
    const b2Vec2 closing = a.GetBody()->GetLinearVelocityFromWorldPoint(point) -
                           b.GetBody()->GetLinearVelocityFromWorldPoint(point);
    const double speed = b2Dot(closing, manifold.normal) / kUnitsPerMetre;
    if (speed >= kTuning.least_impact_speed) {
        impacts.push_back({{id_of(*engine_, a), id_of(*engine_, b)},
                           {engine_->motion_at(owner_of(a)), engine_->motion_at(owner_of(b))},
                           {engine_->slot_of(a).pinned, engine_->slot_of(b).pinned},
                           to_metres(point),
                           speed,
                           {manifold.normal.x, manifold.normal.y},
                           corner.has_value(),
                           -manifold.separations[corner.value_or(0)] / kUnitsPerMetre});
    }
}

// Box2D wakes both bodies just before it calls this or the next.
void Contacts::BeginContact(b2Contact* contact) {
    for (b2Fixture* part : {contact->GetFixtureA(), contact->GetFixtureB()}) {
        if (const Slot& slot = engine_->slot_of(*part);
            slot.is_parked && slot.pace < engine_->pace) {
            bring_into_pass(*engine_, slot.group);
        }
    }
    const b2WorldManifold manifold = manifold_of(*contact);
    resume(*contact, manifold);
    if (keep_parked(*engine_, *contact)) {
        postponed_.insert(key_of(*contact));
    } else {
        note_impact(*contact, manifold);
    }
}

void Contacts::EndContact(b2Contact* contact) {
    keep_parked(*engine_, *contact);
    if (!postponed_.empty()) {
        postponed_.erase(key_of(*contact));
    }
}

void Contacts::PreSolve(b2Contact* contact, const b2Manifold* before) {
    if (engine_->has_parked && keep_parked(*engine_, *contact)) {
        contact->SetEnabled(false);
        return;
    }
    const b2WorldManifold manifold = manifold_of(*contact);
    if (!postponed_.empty() && postponed_.erase(key_of(*contact)) > 0) {
        note_impact(*contact, manifold);
    } else if (const std::optional<int> corner = new_corner(*before, *contact->GetManifold())) {
        note_impact(*contact, manifold, corner);
    }
    touches.push_back(
        {{index_of(*contact->GetFixtureA()), index_of(*contact->GetFixtureB())},
         {manifold.normal.x, manifold.normal.y},
         -std::min(manifold.separations[0], manifold.separations[last_point_of(*contact)]) /
             kUnitsPerMetre,
         contact->GetRestitution()});
    if (contact->GetRestitution() > kTuning.lively_bounce && engine_->pace.steps > 0) {
        pass_on_knock(*engine_, *contact);
    }
}

bool Contacts::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const Slot& first = engine_->slot_of(*a);
    const Slot& second = engine_->slot_of(*b);
    pay_for_pair(second, engine_->meter);
    if (!engine_->slots[owner_of(*a)].meets(engine_->slots[owner_of(*b)]) ||
        (first.joints > 0 && second.joints > 0 &&
         are_hinged(*engine_, owner_of(*a), owner_of(*b)))) {
        return false;
    }
    // Box2D goes through all of a body's contacts to add one. It offers a pair that is refused
    // again once either has moved a little.
    if (first.parts == 1 || second.parts == 1 || first.pinned || second.pinned ||
        !(is_swamped(first) || is_swamped(second))) {
        return true;
    }
    const b2PolygonShape near = padded(*a, kTuning.swamped_distance);
    return b2TestOverlap(&near, 0, b->GetShape(), 0, first.body->GetTransform(),
                         second.body->GetTransform());
}

}  // namespace shatterbox
