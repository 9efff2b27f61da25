#include "render/crack_painter.hpp"

#include <algorithm>

#include "fracture/crack_lines.hpp"

namespace shatterbox {
namespace {

constexpr double kThroughWidth = 0.04;  ///< Metres, as is the next.
constexpr double kShallowWidth = 0.016;
constexpr Range kCrackPixels{1.5, 6};  ///< Of the view.
constexpr double kWidthAtTip = 0.35;   ///< As a share.
constexpr Rgba kGap{10, 9, 16, 255};
constexpr Rgba kLip{255, 252, 240, 255};
/// Ticks, so that the very frame of a click shows something.
constexpr double kCrackHeadStart = 1.15;

/// Triangles along the path that narrow toward its end, moved by `shift` times their width.
void add_ribbon(const Polyline& path, double width, Vec2 shift, std::vector<Vec2>& corners) {
    const double length = length_of(path);
    double passed = 0;
    std::array<Vec2, 2> behind{};
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Vec2 before = path[std::max<std::size_t>(i, 1) - 1];
        const Vec2 after = path[std::min(i + 1, path.size() - 1)];
        passed += glm::distance(before, path[i]);
        const double here =
            width * std::lerp(1.0, kWidthAtTip, std::pow(passed / std::max(1.0, length), 2));
        const Vec2 half = perpendicular(unit_or_zero(after - before)) * here / 2.0;
        const std::array ahead{path[i] + shift * here - half, path[i] + shift * here + half};
        if (i > 0) {
            std::ranges::copy(quad(behind[0], ahead[0], ahead[1], behind[1]),
                              std::back_inserter(corners));
        }
        behind = ahead;
    }
}

}  // namespace

// A crack is a dark gap with a lit lip on the side away from the lamp, so it shows on any colour.
void paint_cracks(SpriteBatch& batch, const Frame& frame, const Frame::Piece& piece,
                  Vec3 toward_lamp) {
    const Frame::Object& object = frame.objects[piece.object];
    const double pixels_per_metre = batch.view().pixels_per_metre;
    const Vec2 away = -unit_or_zero(
        {glm::dot(piece.face.x_axis, toward_lamp), glm::dot(piece.face.y_axis, toward_lamp)});
    std::vector<Vec2> gaps;
    std::vector<Vec2> lips;
    for (const Crack& crack : piece.damage->cracks) {
        const double now = frame.time + kCrackHeadStart;
        const double share =
            now >= crack.end ? 1 : (now - crack.start) / std::max(1e-3, crack.end - crack.start);
        Polyline path = stretch_of(crack.path, 0, share * length_of(crack.path));
        for (Vec2& point : path) {  // A crack ends just past its piece.
            point = glm::clamp(point, Vec2(piece.shape->box.min), Vec2(piece.shape->box.max));
        }
        const double width =
            std::clamp((crack.is_through ? kThroughWidth : kShallowWidth) * pixels_per_metre,
                       kCrackPixels.min, kCrackPixels.max) /
            (pixels_per_metre * object.metres_per_pixel);
        add_ribbon(path, 0.8 * width, away * 0.8, lips);
        add_ribbon(path, width, {}, gaps);
    }
    const double gloss = object.material->gloss;
    batch.add(piece, lips, {.tint = kLip, .opacity = std::lerp(0.5, 0.95, gloss) * piece.opacity});
    batch.add(piece, gaps, {.tint = kGap, .opacity = std::lerp(0.9, 0.7, gloss) * piece.opacity});
}

}  // namespace shatterbox
