#include "render/link_painter.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {
namespace {

constexpr Rgba kOutline{22, 18, 20, 255};
constexpr Rgba kHemp{214, 176, 116, 255};
constexpr Rgba kDarkHemp{128, 92, 52, 255};
constexpr Rgba kSteel{208, 215, 226, 255};
constexpr Rgba kDarkSteel{92, 100, 116, 255};
constexpr Rgba kMotor{255, 190, 64, 255};

// Metres.
constexpr double kRopeWidth = 0.062;
constexpr double kTwist = 0.085;
constexpr double kEdge = 0.013;
constexpr double kCoilRadius = 0.13;
constexpr double kCoilPitch = 0.17;
constexpr double kWire = 0.036;
constexpr double kHook = 0.12;
constexpr int kMostTwists = 60;  ///< In one segment.

void paint_polygon(SpriteBatch& batch, Vec2 centre, double radius, Rgba colour, int sides = 16,
                   double angle = 0) {
    Ring ring;
    for (int i = 0; i < sides; ++i) {
        ring.push_back(centre + direction(angle + 2 * kPi * i / sides) * radius);
    }
    batch.add_plain(ring, {colour});
}

/// A plate of steel, lit along its upper edge.
void paint_plate(SpriteBatch& batch, Vec2 centre, double radius, Rgba colour, int sides = 16,
                 double angle = 0) {
    paint_polygon(batch, centre, radius + 1.3 * kEdge, kOutline, sides, angle);
    paint_polygon(batch, centre, radius, kDarkSteel, sides, angle);
    paint_polygon(batch, centre + Vec2(0, 0.09 * radius), 0.86 * radius, colour, sides, angle);
}

void paint_rope(SpriteBatch& batch, const Polyline& path) {
    for (const auto& [width, colour] :
         {std::pair(kRopeWidth + 2 * kEdge, kOutline), {kRopeWidth, kHemp}}) {
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Vec2 overlap = unit_or_zero(path[i] - path[i - 1]) * kEdge;
            batch.add_bar(path[i - 1] - overlap, path[i] + overlap, width, colour);
        }
    }
    double next = kTwist / 2;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const double length = glm::distance(path[i - 1], path[i]);
        const Vec2 along = unit_or_zero(path[i] - path[i - 1]);
        const Vec2 strand = (perpendicular(along) + 0.8 * along) * kRopeWidth * 0.45;
        for (int twists = 0; next < length && twists < kMostTwists; ++twists, next += kTwist) {
            const Vec2 at = path[i - 1] + along * next;
            batch.add_bar(at - strand, at + strand, 0.022, kDarkHemp);
        }
        next = std::max(0.0, next - length);
    }
}

void paint_spring(SpriteBatch& batch, Vec2 from, Vec2 to, double rest_length) {
    const int turns = static_cast<int>(std::clamp(rest_length / kCoilPitch, 4.0, 60.0));
    const Vec2 along = unit_or_zero(to - from);
    const Vec2 lead = along * std::min(kHook, glm::distance(from, to) / 4);
    Polyline wire{from, from + lead};
    for (int i = 0; i < 2 * turns; ++i) {
        wire.push_back(glm::mix(from + lead, to - lead, (i + 0.5) / (2 * turns)) +
                       perpendicular(along) * (i % 2 == 0 ? kCoilRadius : -kCoilRadius));
    }
    wire.insert(wire.end(), {to - lead, to});
    // The far side of each turn, and then the near.
    for (const auto& [first, colour] : {std::pair(2U, kDarkSteel), {1U, kSteel}}) {
        for (std::size_t i = first; i < wire.size(); i += 2) {
            batch.add_bar(wire[i - 1], wire[i], kWire + 2 * kEdge, kOutline);
            batch.add_bar(wire[i - 1], wire[i], kWire, colour);
        }
    }
}

void paint_ends(SpriteBatch& batch, const Frame::Link& link) {
    for (const int end : {0, 1}) {
        const Vec2 at = end == 0 ? link.path.front() : link.path.back();
        if (link.is_fixed[end]) {
            paint_plate(batch, at, kHook, kSteel);
            paint_polygon(batch, at, 0.04, kOutline);
        }
        if (link.is_tied[end] && link.path.size() > 1) {
            const bool is_rope = traits_of(link.kind).is_cord;
            paint_polygon(batch, at, 0.062 + kEdge, kOutline);
            paint_polygon(batch, at, 0.062, is_rope ? kDarkHemp : kDarkSteel);
            paint_polygon(batch, at + Vec2(0, 0.012), 0.044, is_rope ? kHemp : kSteel);
        }
    }
}

void paint_hinge(SpriteBatch& batch, const Frame::Link& link) {
    const Vec2 at = link.path.front();
    const double radius = link.size * (link.has_motor ? 1.35 : 1);
    for (int tooth = 0; link.has_motor && tooth < 8; ++tooth) {
        const double angle = link.angle + tooth * kPi / 4;
        paint_plate(batch, at + direction(angle) * radius, 0.3 * radius, kMotor, 4,
                    angle + kPi / 4);
    }
    paint_plate(batch, at, radius, link.has_motor ? kMotor : kSteel);
    paint_polygon(batch, at, 0.5 * link.size, kOutline);
    paint_polygon(batch, at, 0.36 * link.size, kSteel, 6, link.angle);
}

void paint_weld(SpriteBatch& batch, const Frame::Link& link) {
    const Vec2 at = link.path.front();
    paint_plate(batch, at, 1.4 * link.size, kSteel, 4, link.angle + kPi / 4);
    for (int rivet = 0; rivet < 4; ++rivet) {
        paint_polygon(batch, at + direction(link.angle + (rivet + 0.5) * kPi / 2) * 0.7 * link.size,
                      0.2 * link.size, kOutline, 6);
    }
}

void paint_link(SpriteBatch& batch, const Frame::Link& link) {
    switch (link.kind) {
        case JointKind::Rope:
            paint_rope(batch, link.path);
            break;
        case JointKind::Hinge:
            paint_hinge(batch, link);
            break;
        case JointKind::Weld:
            paint_weld(batch, link);
            break;
        case JointKind::Spring:
            if (link.path.size() == 2) {  // One that has snapped leaves only its hook.
                paint_spring(batch, link.path[0], link.path[1], link.size);
            }
            break;
        case JointKind::Count:
            break;
    }
}

void paint_flame(SpriteBatch& batch, Vec2 at, double time) {
    const double flicker = 1 + 0.2 * std::sin(time * 1.7 + at.x * 9);
    batch.add_haze(Haze::Glow, Affine::placing({}, Vec2(0.55 * flicker), 0, at),
                   {{255, 130, 30, 255}, 0.9, 1});
    batch.add_haze(Haze::Glow, Affine::placing({}, Vec2(0.2, 0.3 * flicker), 0, at + Vec2(0, 0.05)),
                   {{255, 240, 170, 255}, 1, 0.7});
    for (int spark = 0; spark < 6; ++spark) {
        const double flight = time / 9 + spark / 6.0;
        const Vec2 way = direction(std::floor(flight) * 2.4 + spark * 1.3);
        const double out = 0.4 * (flight - std::floor(flight));
        batch.add_bar(at + way * out, at + way * (out + 0.07), 0.02, {255, 222, 130, 255});
    }
}

}  // namespace

void paint_links(SpriteBatch& batch, const Frame& frame) {
    batch.set_band(Band::Plane);
    for (const Frame::Link& link : frame.links) {
        paint_link(batch, link);
        if (spans(link.kind)) {
            paint_ends(batch, link);
        }
        if (link.burns) {
            paint_flame(batch, link.path.back(), frame.time);
        }
    }
    batch.set_band(Band::Front);
}

}  // namespace shatterbox
