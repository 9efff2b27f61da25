#include "render/shadows.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr double kDarkness = 0.6;
constexpr double kFading =
    0.75;  ///< Over the depth of the room, a shadow pales by this much again.
constexpr double kSoftness = 1.0 / 240;  ///< Of the view's height: one step of the blur.
constexpr double kBlurReach = 5;         ///< Steps.
constexpr int kFastRows = 120;
constexpr int kFullRows = 240;

Affine world_to_unit(const View& view) {
    return Affine::placing({}, 1.0 / view.size, 0, {}) * view.world_to_gl();
}

}  // namespace

Shadows::Shadows() {
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void Shadows::gather(const Frame& frame, const View& view) {
    const Space space = Space::of_arena(frame.arena);
    const Affine to_unit = world_to_unit(view);
    const Vec3 lamp = glm::normalize(frame.room->toward_lamp);
    const auto to_floor = [&](Vec3 point) { return std::max(0.0, point.y / lamp.y); };
    const auto to_wall = [&](Vec3 point) { return (point.z + space.depth) / lamp.z; };
    on_floor_.clear();
    on_wall_.clear();
    bounds_ = {};
    for (const Frame::Piece& piece : frame.pieces) {
        const double clarity = piece.thickness > 0 && !piece.cracks
                                   ? frame.objects[piece.object].material->bulk.clarity
                                   : 0;
        const auto cast = [&](const Ring& part, std::vector<glm::vec3>& corners, auto distance_of) {
            for (std::size_t i = 2; i < part.size(); ++i) {
                for (const Vec2 vertex : {part[0], part[i - 1], part[i]}) {
                    const Vec3 point = piece.face(vertex);
                    const double distance = distance_of(point);
                    const Vec2 seen = to_unit(space.see(point - lamp * distance));
                    bounds_.include(seen);
                    corners.emplace_back(seen,
                                         kDarkness * (1 - 0.7 * clarity) /
                                             (1 + kFading * std::abs(distance) / space.depth));
                }
            }
        };
        for (const Ring& part : piece.shape->collider.parts) {
            const auto floor_first = std::ranges::count_if(part, [&](Vec2 vertex) {
                return to_floor(piece.face(vertex)) < to_wall(piece.face(vertex));
            });
            if (floor_first > 0 && piece.face(part[0]).y > -space.depth) {
                cast(part, on_floor_, to_floor);
            }
            if (floor_first < std::ssize(part)) {
                cast(part, on_wall_, to_wall);
            }
        }
    }
}

/// Between two heights, from 0 to 1 up the view.
void Shadows::fill(std::span<const glm::vec3> corners, double bottom, double top) const {
    const auto row = [&](double height) {
        return static_cast<int>(std::lround(std::clamp(height, 0.0, 1.0) * size_.y));
    };
    const Scissor scissor({{0, row(bottom)}, {size_.x, row(top)}});
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size_bytes()), corners.data(),
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

const Canvas& Shadows::draw(const Frame& frame, const View& view, Quality quality,
                            const Programs& programs) {
    gather(frame, view);
    const Vec2 step = kSoftness * view.size.y / view.size;
    bounds_ = {(bounds_.min - step * kBlurReach) * view.size,
               (bounds_.max + step * kBlurReach) * view.size};
    const double rows = quality == Quality::Fast ? kFastRows : kFullRows;
    const Pixel size(glm::ceil(view.size * std::min(1.0, rows / view.size.y)));
    if (std::exchange(size_, size) != size || !canvases_) {
        canvases_ = {Canvas(size), Canvas(size)};
    }
    const auto& [sharp, smeared] = *canvases_;
    sharp.clear();
    programs.shadow.use();
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);  // Two shadows of one lamp are no darker than one.
    const Space space = Space::of_arena(frame.arena);
    const auto up_the_wall = [&](double y) {
        return world_to_unit(view)(space.see(Vec3(0, y, -space.depth))).y;
    };
    fill(on_floor_, 0, up_the_wall(0));
    fill(on_wall_, up_the_wall(0), up_the_wall(frame.room->wall_height(frame.arena)));
    glBlendEquation(GL_FUNC_ADD);

    glDisable(GL_BLEND);
    smeared.bind();
    programs.cover_with(sharp, {step.x, 0});
    sharp.bind();
    programs.cover_with(smeared, {0, step.y});

    return sharp;
}

}  // namespace shatterbox
