#include "render/piece_edges.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "fracture/outline.hpp"
#include "geometry/simplify.hpp"

namespace shatterbox {
namespace {

constexpr double kProbeStep = 1.5;  ///< Pixels, as are the next two.
constexpr double kOutlineTolerance = 0.85;
constexpr double kSameCrack = 2;
/// A more ragged shape makes do with its collider's outlines.
constexpr std::size_t kMostTracedRuns = 20'000;

int alpha_at(const Sprite& picture, Vec2 point) {
    const Pixel pixel = glm::clamp(pixel_at(point), Pixel(0), picture.size() - 1);
    return picture.image().row(pixel.y)[pixel.x].a;
}

/// Whether its mesh holds next to no clear pixels.
bool fills_its_mesh(const Shape& shape) {
    double area = 0;
    double length = 0;
    for (const Segment& edge : shape.mesh.boundary) {
        area += cross(edge.from, edge.to) / 2;
        length += glm::distance(edge.from, edge.to);
    }
    return shape.fringe.empty() && area - static_cast<double>(shape.moments.area) < 0.2 * length;
}

/// A mesh reaches far into the clear pixels around its shape. This adds what lies on the shape.
void add_solid_stretches(const Edge& edge, const Shape& shape, const Sprite& picture,
                         std::vector<Edge>& edges) {
    const Bounds box = Bounds{Vec2(shape.box.min), Vec2(shape.box.max)}.grown(2);
    if (!box.overlaps(
            Bounds{glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)}.grown(0.1))) {
        return;
    }
    const Vec2 inward = perpendicular(unit_or_zero(edge.to - edge.from));
    const auto steps = static_cast<int>(std::ceil(glm::distance(edge.from, edge.to) / kProbeStep));
    const auto at = [&](double step) {
        return step >= steps ? edge.to : edge.from + (edge.to - edge.from) * (step / steps);
    };
    for (int step = 0, first = 0; step <= steps; ++step) {
        const Vec2 point = at(step + 0.5);
        if (step == steps || (alpha_at(picture, point + inward * 0.3) < 128 &&
                              !shape.is_solid_at(pixel_at(point + inward)))) {
            if (step > first) {
                edges.push_back({at(first), at(step), edge.kind});
            }
            first = step + 1;
        }
    }
}

/// A crack beside the outline may leave a piece a mere thread of pixels, which should have no side.
bool is_outline(Vec2 from, Vec2 to, const Shape& shape, const Sprite& picture) {
    constexpr double kThreadLength = 8;  // Pixels.
    const Vec2 inward = perpendicular(unit_or_zero(to - from));
    return std::ranges::any_of(std::array{0.5, 0.2, 0.8}, [&](double share) {
        const Vec2 point = glm::mix(from, to, share);
        const auto alpha = [&](double pixels) {
            return alpha_at(picture, point + inward * pixels);
        };
        const bool is_thread = glm::distance(from, to) > kThreadLength && alpha(2.5) >= 128 &&
                               !shape.is_solid_at(pixel_at(point + inward * 2.5));
        return !is_thread && 2 * std::min({alpha(-0.7), alpha(-1.4), alpha(-2.5)}) <
                                 std::max(alpha(0.7), alpha(2.5));
    });
}

/// A lone step of one pixel would be a side that faces another way, and so a dark line in depth.
Ring without_steps(const Ring& ring) {
    constexpr double kLongestStep = 1.5;  // Pixels.
    Ring kept;
    for_each_edge(ring, [&](Vec2 from, Vec2 to) {
        if (glm::distance(from, to) > kLongestStep) {
            kept.push_back(from);
        }
    });
    return 2 * kept.size() > ring.size() + 2 ? kept : ring;
}

void add_outlines(const Shape& shape, const Sprite& picture, std::vector<Edge>& edges) {
    const std::vector<Ring> outlines = shape.solid.size() > kMostTracedRuns
                                           ? shape.collider.outlines
                                           : trace_outlines(shape.solid);
    for (const Ring& outline : outlines) {
        const Ring simple = simplify_ring(outline, kOutlineTolerance);
        for_each_edge(picture.shows_its_pixels() ? simple : without_steps(simple),
                      [&](Vec2 from, Vec2 to) {
                          if (is_outline(from, to, shape, picture)) {
                              edges.push_back({from, to, Edge::Kind::Outline});
                          }
                      });
    }
}

void mark_old_edges(std::vector<Edge>& edges, const CrackFront& front, const PixelBox& box) {
    const Bounds around = Bounds{Vec2(box.min), Vec2(box.max)}.grown(2 * kSameCrack);
    for (const Segment& old : front.old_edges) {
        if (around.overlaps(
                Bounds{glm::min(old.from, old.to), glm::max(old.from, old.to)}.grown(0.1))) {
            const Vec2 way = unit_or_zero(old.to - old.from);
            for (Edge& edge : edges) {
                const Vec2 middle = (edge.from + edge.to) / 2.0;
                edge.is_old |= distance_to_segment(middle, old.from, old.to) < kSameCrack &&
                               std::abs(cross(way, unit_or_zero(edge.to - edge.from))) < 0.7;
            }
        }
    }
}

Ring visible_hull(const Shape& shape, bool is_full) {
    std::vector<Vec2> points;
    if (is_full) {
        for (const Segment& edge : shape.mesh.boundary) {
            points.push_back(edge.from);
        }
        return convex_hull(std::move(points));
    }
    // Filtering spreads a pixel's colour. A few rows at a time are boxed, to keep the points few.
    const int rows = 2 + shape.box.size().y / 12;
    for (const RunMask* mask : {&shape.solid, &shape.fringe}) {
        for (auto run = mask->begin(); run != mask->end();) {
            Bounds band;
            for (const int end = run->y + rows; run != mask->end() && run->y < end; ++run) {
                band.include(Bounds{{run->x0, run->y}, {run->x1, run->y + 1}}.grown(1));
            }
            std::ranges::copy(box_ring(band.min, band.max), std::back_inserter(points));
        }
    }
    return convex_hull(std::move(points));
}

void measure_hull(PieceEdges& piece) {
    piece.major = {1, 0};
    piece.width = piece.hull.empty() ? 0 : std::numeric_limits<double>::infinity();
    for_each_edge(piece.hull, [&](Vec2 from, Vec2 to) {
        const Vec2 way = unit_or_zero(to - from);
        double width = 0;
        for (const Vec2 corner : piece.hull) {
            width = std::max(width, cross(way, corner - from));
        }
        if (width < piece.width) {
            piece.width = width;
            piece.major = way;
        }
    });
}

}  // namespace

bool is_image_border(const Segment& edge, Vec2 size) {
    return (edge.from.x == edge.to.x && (edge.from.x == 0 || edge.from.x == size.x)) ||
           (edge.from.y == edge.to.y && (edge.from.y == 0 || edge.from.y == size.y));
}

void link_edges(std::span<Edge> edges) {
    const auto start_of = [&](std::uint32_t index) {
        return std::pair(edges[index].from.x, edges[index].from.y);
    };
    std::vector<std::uint32_t> order(edges.size());
    std::iota(order.begin(), order.end(), 0);
    for (const std::uint32_t index : order) {
        edges[index].before = edges[index].after = index;
    }
    std::ranges::sort(order, {}, start_of);
    for (const std::uint32_t index : order) {
        const std::pair end(edges[index].to.x, edges[index].to.y);
        if (const auto next = std::ranges::lower_bound(order, end, {}, start_of);
            next != order.end() && start_of(*next) == end) {
            edges[index].after = *next;
            edges[*next].before = index;
        }
    }
    std::vector<bool> is_measured(edges.size());
    for (const bool loops : {false, true}) {
        for (std::uint32_t first = 0; first < edges.size(); ++first) {
            double along = edges[first].from.x + 3 * edges[first].from.y;
            for (std::uint32_t index = first;
                 (loops || edges[first].before == first) && !is_measured[index];
                 index = edges[index].after) {
                is_measured[index] = true;
                edges[index].along = along;
                along += glm::distance(edges[index].from, edges[index].to);
            }
        }
    }
}

void EdgeCache::begin_frame() {
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& [shape, entry] : entries_) {
        entry.is_used = false;
    }
}

const PieceEdges& EdgeCache::edges_of(const Frame::Piece& piece, const Sprite& picture,
                                      bool outlines) {
    const Shape& shape = *piece.shape;
    const auto [place, is_new] = entries_.try_emplace(&shape, piece.shape);
    Entry& entry = place->second;
    entry.is_used = true;
    std::vector<Edge>& edges = entry.edges.edges;
    if (is_new) {
        const bool is_full = fills_its_mesh(shape);
        for (const Segment& segment : shape.mesh.boundary) {
            const Edge edge{segment.from, segment.to,
                            is_image_border(segment, Vec2(picture.size())) ? Edge::Kind::Border
                                                                           : Edge::Kind::Broken};
            if (is_full) {
                edges.push_back(edge);
            } else {
                add_solid_stretches(edge, shape, picture, edges);
            }
        }
        if (piece.front) {
            mark_old_edges(edges, *piece.front, shape.box);
        }
        link_edges(edges);
        entry.edges.hull = visible_hull(shape, is_full);
        measure_hull(entry.edges);
        entry.lacks_outlines = !is_full;
    }
    if (outlines && std::exchange(entry.lacks_outlines, false)) {
        add_outlines(shape, picture, edges);
        link_edges(edges);
    }
    return entry.edges;
}

}  // namespace shatterbox
