#pragma once

#include "geometry/plate.hpp"
#include "physics/body.hpp"

namespace shatterbox {

/// All that a plate meets. It passes bodies and other plates, which is what makes it cheap.
struct PlateWorld {
    Vec2 arena{};
    bool has_walls = true;  ///< And a floor.
    double gravity = 0;
};

struct PlateStep {
    double landing_speed = 0;  ///< Metres a second, if it struck the floor.
    bool at_rest = false;      ///< Flat on the floor.
};

PlateStep step_plate(Plate& plate, Surface surface, const PlateWorld& world, double seconds);

/// The nearest place to `centre` at which the walls and the front of the floor let the plate be.
Vec3 nearest_place_in_room(Plate plate, Vec3 centre, const PlateWorld& world);

/// Metres from its centre to its rim: a larger plate could not turn without reaching the eye.
double largest_plate_reach(Vec2 arena);

}  // namespace shatterbox
