#include "fracture/crumble_mesh.hpp"

#include <algorithm>

#include "fracture/even_mesh.hpp"

namespace shatterbox {
namespace {

/// Squares of the triangle size in the shape's extent. It bounds time and memory.
constexpr double kMaxLatticePoints = 250'000;

/// Gives each triangle outside the outline the label of the nearest one inside.
void spread_labels(const Triangulation& mesh, std::vector<int> queue, std::vector<int>& labels) {
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int triangle = queue[next];
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const int twin = mesh.twins[edge];
            if (twin >= 0 && labels[twin / 3] < 0) {
                labels[twin / 3] = labels[triangle];
                queue.push_back(twin / 3);
            }
        }
    }
}

std::vector<Segment> label_borders(const Triangulation& mesh, const std::vector<int>& labels) {
    std::vector<Segment> borders;
    for (int edge = 0; edge < std::ssize(mesh.twins); ++edge) {
        if (mesh.twins[edge] > edge && labels[mesh.twins[edge] / 3] != labels[edge / 3]) {
            borders.push_back({mesh.start_of(edge), mesh.start_of(next_edge(edge))});
        }
    }
    return borders;
}

Buckets<Run> runs_by_label(const LabelMap& map, int count) {
    return {static_cast<std::size_t>(count), [&](auto add) {
                for (const Run& run : map) {
                    add(run.label, Run{run.y, run.x0, run.x1});
                }
            }};
}

void pay_for_mesh(const Shape& shape, Vec2 extent, double side, WorkMeter meter) {
    constexpr double kWorkPerSquare = 4000;
    constexpr double kBytesPerSquare = 400;
    constexpr double kWorkPerRun = 150;
    constexpr double kBytesPerRun = 20;
    constexpr double kWorkPerOutlineRun = 500;
    const Vec2 squares = extent / side + 1.0;
    meter.spend_each(squares.x * squares.y, kWorkPerSquare, kBytesPerSquare);
    meter.spend_each(2 * squares.x * extent.y, kWorkPerRun, kBytesPerRun);
    meter.spend_each(
        shape.solid.size() + shape.fringe.size() + shape.mesh.boundary.size(),
        kWorkPerOutlineRun + outline_work_per_run(std::ssize(shape.solid), shape.box.size().y),
        kBytesPerRun);
}

}  // namespace

CrumbleMesh make_crumble_mesh(const Shape& shape, double size, Vec2 point, Vec2 sweep,
                              WorkMeter meter) {
    const Vec2 extent(extent_of(shape).size());
    const double side =
        std::max({size, kMinTriangleSize, std::sqrt(extent.x * extent.y / kMaxLatticePoints)});
    pay_for_mesh(shape, extent, side, meter);
    const Triangulation mesh = even_mesh(shape, side);
    const int solid_winding = std::min(2, std::ranges::max(mesh.windings));
    std::vector<int> inside;
    std::vector<VertexTriple> triples;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (mesh.windings[triangle] >= solid_winding) {
            inside.push_back(triangle);
            triples.push_back({mesh.corners[3 * triangle], mesh.corners[3 * triangle + 1],
                               mesh.corners[3 * triangle + 2]});
        }
    }
    CrumbleMesh result;
    result.vertices = mesh.vertices;
    std::vector<int> labels(mesh.triangle_count(), -1);
    const bool sweeps = sweep != Vec2(0);
    for (const int index : sweeps ? sweep_order(mesh.vertices, triples, sweep)
                                  : crumble_order(mesh.vertices, triples, point)) {
        labels[inside[index]] = result.count();
        result.triangles.push_back(triples[index]);
    }
    result.severing = sweeps ? std::vector<bool>(result.triangles.size())
                             : find_severing(mesh.vertices.size(), result.triangles);
    spread_labels(mesh, std::move(inside), labels);

    const LabelMap owners = rasterise(mesh, labels);
    result.solid = runs_by_label(cut(shape.solid, owners).covered, result.count());
    result.fringe = runs_by_label(cut(shape.fringe, owners).covered, result.count());
    result.picture = cut_mesh(shape.mesh, label_borders(mesh, labels), owners);
    result.drawn = {result.triangles.size(), [&](auto add) {
                        for (int index = 0; index < std::ssize(result.picture.labels); ++index) {
                            add(result.picture.labels[index], index);
                        }
                    }};
    return result;
}

}  // namespace shatterbox
