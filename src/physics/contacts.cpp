#include "physics/contacts.hpp"

#include <box2d/b2_contact.h>

#include "physics/polygon_shape.hpp"

namespace shatterbox {
namespace {

/// Metres a second: anything slower is settling, not striking.
constexpr double kMinImpactSpeed = 0.7;

}  // namespace

Motion motion_of(const b2Body& body) {
    return {to_metres(body.GetPosition()), body.GetAngle(), to_metres(body.GetLinearVelocity()),
            body.GetAngularVelocity()};
}

void Contacts::BeginContact(b2Contact* contact) {
    b2WorldManifold manifold{};
    contact->GetWorldManifold(&manifold);
    b2Body& a = *contact->GetFixtureA()->GetBody();
    b2Body& b = *contact->GetFixtureB()->GetBody();
    const b2Vec2 point =
        0.5F * (manifold.points[0] + manifold.points[contact->GetManifold()->pointCount - 1]);
    const b2Vec2 closing =
        a.GetLinearVelocityFromWorldPoint(point) - b.GetLinearVelocityFromWorldPoint(point);
    const double speed = b2Dot(closing, manifold.normal) / kUnitsPerMetre;
    if (speed >= kMinImpactSpeed) {
        impacts.push_back({{BodyId{static_cast<int>(a.GetUserData().pointer)},
                            BodyId{static_cast<int>(b.GetUserData().pointer)}},
                           {motion_of(a), motion_of(b)},
                           {a.GetType() == b2_staticBody, b.GetType() == b2_staticBody},
                           to_metres(point),
                           speed});
    }
}

bool Contacts::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const std::uintptr_t pane = a->GetUserData().pointer;
    return pane == 0 || pane != b->GetUserData().pointer ||
           a->GetBody()->GetType() == b->GetBody()->GetType();
}

}  // namespace shatterbox
