#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "fracture/crumble_mesh.hpp"
#include "fracture/shape.hpp"
#include "scene/fragment_type.hpp"
#include "scene/material.hpp"
#include "scene/room.hpp"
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

/// What a blast leaves on the room.
struct Scorch {
    Vec2 centre{};
    double radius = 0;

    bool operator==(const Scorch&) const = default;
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

    /// The cracks of a piece that has yet to let go. They have run `radius` pixels from `strike`.
    struct Cracks {
        Vec2 strike{};
        double radius = 0;
    };

    struct Piece {
        int object = 0;
        std::shared_ptr<const Shape> shape;
        Projective placement;
        Sheet face;  ///< The same in space.
        double thickness = 0;
        bool in_plane = true;
        double opacity = 1;
        int id = 0;
        bool is_whole = true;
        std::optional<double> ticks_since_break{};  ///< Since it let go; none if no break made it.
        std::optional<Cracks> cracks{};
        std::optional<Rgba> outline{};
    };

    struct Fragment {
        int object = 0;
        std::shared_ptr<const CrumbleMesh> mesh;
        int triangle = 0;
        Affine placement;
        FragmentLook look;
    };

    /// The shape that something holds. It stays when that breaks.
    struct Held {
        int object = 0;
        std::shared_ptr<const Shape> shape;
        Affine placement;
    };

    double time = 0;  ///< In ticks.
    Vec2 arena{};
    bool has_walls = true;
    double gravity = 0;
    const Room* room = &room_at(0);
    bool sheen = false;
    std::vector<Scorch> scorches{};
    std::vector<Object> objects{};
    std::vector<Piece> pieces{};  ///< In the stage's order.
    std::vector<Piece> dust{};    ///< What is fading from view.
    std::vector<Fragment> fragments{};
    std::vector<Held> mouldings{};  ///< Around what is anchored.
    std::vector<Held> supports{};   ///< For what is pinned.
    std::vector<Figure> figures{};  ///< Over all else.
};

}  // namespace shatterbox
