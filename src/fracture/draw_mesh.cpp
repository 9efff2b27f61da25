#include "fracture/draw_mesh.hpp"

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
            labels[face] =
                label_at(owners, pixel_at(mesh.centre_of(triangle))).value_or(labels[face]);
        }
    }
    return labels;
}

}  // namespace

DrawMesh whole_image_mesh(Pixel size) {
    const Ring ring = box_ring(Vec2(0), Vec2(size));
    return {{ring[0], ring[1], ring[2], ring[0], ring[2], ring[3]}, edges_of({&ring, 1})};
}

PixelBox box_of(const DrawMesh& mesh) {
    if (mesh.corners.empty()) {
        return {};
    }
    const Bounds bounds = bounds_of(mesh.corners);
    return {Pixel(glm::floor(bounds.min)), Pixel(glm::ceil(bounds.max))};
}

CutMesh cut_mesh(const DrawMesh& parent, std::span<const Segment> cuts, const LabelMap& owners) {
    CutMesh mesh{triangulate(parent.boundary, cuts), {}};
    const std::vector<int> labels = face_labels(mesh.triangles, owners);
    for (const int face : mesh.triangles.faces) {
        mesh.labels.push_back(labels[face]);
    }
    return mesh;
}

std::vector<DrawMesh> divide_mesh(const DrawMesh& parent, const LabelMap& owners, int label_count,
                                  EdgeStyle style) {
    const CutMesh mesh = cut_mesh(parent, segments_of(trace_borders(owners, style)), owners);
    std::vector<DrawMesh> meshes(label_count);
    for (int triangle = 0; triangle < mesh.triangles.triangle_count(); ++triangle) {
        const int label = mesh.labels[triangle];
        mesh.append_to(meshes[label], triangle, [label](int other) { return other == label; });
    }
    return meshes;
}

}  // namespace shatterbox
