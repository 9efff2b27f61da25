#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/body.hpp"

class b2Body;
class b2World;

namespace shatterbox {

class Contacts;

/// Rigid bodies in metres, with y up. Callers hold ids and never see Box2D. Using the id of a
/// body that is gone throws std::logic_error.
class World {
public:
    World();
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    BodyId create(const BodyDefinition& definition);
    /// Creates the body, in place of the one that `id` names if that exists, and renews `id`.
    void put(BodyId& id, const BodyDefinition& definition);
    void destroy(BodyId id);
    /// Starts afresh, with no body and no gravity.
    void clear();
    [[nodiscard]] bool has(BodyId id) const;

    /// Downward, in metres a second squared.
    void set_gravity(double gravity);
    void set_surface(BodyId id, Surface surface);

    void set_velocity(BodyId id, Vec2 velocity, double spin);

    void step(double seconds);

    /// Those of the last step.
    [[nodiscard]] std::span<const Impact> impacts() const;

    [[nodiscard]] Motion motion(BodyId id) const;
    [[nodiscard]] bool awake(BodyId id) const;

private:
    struct Slot {
        b2Body* body = nullptr;  ///< Owned by the world.
        std::uint64_t generation = 0;
        double max_travel = 0;
        double reach = 0;  ///< Metres from its centre to its farthest vertex.
        Motion checked{};  ///< At the last check for calm.
    };

    [[nodiscard]] b2Body& body(BodyId id) const;

    void put_calm_piles_to_sleep();

    int steps_ = 0;
    std::unique_ptr<Contacts> contacts_;
    std::unique_ptr<b2World> world_;
    std::vector<Slot> slots_;
    std::vector<int> free_slots_;
    std::uint64_t last_generation_ = 0;
};

}  // namespace shatterbox
