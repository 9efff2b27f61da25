#include "frame/placed.hpp"

#include <utility>

namespace shatterbox {
namespace {

void fit_plate(Loose& loose, const Shape& shape, double thickness) {
    Plate& plate = loose.plate;
    const Moments& moments = shape.moments;
    const double metres_per_pixel = std::abs(loose.scale.x);
    plate.thickness = thickness;
    plate.gyration =
        std::sqrt(moments.inertia / static_cast<double>(moments.area)) * metres_per_pixel;
    plate.area = static_cast<double>(moments.area) * metres_per_pixel * metres_per_pixel;
    plate.radius = plate.gyration;
    for (std::size_t i = 0; i < plate.corners.size(); ++i) {
        const Vec2 way =
            direction(2 * kPi * static_cast<double>(i) / static_cast<double>(plate.corners.size()));
        Vec2& corner = plate.corners[i] = Vec2(0);
        for (const Ring& outline : shape.collider.outlines) {
            for (const Vec2 vertex : outline) {
                const Vec2 offset = (vertex - moments.centroid) * loose.scale;
                corner = glm::dot(offset - corner, way) > 0 ? offset : corner;
            }
        }
        plate.radius = std::max(plate.radius, glm::length(corner));
    }
}

}  // namespace

Placed Placed::part(Shape part_shape) const {
    const Vec2 centroid = part_shape.moments.centroid;
    const Vec2 position = placement(centroid);
    Placed result{object,
                  std::make_shared<const Shape>(std::move(part_shape)),
                  {position, motion.angle, motion.velocity_at(position), motion.spin},
                  placement,
                  previous_placement,
                  thickness,
                  loose};
    if (loose) {
        const Vec3 offset((centroid - shape->moments.centroid) * loose->scale, 0);
        Plate& plate = result.loose->plate;
        plate.position += plate.turn * offset;
        plate.velocity = loose->plate.velocity_at(plate.position);
        result.loose->previous_pose.position += loose->previous_pose.turn * offset;
        fit_plate(*result.loose, *result.shape, thickness);
        result.follow_plate();
    }
    return result;
}

void Placed::leave_plane(Vec2 scale, const Space& space) {
    const Pose pose{{motion.position, -thickness / 2}, glm::angleAxis(motion.angle, Vec3(0, 0, 1))};
    loose = Loose{{pose, {motion.velocity, 0}, {0, 0, motion.spin}}, pose, scale, space};
    const Affine& before = previous_placement.top;
    loose->previous_pose = {{before(shape->moments.centroid), pose.position.z},
                            glm::angleAxis(angle_of(before.x_axis / scale.x), Vec3(0, 0, 1))};
    fit_plate(*loose, *shape, thickness);
}

void Placed::follow_plate() {
    if (loose) {
        const Plate& plate = loose->plate;
        motion = {Vec2(plate.position), angle_of(Vec2(plate.turn * Vec3(1, 0, 0))),
                  Vec2(plate.velocity), std::copysign(glm::length(plate.spin), plate.spin.z)};
        placement = placement_at(1);
    }
}

Bounds Placed::world_bounds() const {
    Bounds bounds;
    for (const Ring& outline : shape->collider.outlines) {
        for (const Vec2 vertex : outline) {
            bounds.include(placement(vertex));
        }
    }
    return bounds;
}

Projective Placed::placement_at(double progress) const {
    return loose ? loose->space.see(face_at(progress))
                 : blend(previous_placement.top, placement.top, progress);
}

Sheet Placed::face_at(double progress) const {
    if (!loose) {
        return Sheet::in_plane(blend(previous_placement.top, placement.top, progress));
    }
    const Pose& before = loose->previous_pose;
    const Pose pose{glm::mix(before.position, loose->plate.position, progress),
                    glm::normalize(glm::slerp(before.turn, loose->plate.turn, progress))};
    const Vec3 normal = pose.normal();
    Sheet face{pose.turn * Vec3(loose->scale.x, 0, 0), pose.turn * Vec3(0, loose->scale.y, 0)};
    face.origin =
        pose.position - face(shape->moments.centroid) +
        normal * std::copysign(thickness / 2, glm::dot(normal, loose->space.eye - pose.position));
    return face;
}

}  // namespace shatterbox
