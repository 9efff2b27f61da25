#pragma once

#include <optional>

#include "geometry/plate.hpp"
#include "physics/body.hpp"

namespace shatterbox {

/// The room of a plate. Beyond this it meets only its `Ground`, which is what makes it cheap.
struct PlateWorld {
    Vec2 arena{};
    bool has_walls = true;
    double gravity = 0;
};

/// What one plate will come down on, in metres. Slopes are the rise for a metre of x and of z.
struct Ground {
    bool exists = true;
    std::optional<int> ledge{};  ///< With none, it is the floor.
    double base = 0;             ///< The height of the floor or the ledge.
    double heap = 0;             ///< The depth of the rubble on that.
    double prop = 0;             ///< How far above both the plate is held.
    Vec2 slope{};                ///< That it slides down.
    Vec2 lie{};                  ///< The slope of its face once it is down.
    double lane = 0;             ///< On a ledge, the z to which it is guided.
};

struct PlateStep {
    double landing_speed = 0;  ///< Metres a second, if it struck the ground. Rubble softens it.
    bool at_rest = false;
    double seconds_since_landing = 0;
};

PlateStep step_plate(Plate& plate, Surface surface, const PlateWorld& world, const Ground& ground,
                     double seconds);

/// The x and z within which the walls keep a plate's centre.
Bounds floor_of_plates(Vec2 arena);

/// The nearest place to `centre` at which the walls and the front of the floor let the plate be.
Vec3 nearest_place_in_room(Plate plate, Vec3 centre, const PlateWorld& world);

/// Whether it is a driven plate that has come too near the eye to be seen, and should be removed.
/// A step never takes it further, so that it can still be projected.
bool has_reached_eye(const Plate& plate, Vec2 arena);

/// Metres from its centre to its rim: a larger plate could not turn without reaching the eye.
double largest_plate_reach(Vec2 arena);

}  // namespace shatterbox
