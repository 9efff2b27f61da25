#include "render/support_painter.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr Rgba kIron{24, 25, 32, 255};
constexpr Rgba kIronEdge{112, 116, 132, 255};
constexpr Rgba kWireColour{196, 200, 212, 255};
constexpr Rgba kBrass{226, 178, 92, 255};
constexpr Rgba kDarkBrass{122, 84, 36, 255};

/// A shelf is this many times as long as it is thick, and fills this share of its box.
constexpr double kShelfShape = 4;
constexpr double kShelfFill = 0.6;
constexpr double kSteepestShelf = 0.7;  ///< The sine of its slope.
constexpr double kLargestPeg = 0.75;    ///< Units across.
constexpr double kShortestShelf = 2.4;  ///< Units. Brackets would dwarf a shorter one.
constexpr double kTouching = 0.1;       ///< Metres.
/// With more, nothing is seen to stand on anything: that compares every pair.
constexpr std::size_t kMostCompared = 300;

Bounds bounds_of(const Frame::Held& held) {
    Bounds box;
    for (const Ring& outline : held.shape->collider.outlines) {
        for (const Vec2 vertex : outline) {
            box.include(held.placement(vertex));
        }
    }
    return box;
}

bool stands_on(const Bounds& upper, const Bounds& lower) {
    return std::abs(upper.min.y - lower.max.y) < kTouching &&
           lower.min.y < upper.min.y - kTouching && upper.centre().x > lower.min.x &&
           upper.centre().x < lower.max.x;
}

class SupportPainter {
public:
    SupportPainter(SpriteBatch& batch, const Frame& frame)
        : batch_(&batch),
          frame_(&frame),
          space_(Space::of_arena(frame.arena)),
          unit_(std::min(frame.arena.x, frame.arena.y) / 9) {}

    /// `box` is around it.
    void paint(const Frame::Held& piece, const Bounds& box) const {
        const bool has_wall = box.max.y < frame_->room->wall_height(frame_->arena);
        const auto x_at = [&](double share) { return std::lerp(box.min.x, box.max.x, share); };
        if (box.min.y < 0.1 * unit_) {
            paint_foot(rim_at(piece, x_at(0), -1), -1);
            paint_foot(rim_at(piece, x_at(1), -1), 1);
        } else if (has_wall && glm::length(box.size()) < kLargestPeg * unit_) {
            paint_peg(box.centre());
        } else if (has_wall && is_shelf(piece) && box.size().x < kShortestShelf * unit_) {
            paint_peg(rim_at(piece, x_at(0.25), -1));
            paint_peg(rim_at(piece, x_at(0.75), -1));
        } else if (has_wall && is_shelf(piece)) {
            paint_bracket(rim_at(piece, x_at(0.16), -1));
            paint_bracket(rim_at(piece, x_at(0.84), -1));
        } else if (box.size().x > 1.3 * box.size().y || box.size().x > 3 * unit_) {
            paint_wire(rim_at(piece, x_at(0.2), 1));
            paint_wire(rim_at(piece, x_at(0.8), 1));
        } else {
            paint_wire(rim_at(piece, x_at(0.5), 1));
        }
    }

private:
    [[nodiscard]] static bool is_shelf(const Frame::Held& piece) {
        const Vec2 size(piece.shape->box.size());
        const Vec2 along =
            unit_or_zero(size.x > size.y ? piece.placement.x_axis : piece.placement.y_axis);
        return std::max(size.x, size.y) > kShelfShape * std::min(size.x, size.y) &&
               std::ranges::count_if(piece.shape->collider.outlines,
                                     [](const Ring& ring) { return signed_area(ring) > 0; }) == 1 &&
               static_cast<double>(piece.shape->moments.area) > kShelfFill * size.x * size.y &&
               std::abs(along.y) < kSteepestShelf;
    }

    /// The point of its outline near `x` that is highest, or for a `side` of -1 lowest.
    [[nodiscard]] static Vec2 rim_at(const Frame::Held& piece, double x, double side) {
        const auto merit = [&](Vec2 point) { return side * point.y - 3 * std::abs(point.x - x); };
        Vec2 best = piece.placement(piece.shape->collider.outlines[0][0]);
        for (const Ring& outline : piece.shape->collider.outlines) {
            for_each_edge(outline, [&](Vec2 from, Vec2 to) {
                const Vec2 a = piece.placement(from);
                const Vec2 b = piece.placement(to);
                const double share = a.x != b.x ? std::clamp((x - a.x) / (b.x - a.x), 0.0, 1.0) : 0;
                const Vec2 point = glm::mix(a, b, share);
                best = merit(point) > merit(best) ? point : best;
            });
        }
        return best;
    }

    /// `width` is in units.
    void paint_bar(Vec2 from, Vec2 to, double width, Rgba colour, double opacity = 1) const {
        batch_->add_bar(from, to, width * unit_, colour, opacity);
    }

    void paint_iron(Vec2 from, Vec2 to, double width) const {
        const Vec2 lit = unit_or_zero(Vec2(frame_->room->toward_lamp)) * 0.02 * unit_;
        paint_bar(from + lit, to + lit, width, kIronEdge);
        paint_bar(from, to, width, kIron);
    }

    void paint_ring(Vec2 centre, double radius, double width, Rgba colour) const {
        constexpr int kSides = 9;
        const auto at = [&](int corner, double out) {
            return centre + direction(2 * kPi * corner / kSides) * out * unit_;
        };
        for (int i = 0; i < kSides; ++i) {
            batch_->add_plain(quad(at(i, radius - width), at(i, radius), at(i + 1, radius),
                                   at(i + 1, radius - width)),
                              {colour});
        }
    }

    void paint_wire(Vec2 hook) const {
        const View& view = batch_->view();
        const Vec2 eyelet = hook + Vec2(0, 0.075 * unit_);
        const double top = view.centre.y + view.size.y / view.pixels_per_metre;
        paint_bar(eyelet + Vec2(0, 0.05 * unit_), {hook.x, std::max(top, eyelet.y)}, 0.016,
                  kWireColour, 0.55);
        paint_bar(hook - Vec2(0, 0.04 * unit_), hook + Vec2(0, 0.02 * unit_), 0.08, kDarkBrass);
        paint_ring(eyelet - Vec2(0, 0.012 * unit_), 0.078, 0.036, kDarkBrass);
        paint_ring(eyelet, 0.074, 0.026, kBrass);
    }

    void paint_peg(Vec2 centre) const {
        const Vec2 root = space_.see(Vec3(centre, -space_.depth));
        // Pale, or it would be taken for a lever that can be hit.
        paint_bar(root, centre, 0.04, kIron, 0.3);
        paint_ring(root, 0.05, 0.05, kIronEdge);
    }

    /// An arm from the wall, and a strut under it.
    void paint_bracket(Vec2 seat) const {
        const double drop = std::min(1.35 * unit_, 0.8 * seat.y);
        const Vec2 root = space_.see(Vec3(seat, -space_.depth));
        const Vec2 heel = space_.see(Vec3(seat.x, seat.y - drop, -space_.depth));
        const Vec2 tip = seat - Vec2(0, 0.04 * unit_);
        paint_iron(root + Vec2(0, 0.1 * unit_), heel - Vec2(0, 0.14 * unit_), 0.14);
        paint_ring(heel - Vec2(0, 0.06 * unit_), 0.035, 0.035, kIronEdge);
        paint_iron(root, tip, 0.08);
        paint_iron(heel + Vec2(0, 0.06 * unit_), tip, 0.07);
        paint_iron(tip - Vec2(0.16 * unit_, 0), tip + Vec2(0.16 * unit_, 0), 0.09);
    }

    /// A bolted angle iron, which reaches out to that `side`.
    void paint_foot(Vec2 corner, double side) const {
        const Vec2 heel(corner.x, 0.03 * unit_);
        const Vec2 toe = heel + Vec2(0.22 * side * unit_, 0);
        paint_iron(heel + Vec2(0, 0.2 * unit_), toe, 0.04);
        paint_iron(heel - Vec2(0.05 * side * unit_, 0), toe, 0.06);
        paint_iron(heel, heel + Vec2(0, 0.24 * unit_), 0.08);
    }

    SpriteBatch* batch_;
    const Frame* frame_;
    Space space_;
    double unit_;  ///< Metres: a ninth of the room's shorter side, as for its decoration.
};

}  // namespace

void paint_supports(SpriteBatch& batch, const Frame& frame) {
    const SupportPainter painter(batch, frame);
    batch.set_band(Band::Behind);
    std::vector<Bounds> boxes;
    boxes.reserve(frame.supports.size());
    for (const Frame::Held& held : frame.supports) {
        boxes.push_back(bounds_of(held));
    }
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (boxes.size() > kMostCompared || std::ranges::none_of(boxes, [&](const Bounds& other) {
                return stands_on(boxes[i], other);
            })) {
            painter.paint(frame.supports[i], boxes[i]);
        }
    }
}

}  // namespace shatterbox
