#include "render/mark_painter.hpp"

namespace shatterbox {
namespace {

constexpr double kLineWidth = 0.035;  ///< Metres, as is the next.
constexpr double kDash = 0.3;
constexpr double kWidestLine = 2.5;  ///< Pixels.

/// `weight` is in line widths. A line is never under a pixel wide, so it shows in a thumbnail.
void paint_line(SpriteBatch& batch, Vec2 from, Vec2 to, double weight, const Paint& paint) {
    const double pixel = 1 / batch.view().pixels_per_metre;
    const double width = weight * std::clamp(kLineWidth, pixel, kWidestLine * pixel);
    const Vec2 side = perpendicular(unit_or_zero(to - from)) * width / 2.0;
    batch.add_plain(quad(from - side, to - side, to + side, from + side), paint);
}

void paint_dashes(SpriteBatch& batch, Vec2 from, Vec2 to, double weight, const Paint& paint) {
    const auto count = static_cast<int>(std::ceil(glm::distance(from, to) / kDash));
    const Vec2 step = (to - from) / (count - 0.45);
    for (int i = 0; i < count; ++i) {
        paint_line(batch, from + step * (i + 0.0), from + step * (i + 0.55), weight, paint);
    }
}

void paint_figure(SpriteBatch& batch, const Figure& figure) {
    const Paint paint{figure.colour, figure.opacity};
    const auto paint_edge = [&](Vec2 from, Vec2 to) {
        (figure.style == Figure::Style::Dashed ? paint_dashes : paint_line)(batch, from, to,
                                                                            figure.weight, paint);
    };
    if (figure.style == Figure::Style::Filled) {
        batch.add_plain(figure.points, paint);
    } else if (figure.points.size() == 2) {
        paint_edge(figure.points[0], figure.points[1]);
    } else {
        for_each_edge(figure.points, paint_edge);
    }
}

void paint_outline(SpriteBatch& batch, const Frame::Piece& piece, Rgba colour) {
    // The dark line under it lets it show on a picture of its own colour.
    for (const auto& [weight, paint] :
         {std::pair(2.2, Paint{{10, 12, 24, 255}, 0.7}), std::pair(1.1, Paint{colour})}) {
        for (const Ring& outline : piece.shape->collider.outlines) {
            for_each_edge(outline, [&](Vec2 from, Vec2 to) {
                paint_line(batch, batch.on_plane(piece.face(from)), batch.on_plane(piece.face(to)),
                           weight, paint);
            });
        }
    }
}

}  // namespace

void paint_marks(SpriteBatch& batch, const Frame& frame) {
    for (const Figure& figure : frame.figures) {
        paint_figure(batch, figure);
    }
    for (const Frame::Piece& piece : frame.pieces) {
        if (piece.outline) {
            paint_outline(batch, piece, *piece.outline);
        }
    }
}

}  // namespace shatterbox
