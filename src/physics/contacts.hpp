#pragma once

#include <box2d/b2_world_callbacks.h>

#include <vector>

#include "physics/body.hpp"

namespace shatterbox {

Motion motion_of(const b2Body& body);

/// Decides what collides, and notes the impacts. A body's user data is its slot, and a fixture's
/// its pane.
class Contacts : public b2ContactListener, public b2ContactFilter {
public:
    void BeginContact(b2Contact* contact) override;
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

    std::vector<Impact> impacts;  ///< Their ids have only the slot.
};

}  // namespace shatterbox
