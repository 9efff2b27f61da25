#pragma once

#include <string_view>
#include <vector>

#include "fracture/random.hpp"
#include "geometry/motion.hpp"
#include "image/image.hpp"

namespace shatterbox {

/// All that a fragment's type knows of it.
struct Flight {
    Motion motion;
    int age = 0;      ///< Ticks.
    float quirk = 0;  ///< From -1 to 1: what makes it move unlike its neighbours.
};

struct FragmentLook {
    double size = 1;
    double tumble = 0;  ///< Radians turned in depth.
    double opacity = 1;
    double glow = 0;  ///< At 1 it only adds light.
    Rgba tint{};      ///< Its alpha is how much of it to mix in.
};

/// How one kind of fragment behaves. Each is an entry of the table in fragment_type.cpp.
struct FragmentType {
    std::string_view name;
    bool has_body = false;
    bool is_fire = false;
    /// Adds to the velocity that it had in its piece. `push` is the frag speed, away from the frag
    /// point.
    void (*launch)(Flight&, Vec2 push, Random&) = nullptr;
    /// The acceleration on one that has no body.
    Vec2 (*acceleration)(const Flight&, double gravity) = nullptr;
    /// `spent` runs from 0 to 1 over its life.
    FragmentLook (*look)(const Flight&, double seconds, double spent) = nullptr;
};

/// The acceleration that moving air adds to any type without a body. Both are speeds.
Vec2 push_of_air(const Flight& fragment, double wind, double turbulence);

std::vector<std::string_view> fragment_type_names();

/// The value of Setting::FragmentType for what burns.
int fire_type();
/// By the value of Setting::FragmentType.
const FragmentType& fragment_type_at(int index);

}  // namespace shatterbox
