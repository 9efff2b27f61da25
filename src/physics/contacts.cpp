#include "physics/contacts.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// Metres a second: anything slower is settling, not striking.
constexpr double kMinImpactSpeed = 0.7;

b2WorldManifold manifold_of(const b2Contact& contact) {
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    return manifold;
}

int last_point_of(const b2Contact& contact) {
    return contact.GetManifold()->pointCount - 1;
}

/// The same whichever part comes first.
std::uint64_t key_of(b2Contact& contact) {
    constexpr std::uint64_t kPartsPerSlot = 1024;
    const auto name = [](b2Fixture* part) {
        return index_of(*part) * kPartsPerSlot + part->GetUserData().pointer;
    };
    const std::uint64_t a = name(contact.GetFixtureA());
    const std::uint64_t b = name(contact.GetFixtureB());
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
    constexpr int kMostContacts = 150;
    const b2ContactEdge* edge = slot.body->GetContactList();
    for (int count = 0; edge != nullptr && count < kMostContacts; ++count) {
        edge = edge->next;
    }
    return edge != nullptr;
}

}  // namespace

std::vector<Pressure> pressures_of(const Slot& slot, const std::vector<Slot>& slots) {
    std::vector<Pressure> pressures;
    for (b2ContactEdge* edge = slot.body->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        const auto index = static_cast<int>(edge->other->GetUserData().pointer);
        const Slot& other = slots[index];
        const double seconds = (slot.is_loose() ? slot : other).step_seconds;
        if (!contact.IsTouching() || seconds == 0) {
            continue;
        }
        const b2WorldManifold manifold = manifold_of(contact);
        const double side = contact.GetFixtureA()->GetBody() == slot.body ? -1 : 1;
        Pressure& pressure = pressures.emplace_back(Pressure{
            {index, other.generation},
            !other.is_loose(),
            Vec2(manifold.normal.x, manifold.normal.y) * side,
            {to_metres(manifold.points[0]), to_metres(manifold.points[last_point_of(contact)])}});
        for (int i = 0; i <= last_point_of(contact); ++i) {
            const b2ManifoldPoint& point = contact.GetManifold()->points[i];
            pressure.pushes[i] = point.normalImpulse / (kUnitsPerMetre * seconds);
            // Box2D's tangent is a quarter turn clockwise from its normal.
            pressure.friction -= point.tangentImpulse / (kUnitsPerMetre * seconds);
        }
    }
    return pressures;
}

void Contacts::carry_over(b2Contact& contact) {
    if (!contact.IsTouching()) {
        return;
    }
    const b2WorldManifold manifold = manifold_of(contact);
    const auto bearing = [&](int i) {
        const b2ManifoldPoint& point = contact.GetManifold()->points[i];
        return Bearing{manifold.points[i], point.normalImpulse, point.tangentImpulse};
    };
    carried_[key_of(contact)] = {bearing(0), last_point_of(contact) > 0 ? bearing(1) : Bearing()};
}

void Contacts::resume(b2Contact& contact, const b2WorldManifold& manifold) {
    const auto found = carried_.find(key_of(contact));
    if (found == carried_.end()) {
        return;
    }
    for (const Bearing& bearing : found->second) {
        const int last = last_point_of(contact);
        const bool is_last = b2DistanceSquared(bearing.point, manifold.points[last]) <
                             b2DistanceSquared(bearing.point, manifold.points[0]);
        b2ManifoldPoint& point = contact.GetManifold()->points[is_last ? last : 0];
        point.normalImpulse += bearing.normal;
        point.tangentImpulse += bearing.tangent;
    }
}

void Contacts::BeginContact(b2Contact* contact) {
    const b2WorldManifold manifold = manifold_of(*contact);
    resume(*contact, manifold);
    const int first = index_of(*contact->GetFixtureA());
    const int second = index_of(*contact->GetFixtureB());
    const Slot& a = (*slots_)[first];
    const Slot& b = (*slots_)[second];
    const b2Vec2 point = 0.5F * (manifold.points[0] + manifold.points[last_point_of(*contact)]);
    const b2Vec2 closing = a.body->GetLinearVelocityFromWorldPoint(point) -
                           b.body->GetLinearVelocityFromWorldPoint(point);
    const double speed = b2Dot(closing, manifold.normal) / kUnitsPerMetre;
    if (speed >= kMinImpactSpeed) {
        impacts.push_back({{BodyId{first, a.generation}, BodyId{second, b.generation}},
                           {motion_of(*a.body), motion_of(*b.body)},
                           {a.pinned, b.pinned},
                           to_metres(point),
                           speed,
                           {manifold.normal.x, manifold.normal.y}});
    }
}

void Contacts::PreSolve(b2Contact* contact, const b2Manifold* /*before*/) {
    const b2WorldManifold manifold = manifold_of(*contact);
    touches.push_back(
        {{index_of(*contact->GetFixtureA()), index_of(*contact->GetFixtureB())},
         {manifold.normal.x, manifold.normal.y},
         -std::min(manifold.separations[0], manifold.separations[last_point_of(*contact)]) /
             kUnitsPerMetre,
         contact->GetRestitution()});
}

bool Contacts::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const Slot& first = (*slots_)[index_of(*a)];
    const Slot& second = (*slots_)[index_of(*b)];
    pay_for_pair(second, *meter_);
    if (!first.meets(second)) {
        return false;
    }
    // Box2D goes through all of a body's contacts to add one. It offers a pair that is refused
    // again once either has moved a little.
    if (first.parts == 1 || second.parts == 1 || first.pinned || second.pinned ||
        !(is_swamped(first) || is_swamped(second))) {
        return true;
    }
    constexpr double kNear = 0.05;  // Metres.
    const b2PolygonShape near = padded(*a, kNear);
    return b2TestOverlap(&near, 0, b->GetShape(), 0, first.body->GetTransform(),
                         second.body->GetTransform());
}

}  // namespace shatterbox
