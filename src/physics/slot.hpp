#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <algorithm>
#include <compare>
#include <optional>
#include <vector>

#include "physics/body.hpp"
#include "physics/polygon_shape.hpp"

namespace shatterbox {

/// How finely a group is stepped in one tick.
struct Pace {
    int steps = 0;
    int iterations = 0;  ///< Of Box2D's velocity solver, in each step.

    auto operator<=>(const Pace&) const = default;
};

/// What a moving body had contacts with when it last looked. It counts both ends of a contact with
/// something that is not moving, so that a group's ends are twice its contacts.
struct Nearby {
    int contact_ends = 0;
    int touch_ends = 0;
    bool has_frozen = false;
};

/// What we know of a body that Box2D does not. A body's user data is its slot's index. A weldment
/// has a slot of its own, which is its members' host, and no caller knows of that.
struct Slot {
    b2Body* body = nullptr;  ///< Owned by Box2D's world. A member of a weldment has none.
    std::uint64_t generation = 0;
    bool pinned = false;
    bool is_shard = false;
    int pane = 0;
    int parts = 0;
    b2MassData mass{};  ///< Its own. Under a load, Box2D is told a larger one.
    double max_travel = 0;
    float weight = 1;
    bool is_ceiling = false;
    Surface surface{};
    float drag = 0;

    int host = -1;            ///< The slot of its weldment, if it is in one.
    int member = 0;           ///< Its number there.
    std::vector<int> ties{};  ///< Those that name it.
    int joints = 0;           ///< Those that Box2D has on its body.
    float least_mass = 0;     ///< That Box2D is told while it is joined, as is the next.
    float least_gyration = 0;
    double reach = 0;  ///< Metres from its centre to its farthest vertex.
    bool is_round = false;

    int group = -1;  ///< The lowest slot in its group, in this tick.
    Pace pace{};     ///< Of that group.
    Nearby nearby{};
    bool is_in_pile = false;  ///< It is one of the moving shards of a large group.
    bool may_freeze = false;
    bool is_parked = false;  ///< It is moving, but waits while another group is stepped.

    bool was_moving = false;  ///< As the step began. The next two are of then, if so.
    Motion before{};
    b2Transform place_before{};
    double step_seconds = 0;  ///< Of the step that its contacts' and joints' impulses are for.

    Motion checked{Vec2(1e9)};  ///< At the last check for calm.
    Motion anchor{Vec2(1e9)};   ///< Where it has lain for `still_steps`.
    int still_steps = 0;
    Motion haunt{Vec2(1e9)};  ///< What it has kept near for `lingering_checks`.
    int lingering_checks = 0;
    int awake_steps = 0;        ///< Since it was last woken or disturbed.
    int quiet_steps = 0;        ///< For which it has been all but motionless.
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

    void forget_rest() { awake_steps = quiet_steps = calm_steps = lingering_checks = 0; }

    /// Its own, in kilogram square metres.
    [[nodiscard]] double inertia() const { return mass.I / (kUnitsPerMetre * kUnitsPerMetre); }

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

inline b2MassData mass_data(double kilograms, double inertia) {
    return {static_cast<float>(kilograms), b2Vec2(0, 0),
            static_cast<float>(inertia * kUnitsPerMetre * kUnitsPerMetre)};
}

inline int index_of(b2Body& body) {
    return static_cast<int>(body.GetUserData().pointer);
}

inline int index_of(b2Fixture& fixture) {
    return index_of(*fixture.GetBody());
}

constexpr std::uintptr_t kPartsPerSlot = 1024;

/// A fixture's user data. It stays the same when the body is welded to others or freed.
inline std::uintptr_t part_name(int owner, int number) {
    return owner * kPartsPerSlot + number;
}

/// The slot of the caller's body that the part belongs to.
inline int owner_of(b2Fixture& fixture) {
    return static_cast<int>(fixture.GetUserData().pointer / kPartsPerSlot);
}

inline int number_of(b2Fixture& fixture) {
    return static_cast<int>(fixture.GetUserData().pointer % kPartsPerSlot);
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

/// How far any of it can have moved since then, in metres.
inline double distance_from(const Motion& then, const Slot& slot) {
    const Motion now = motion_of(*slot.body);
    return glm::distance(now.position, then.position) +
           std::abs(now.angle - then.angle) * slot.reach;
}

inline double speed_of(const Slot& slot) {
    const Motion now = motion_of(*slot.body);
    return glm::length(now.velocity) + std::abs(now.spin) * slot.reach / 2;
}

}  // namespace shatterbox
