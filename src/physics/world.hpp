#pragma once

#include <memory>
#include <vector>

#include "physics/body.hpp"

class b2Body;
class b2World;

namespace shatterbox {

/// Rigid bodies in metres, with y up. Callers hold ids and never see Box2D.
class World {
public:
    World();
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    BodyId create(const BodyDefinition& definition);
    void destroy(BodyId id);

    /// Downward, in metres a second squared.
    void set_gravity(double gravity);
    void set_surface(BodyId id, Surface surface);

    void step(double seconds);

    [[nodiscard]] Motion motion(BodyId id) const;
    [[nodiscard]] bool awake(BodyId id) const;

private:
    [[nodiscard]] b2Body& body(BodyId id) const { return *bodies_[static_cast<int>(id)]; }

    std::unique_ptr<b2World> world_;
    std::vector<b2Body*> bodies_;  ///< By id; owned by the world.
    std::vector<BodyId> free_ids_;
};

}  // namespace shatterbox
