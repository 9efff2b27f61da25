#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <algorithm>
#include <optional>

#include "physics/body.hpp"
#include "physics/polygon_shape.hpp"

namespace shatterbox {

/// What we know of a body that Box2D does not. A body's user data is its slot's index, and a
/// fixture's its number within the body.
struct Slot {
    b2Body* body = nullptr;  ///< Owned by Box2D's world.
    std::uint64_t generation = 0;
    bool pinned = false;
    bool is_shard = false;
    int pane = 0;
    int parts = 0;
    b2MassData mass{};  ///< Its own. Under a load, Box2D is told a larger one.
    double max_travel = 0;
    float weight = 1;
    bool is_ceiling = false;
    int joints = 0;
    float least_mass = 0;  ///< That Box2D is told while it is joined, as is the next.
    float least_gyration = 0;
    double reach = 0;  ///< Metres from its centre to its farthest vertex.

    bool was_moving = false;  ///< As the step began. The next two are of then, if so.
    Motion before{};
    b2Transform place_before{};
    double step_seconds = 0;  ///< Of the last step in which it moved.

    Motion checked{Vec2(1e9)};  ///< At the last check for calm.
    Motion anchor{Vec2(1e9)};   ///< Where it has lain for `still_steps`.
    int still_steps = 0;
    int calm_steps = 0;         ///< For which it has been slow.
    bool bears_frozen = false;  ///< It has thawed, and frozen shards may still rest on it.

    bool is_paid_for = false;  ///< A work meter has been charged for its first pairs.

    int stuck = 0;  ///< Grows while it overlaps something.
    int searches = 0;
    bool has_no_room = false;
    Vec2 glide{};  ///< From where it was moved to, to where it is still shown.

    [[nodiscard]] bool is_loose() const {
        return body != nullptr && body->GetType() == b2_dynamicBody;
    }
    /// It lies still in a pile, as a static body that costs nothing.
    [[nodiscard]] bool is_frozen() const { return body != nullptr && !pinned && !is_loose(); }
    [[nodiscard]] bool is_moving() const {
        return is_loose() && body->IsAwake() && body->IsEnabled();
    }

    [[nodiscard]] int count_contacts() const {
        int count = 0;
        for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr;
             edge = edge->next) {
            ++count;
        }
        return count;
    }

    [[nodiscard]] bool meets(const Slot& other) const {
        if (is_ceiling || other.is_ceiling) {
            return std::min(weight, other.weight) < 0;
        }
        return pane == 0 || pane != other.pane || pinned == other.pinned;
    }

    /// Its weight stays its own.
    void set_mass(float kilograms) const {
        const b2MassData scaled{kilograms, mass.center,
                                std::max(mass.I * (kilograms / mass.mass),
                                         kilograms * least_gyration * least_gyration)};
        body->SetMassData(&scaled);
        body->SetGravityScale(weight * mass.mass / kilograms);
    }
};

inline int index_of(b2Fixture& fixture) {
    return static_cast<int>(fixture.GetBody()->GetUserData().pointer);
}

inline const b2PolygonShape& polygon_of(const b2Fixture& fixture) {
    return *static_cast<const b2PolygonShape*>(fixture.GetShape());
}

inline b2PolygonShape padded(const b2Fixture& fixture, double metres) {
    b2PolygonShape shape = polygon_of(fixture);
    shape.m_radius = static_cast<float>(metres * kUnitsPerMetre);
    return shape;
}

inline Motion motion_of(const b2Body& body) {
    return {to_metres(body.GetPosition()), body.GetAngle(), to_metres(body.GetLinearVelocity()),
            body.GetAngularVelocity()};
}

}  // namespace shatterbox
