#include "fracture/even_mesh.hpp"

#include <algorithm>
#include <cstdint>
#include <numbers>

#include "fracture/random.hpp"

namespace shatterbox {
namespace {

// In triangle sizes.
constexpr double kOutlineTolerance = 0.1;
constexpr double kRowSpacing = std::numbers::sqrt3 / 2;
constexpr double kJitter = 0.17;
/// A point nearer the outline would make a sliver.
constexpr double kClearance = 0.62;
/// Points this near on the outside keep a triangle from reaching across a gap.
constexpr double kSkirt = 1.5;

/// A jittered triangular lattice, of which only the points in or near the shape are used.
class Lattice {
public:
    Lattice(const PixelBox& box, double size)
        : origin_(box.min),
          spacing_(size, size * kRowSpacing),
          counts_(Pixel(Vec2(box.size()) / spacing_) + 1),
          marks_(static_cast<std::size_t>(counts_.x) * counts_.y) {}

    void mark_outline_at(Vec2 point) {
        const Pixel nearest = pixel_at((point - origin_) / spacing_);
        const Pixel first = glm::max(nearest - 2, 0);
        const Pixel last = glm::min(nearest + 2, counts_ - 1);
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                const double distance = glm::distance(position(column, row), point) / spacing_.x;
                Mark& mark = marks_[row * counts_.x + column];
                if (distance < kSkirt) {
                    mark = std::max(mark, distance < kClearance ? Mark::TooNear : Mark::Near);
                }
            }
        }
    }

    [[nodiscard]] std::vector<Vec2> points_for(const RunMask& solid) const {
        std::vector<Vec2> points;
        for (int row = 0; row < counts_.y; ++row) {
            for (int column = 0; column < counts_.x; ++column) {
                const Mark mark = marks_[row * counts_.x + column];
                const Vec2 point = position(column, row);
                if (mark == Mark::Near || (mark == Mark::Far && contains(solid, pixel_at(point)))) {
                    points.push_back(point);
                }
            }
        }
        return points;
    }

private:
    enum class Mark : std::uint8_t { Far, Near, TooNear };

    [[nodiscard]] Vec2 position(int column, int row) const {
        Random random(hash_combine(row, column));
        const Vec2 jitter{random.between(-kJitter, kJitter), random.between(-kJitter, kJitter)};
        return origin_ + (Vec2(column + (row % 2) * 0.5, row) + jitter) * spacing_;
    }

    Vec2 origin_;
    Vec2 spacing_;
    Pixel counts_;
    std::vector<Mark> marks_;
};

/// The first column whose centre is not left of the edge. Both of an edge's triangles get the same.
int column_at(Vec2 top, Vec2 bottom, double y) {
    return static_cast<int>(
        std::ceil(top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y) - 0.5));
}

}  // namespace

Triangulation even_mesh(const Shape& shape, double size) {
    const PixelBox extent = extent_of(shape);
    const Ring frame = box_ring(Vec2(extent.min), Vec2(extent.max));
    std::vector<Segment> boundary = edges_of({&frame, 1});
    Lattice lattice(extent, size);
    const double tolerance =
        std::max(1.01, kOutlineTolerance * size);  // Above one pixel: no steps.
    for (const Segment& edge : edges_of(simplified_outlines(shape.solid, {tolerance, 0}))) {
        const int parts =
            std::max(1, static_cast<int>(std::lround(glm::distance(edge.from, edge.to) / size)));
        const auto point_at = [&](int part) {
            return part == parts ? edge.to
                                 : edge.from + (edge.to - edge.from) * (1.0 * part / parts);
        };
        for (int part = 0; part < parts; ++part) {
            boundary.push_back({point_at(part), point_at(part + 1)});
            lattice.mark_outline_at(point_at(part));
            lattice.mark_outline_at((point_at(part) + point_at(part + 1)) / 2.0);
        }
    }
    return triangulate(boundary, {}, lattice.points_for(shape.solid));
}

LabelMap rasterise(const Triangulation& mesh, const std::vector<int>& labels) {
    std::vector<Run> runs;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        auto corners = mesh.triangle(triangle);
        std::ranges::sort(corners, {}, [](Vec2 corner) { return corner.y; });
        const auto [top, middle, bottom] = corners;
        for (int y = static_cast<int>(std::ceil(top.y - 0.5)); y + 0.5 < bottom.y; ++y) {
            const int long_side = column_at(top, bottom, y + 0.5);
            const int short_side = y + 0.5 < middle.y ? column_at(top, middle, y + 0.5)
                                                      : column_at(middle, bottom, y + 0.5);
            if (long_side != short_side) {
                runs.push_back({y, std::min(long_side, short_side), std::max(long_side, short_side),
                                labels[triangle]});
            }
        }
    }
    return in_reading_order(runs);
}

}  // namespace shatterbox
