#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "fracture/crumble_mesh.hpp"
#include "fracture/random.hpp"
#include "image/image.hpp"
#include "physics/body.hpp"

namespace shatterbox {

struct FragmentType;

/// A triangle that has left a crumbling piece.
struct Fragment {
    Motion motion;
    Vec2 previous_position{};
    const FragmentType* type = nullptr;
    std::shared_ptr<const CrumbleMesh> mesh;
    int triangle = 0;
    int object = 0;
    int area = 0;  ///< Solid pixels.
    int age = 0;   ///< Ticks, as is its life.
    int life = 0;
    BodyId body = BodyId::None;
    float quirk = 0;  ///< From -1 to 1: what makes it move unlike its neighbours.
};

struct FragmentLook {
    double size = 1;
    double tumble = 0;  ///< Radians turned in depth.
    double opacity = 1;
    double glow = 0;  ///< At 1 it only adds light.
    Rgba tint{};      ///< Its alpha is how much of it to mix in.
};

/// How one kind of fragment behaves. Each is an entry of the table in fragment_types.cpp.
struct FragmentType {
    std::string_view name;
    bool has_body = false;
    /// Adds to the velocity that it had in its piece. `push` is the frag speed, away from the frag
    /// point.
    void (*launch)(Fragment&, Vec2 push, Random&) = nullptr;
    /// The acceleration on one that has no body.
    Vec2 (*acceleration)(const Fragment&, double gravity) = nullptr;
    /// `spent` runs from 0 to 1 over its life.
    FragmentLook (*look)(const Fragment&, double seconds, double spent) = nullptr;
};

std::vector<std::string_view> fragment_type_names();

/// By the value of Setting::FragmentType.
const FragmentType& fragment_type_at(int index);

}  // namespace shatterbox
