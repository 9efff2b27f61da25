#include "render/support_painter.hpp"

#include <algorithm>
#include <utility>

#include "frame/mount.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kIron{24, 25, 32, 255};
constexpr Rgba kIronEdge{112, 116, 132, 255};
constexpr Rgba kWireColour{196, 200, 212, 255};
constexpr Rgba kBrass{226, 178, 92, 255};
constexpr Rgba kDarkBrass{122, 84, 36, 255};

class SupportPainter {
public:
    SupportPainter(SpriteBatch& batch, const Frame& frame)
        : batch_(&batch),
          frame_(&frame),
          space_(Space::of_arena(frame.arena)),
          unit_(unit_of_room(frame.arena)) {}

    /// `box` is around it.
    void paint(const Frame::Held& piece, const Bounds& box) const {
        const bool has_wall = box.max.y < frame_->room->wall_height(frame_->arena);
        const Mount mount = mount_of(piece, frame_->arena, has_wall);
        double side = -1;
        for (const Vec2 point : mount.points) {
            switch (mount.kind) {
                case Mount::Kind::Feet:
                    paint_foot(point, std::exchange(side, 1));
                    break;
                case Mount::Kind::Pegs:
                    paint_peg(point);
                    break;
                case Mount::Kind::Brackets:
                    paint_bracket(point);
                    break;
                case Mount::Kind::Wires:
                    paint_wire(point);
                    break;
            }
        }
    }

private:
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
        const Vec2 root = batch_->on_plane(Vec3(centre, -space_.depth));
        // Pale, or it would be taken for a lever that can be hit.
        paint_bar(root, centre, 0.04, kIron, 0.3);
        paint_ring(root, 0.05, 0.05, kIronEdge);
    }

    /// An arm from the wall, and a strut under it.
    void paint_bracket(Vec2 seat) const {
        const double drop = std::min(1.35 * unit_, 0.8 * seat.y);
        const Vec2 root = batch_->on_plane(Vec3(seat, -space_.depth));
        const Vec2 heel = batch_->on_plane(Vec3(seat.x, seat.y - drop, -space_.depth));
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
    double unit_;  ///< Metres.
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
        if (boxes.size() > kMostStackedMounts ||
            std::ranges::none_of(boxes,
                                 [&](const Bounds& other) { return stands_on(boxes[i], other); })) {
            painter.paint(frame.supports[i], boxes[i]);
        }
    }
}

}  // namespace shatterbox
