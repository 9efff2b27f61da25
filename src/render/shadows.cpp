#include "render/shadows.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr double kDarkness = 0.6;
/// Over the depth of the room, a shadow pales by this much again.
constexpr double kFading = 0.75;
constexpr double kSoftness = 1.0 / 240;  ///< Of the view's height: one step of the blur.
constexpr double kBlurReach = 5;         ///< Steps.
constexpr double kLeastRise = 0.04;  ///< A lamp that is lower over a surface casts nothing on it.
constexpr int kFastRows = 120;
constexpr int kFullRows = 240;

}  // namespace

Bounds Shadows::gather(std::span<const Appearance> pieces, const Frame& frame,
                       const Viewpoint& viewpoint) {
    const View& view = viewpoint.view();
    const double depth = viewpoint.lens().space().depth;
    const double wall_height = frame.room->wall_height(frame.arena);
    const Affine to_unit = Affine::placing({}, 1.0 / view.size, 0, {}) * view.world_to_gl();
    const Vec3 lamp = viewpoint.toward_lamp();
    Bounds bounds;
    shadows_.clear();
    const auto cast = [&](const Appearance& shown, const Ring& part, bool on_floor) {
        bool lands = false;
        Bounds around;
        for (const Vec2 vertex : part) {
            const Vec3 point = shown.face(vertex);
            const double way =
                on_floor ? std::max(0.0, point.y / lamp.y) : (point.z + depth) / lamp.z;
            const Vec3 end = point - lamp * way;
            const Vec2 inside = on_floor ? Vec2(end.z + depth, point.y + depth)
                                         : Vec2(end.y, std::min(wall_height - end.y, depth));
            const Vec3 seen = viewpoint.lens().homogeneous(end);
            const Vec2 position = to_unit(Vec2(seen)) + to_unit.origin * (seen.z - 1);
            around.include(position / std::max(1e-3, seen.z));
            lands = lands || inside.x > 0;
            shadows_.vertices.push_back({{position, seen.z},
                                         {kDarkness * shown.opacity * (1 - 0.8 * shown.clarity) /
                                              (1 + kFading * std::abs(way) / depth),
                                          inside}});
        }
        if (lands) {
            shadows_.close(static_cast<std::uint32_t>(part.size()));
            bounds.include(around);
        } else {
            shadows_.vertices.resize(shadows_.vertices.size() - part.size());
        }
    };
    for (const Appearance& shown : pieces) {
        for (const Ring& part : shown.piece->shape->collider.parts) {
            if (lamp.y > kLeastRise) {
                cast(shown, part, true);
            }
            if (lamp.z > kLeastRise) {
                cast(shown, part, false);
            }
        }
    }
    return bounds;
}

void Shadows::draw(std::span<const Appearance> pieces, const Frame& frame,
                   const Viewpoint& viewpoint, Quality quality, Programs& programs,
                   const Canvas& target) {
    const Bounds bounds = gather(pieces, frame, viewpoint);
    if (bounds.empty()) {
        return;
    }
    const Vec2 view_size = viewpoint.view().size;
    const Vec2 step = kSoftness * view_size.y / view_size;
    const double rows = quality == Quality::Fast ? kFastRows : kFullRows;
    const Pixel size(glm::ceil(view_size * std::min(1.0, rows / view_size.y)));
    const Canvas& smeared = sized(smeared_, size);
    const Canvas& sharp = sized(sharp_, size);
    sharp.clear();
    programs.use(Shader::RoomShadow);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);  // Two shadows of one lamp are no darker than one.
    stream_.draw(shadows_, 2);
    glBlendEquation(GL_FUNC_ADD);

    glDisable(GL_BLEND);
    smeared.bind();
    programs.cover_with(sharp, Shader::Smear, {step.x, 0});
    sharp.bind();
    programs.cover_with(smeared, Shader::Smear, {0, step.y});

    target.bind(false);
    const Scissor scissor(pixels_under({(bounds.min - step * kBlurReach) * view_size,
                                        (bounds.max + step * kBlurReach) * view_size},
                                       view_size));
    blend_over();
    programs.cover_sparsely(sharp, target.size(), 0);
}

}  // namespace shatterbox
