#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "fracture/crumble_mesh.hpp"
#include "fracture/shape.hpp"
#include "scene/fragment_type.hpp"
#include "scene/material.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// A line or a convex patch of one colour, in metres.
struct Figure {
    enum class Style : std::uint8_t { Filled, Solid, Dashed };

    Style style = Style::Solid;
    Ring points;  ///< Two make a line, and more a closed outline.
    Rgba colour{};
    double opacity = 1;
    double weight = 1;  ///< In line widths.
};

/// All that is seen of the world at one moment. What it shares never changes, so it can be kept, or
/// drawn on another thread, while the simulation goes on. Placements are from image pixels to the
/// world.
struct Frame {
    struct Object {
        std::shared_ptr<const Sprite> picture;
        const Material* material = nullptr;
        double metres_per_pixel = 0;
    };

    struct Piece {
        int object = 0;
        std::shared_ptr<const Shape> shape;
        Affine placement;
        int id = 0;
        bool is_whole = true;
        std::optional<double> ticks_since_break{};  ///< None if no break made it.
        std::optional<Rgba> outline{};
    };

    struct Dust {
        int object = 0;
        std::shared_ptr<const Shape> shape;
        Affine placement;
        double opacity = 1;
    };

    struct Fragment {
        int object = 0;
        std::shared_ptr<const CrumbleMesh> mesh;
        int triangle = 0;
        Affine placement;
        FragmentLook look;
    };

    /// What holds an anchored object, around its whole shape.
    struct Moulding {
        int object = 0;
        std::shared_ptr<const Shape> shape;
        Affine placement;
    };

    double time = 0;  ///< In ticks.
    Vec2 arena{};
    bool has_walls = true;
    double gravity = 0;
    std::vector<Object> objects{};
    std::vector<Piece> pieces{};  ///< In the stage's order.
    std::vector<Dust> dust{};
    std::vector<Fragment> fragments{};
    std::vector<Moulding> mouldings{};
    std::vector<Figure> figures{};  ///< Over all else.
};

}  // namespace shatterbox
