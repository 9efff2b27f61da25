#pragma once

#include <box2d/b2_contact.h>
#include <box2d/b2_world_callbacks.h>

#include <unordered_map>
#include <vector>

#include "geometry/work_budget.hpp"
#include "physics/slot.hpp"

namespace shatterbox {

/// Two parts that touched as a step began, one of them awake.
struct Touch {
    std::array<int, 2> slots{};
    Vec2 normal{};     ///< From the first to the second.
    double depth = 0;  ///< Metres.
    double bounce = 0;

    /// The way in which it pushes that side.
    [[nodiscard]] Vec2 push_on(int side) const { return side == 0 ? -normal : normal; }
};

std::vector<Pressure> pressures_of(const Slot& slot, const std::vector<Slot>& slots);

/// Decides what collides, and notes what did.
class Contacts : public b2ContactListener, public b2ContactFilter {
public:
    Contacts(const std::vector<Slot>& slots, const WorkMeter& meter)
        : slots_(&slots), meter_(&meter) {}

    void BeginContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

    /// For a contact that is about to be made anew. It will bear what it bears now from its first
    /// step, where a new one would let a pile sag.
    void carry_over(b2Contact& contact);
    void carry_over_from(const Contacts& other) { carried_ = other.carried_; }
    void forget_carried() { carried_.clear(); }

    std::vector<Impact> impacts;
    std::vector<Touch> touches;

private:
    struct Bearing {
        b2Vec2 point{};
        float normal = 0;
        float tangent = 0;
    };

    void resume(b2Contact& contact, const b2WorldManifold& manifold);

    const std::vector<Slot>* slots_;
    const WorkMeter* meter_;
    std::unordered_map<std::uint64_t, std::array<Bearing, 2>> carried_;
};

}  // namespace shatterbox
