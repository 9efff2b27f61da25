#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "fracture/crumble_mesh.hpp"
#include "fracture/damage.hpp"
#include "fracture/shape.hpp"
#include "frame/crack_front.hpp"
#include "geometry/joint_kind.hpp"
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
        int first_tick = 0;  ///< A video begins to play then.
    };

    /// All of a piece that stays as it is from tick to tick while it flies.
    struct PieceIdentity {
        int object = 0;
        int id = 0;
        std::shared_ptr<const Shape> shape{};
        double thickness = 0;
        bool in_plane = true;
        bool is_whole = true;
        bool is_slab = false;
        bool is_pinned = false;
        bool is_waiting = false;  ///< It has cracked off, and has yet to let go.
        std::optional<Rgba> outline{};
        std::shared_ptr<const Damage> damage{};
        std::shared_ptr<const CrackFront> front{};  ///< Of the break that made it, if one did.

        bool operator==(const PieceIdentity&) const = default;
    };

    /// All of a piece that changes with time.
    struct PieceMoment {
        Projective placement{};
        Sheet face{};  ///< The same in space.
        double opacity = 1;
        std::optional<double> ticks_since_break{};  ///< Since it let go; none if no break made it.
        Vec3 drift{};                               ///< How far its middle went in the tick.
        Vec3 turn{};  ///< The axis about which it turned in the tick, times the radians.
    };

    /// A new field belongs in one of its two parts.
    struct Piece : PieceIdentity, PieceMoment {};

    /// Which triangle a fragment is, and how it is shaded.
    struct FragmentPatch {
        std::shared_ptr<const CrumbleMesh> mesh{};
        int object = 0;
        int triangle = 0;
        double opacity = 1;
        float glow = 0;  ///< At 1 it only adds light.
        Rgba tint{};     ///< Its alpha is how much of it to mix in.
    };

    /// A new field belongs in its patch.
    struct Fragment {
        FragmentPatch patch;
        Affine placement;
        Vec2 drift{};  ///< How far it went in the tick.
    };

    /// The shape that something holds. It stays when that breaks.
    struct Held {
        int object = 0;
        std::shared_ptr<const Shape> shape;
        Affine placement;
    };

    struct Flame {
        Vec2 at{};
        double spent = 0;  ///< From 0 to 1 over its life.
    };
    /// A joint, or one half of a rope that has parted.
    struct Link {
        JointKind kind = JointKind::Rope;
        Polyline path;                   ///< A hinge or a weld has one point.
        std::array<Vec2, 2> moved{};     ///< How far each end went in the tick.
        std::array<bool, 2> is_fixed{};  ///< In the world.
        std::array<bool, 2> is_tied{true, true};
        double size = 0;   ///< Metres: of a spring, its length at rest; otherwise of its fittings.
        double angle = 0;  ///< Of its first object.
        bool has_motor = false;
        bool burns = false;  ///< At the end of its path.

        /// To where it was that share of a tick ago.
        void go_back(double share) {
            for (std::size_t i = 0; i < path.size(); ++i) {
                const double along = static_cast<double>(i) /
                                     static_cast<double>(std::max<std::size_t>(1, path.size() - 1));
                path[i] -= glm::mix(moved[0], moved[1], along) * share;
            }
        }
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
    std::vector<Link> links{};
    std::vector<Flame> flames{};
    std::vector<Held> mouldings{};  ///< Around what is anchored.
    std::vector<Held> supports{};   ///< For what is pinned.
    std::vector<Figure> figures{};  ///< Over all else.
};

}  // namespace shatterbox
