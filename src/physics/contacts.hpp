#pragma once

#include <box2d/b2_contact.h>
#include <box2d/b2_world_callbacks.h>

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "physics/slot.hpp"

namespace shatterbox {

struct Engine;

/// Two parts that touched as a step began, one of them awake.
struct Touch {
    std::array<int, 2> slots{};
    Vec2 normal{};     ///< From the first to the second.
    double depth = 0;  ///< Metres.
    double bounce = 0;

    /// The way in which it pushes that side.
    [[nodiscard]] Vec2 push_on(int side) const { return side == 0 ? -normal : normal; }
};

/// The part of the body whose list the edge is in.
inline b2Fixture& own_part(const b2ContactEdge& edge) {
    b2Fixture& first = *edge.contact->GetFixtureA();
    return first.GetBody() == edge.other ? *edge.contact->GetFixtureB() : first;
}

/// On that part of the contact's two, if they touch.
std::optional<Pressure> pressure_at(const Engine& engine, b2Contact& contact, b2Fixture& part);

/// Decides what collides, and notes what did.
class Contacts : public b2ContactListener, public b2ContactFilter {
public:
    explicit Contacts(Engine& engine) : engine_(&engine) {}

    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

    /// Notes it only if its bodies are closing fast enough. With a `corner`, it is a slap there.
    void note_impact(b2Contact& contact, const b2WorldManifold& manifold,
                     std::optional<int> corner = std::nullopt);

    /// For a body whose contacts are about to be made anew. They will bear what they bear now from
    /// their first step, where new ones would let a pile sag.
    void carry_over_all(const Slot& slot);
    /// Takes all that the other world's contacts bear.
    void carry_over_from(Engine& original);
    void forget_carried() { carried_.clear(); }

    std::vector<Impact> impacts;
    std::vector<Touch> touches;

private:
    /// Its loads are forces, since the next step may have another length.
    struct Bearing {
        b2Vec2 point{};
        float normal = 0;
        float tangent = 0;
    };

    void carry_over(b2Contact& contact, double seconds);
    void resume(b2Contact& contact, const b2WorldManifold& manifold);

    Engine* engine_;
    std::unordered_map<std::uint64_t, std::array<Bearing, 2>> carried_;
    /// Contacts with a group that had already taken its pass. They wait for the next tick.
    std::unordered_set<std::uint64_t> postponed_;
};

}  // namespace shatterbox
