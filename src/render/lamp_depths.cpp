#include "render/lamp_depths.hpp"

namespace shatterbox {
namespace {

constexpr int kFastTexels = 150;  ///< Along the view's longer side, as is the next.
constexpr int kFullTexels = 380;
constexpr double kSmearStep = 0.55;    ///< Texels.
constexpr double kDepthCovered = 0.2;  ///< Of that side, before the plane and behind it.

}  // namespace

// The map goes by the view and not by the pieces, so that shadows do not shimmer as those move.
void LampDepths::draw(std::span<const Appearance> pieces, const Viewpoint& viewpoint,
                      Quality quality, Programs& programs) {
    const Vec3 lamp = viewpoint.toward_lamp();
    const Vec3 right = glm::normalize(glm::cross(Vec3(1e-6, 1, 0), lamp));
    const Vec3 up = glm::cross(lamp, right);
    const View& view = viewpoint.view();
    const Vec2 seen = view.bounds().size() * std::max(1.0, view.orbit.dolly);
    const double side = std::max(seen.x, seen.y);
    const Vec3 half(seen / 2.0, kDepthCovered * side);
    const Vec2 span(2 * glm::dot(glm::abs(right), half), 2 * glm::dot(glm::abs(up), half));
    axes_ = {right / span.x, up / span.y, lamp / (3 * side)};
    const auto mapped = [&](Vec3 place) {
        return Vec3(glm::dot(axes_[0], place), glm::dot(axes_[1], place),
                    glm::dot(axes_[2], place));
    };
    origin_ = 0.5 - mapped({view.centre, 0});
    casters_.clear();
    for (const Appearance& shown : pieces) {
        if (shown.opacity * (1 - shown.clarity) < 0.5) {
            continue;
        }
        for (const Ring& part : shown.piece->shape->collider.parts) {
            for (const Vec2 corner : part) {
                const Vec3 at = origin_ + mapped(shown.face(corner));
                casters_.vertices.push_back({{at.x, at.y, 1}, {at.z, 0, 0}});
            }
            casters_.close(static_cast<std::uint32_t>(part.size()));
        }
    }
    const Pixel size(glm::ceil(
        span / side * static_cast<double>(quality == Quality::Fast ? kFastTexels : kFullTexels)));
    const Canvas& sharp = sized(depths_, size, Canvas::Holds::Floats);
    sharp.clear();
    programs.use(Shader::LampDepth);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    stream_.draw(casters_);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    const Canvas& smeared = sized(smeared_, size, Canvas::Holds::Floats);
    smeared.bind();
    programs.cover_with(sharp, Shader::Smear, {kSmearStep / size.x, 0});
    sharp.bind();
    programs.cover_with(smeared, Shader::Smear, {0, kSmearStep / size.y});
}

void LampDepths::apply(const Program& program) const {
    if (depths_) {
        depths_->bind_as_texture(kDepthsUnit);
    }
    program.set("to_lamp_x", axes_[0], origin_.x);
    program.set("to_lamp_y", axes_[1], origin_.y);
    program.set("to_lamp_z", axes_[2], origin_.z);
}

}  // namespace shatterbox
