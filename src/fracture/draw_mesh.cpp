#include "fracture/draw_mesh.hpp"

#include "geometry/delaunay.hpp"

namespace shatterbox {
namespace {

/// A face takes the label under the middle of its fattest triangle, the surest to be well inside.
std::vector<int> face_labels(const Triangulation& mesh, const LabelMap& owners) {
    std::vector<int> labels(mesh.face_count);
    std::vector<double> best_radii(mesh.face_count, -1);
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto corners = mesh.triangle(triangle);
        const double radius = signed_area(corners) / perimeter(corners);
        const int face = mesh.faces[triangle];
        if (radius > best_radii[face]) {
            best_radii[face] = radius;
            const Vec2 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
            labels[face] = label_at(owners, pixel_at(middle)).value_or(labels[face]);
        }
    }
    return labels;
}

}  // namespace

DrawMesh whole_image_mesh(Pixel size) {
    const Ring ring{{0, 0}, {size.x, 0}, Vec2(size), {0, size.y}};
    return {{ring[0], ring[1], ring[2], ring[0], ring[2], ring[3]}, edges_of({&ring, 1})};
}

PixelBox box_of(const DrawMesh& mesh) {
    if (mesh.corners.empty()) {
        return {};
    }
    const Bounds bounds = bounds_of(mesh.corners);
    return {Pixel(glm::floor(bounds.min)), Pixel(glm::ceil(bounds.max))};
}

std::vector<DrawMesh> divide_mesh(const DrawMesh& parent, const LabelMap& owners, int label_count,
                                  EdgeStyle style) {
    const Triangulation mesh = triangulate(parent.boundary, trace_borders(owners, style));
    const std::vector<int> labels = face_labels(mesh, owners);
    const auto label_of = [&](int edge) { return labels[mesh.faces[edge / 3]]; };

    std::vector<DrawMesh> meshes(label_count);
    for (int edge = 0; edge < static_cast<int>(mesh.corners.size()); ++edge) {
        DrawMesh& child = meshes[label_of(edge)];
        child.corners.push_back(mesh.start_of(edge));
        if (mesh.twins[edge] < 0 || label_of(mesh.twins[edge]) != label_of(edge)) {
            child.boundary.push_back({mesh.start_of(edge), mesh.start_of(next_edge(edge))});
        }
    }
    return meshes;
}

}  // namespace shatterbox
