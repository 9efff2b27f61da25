#include "render/renderer.hpp"

#include <numbers>

namespace shatterbox {

Rgba distinct_colour(int number, std::uint8_t alpha) {
    const auto channel = [&](double third) {
        return static_cast<std::uint8_t>(
            165 + 90 * std::cos(2 * kPi * (number * std::numbers::phi + third / 3)));
    };
    return {channel(0), channel(1), channel(2), alpha};
}

void Renderer::draw_backdrop(const Stage& stage, const View& view) {
    glDisable(GL_BLEND);
    backdrop_.use();
    backdrop_.set("view_min", view.world_to_gl().unapply(Vec2(0)));
    backdrop_.set("view_max", view.world_to_gl().unapply(view.size));
    backdrop_.set("arena", stage.arena());
    backdrop_.set("pixels_per_metre", view.pixels_per_metre);
    glBindVertexArray(no_vertices_.get());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw(const Stage& stage, const View& view, const DrawOptions& options) {
    constexpr std::uint8_t kRegionTint = 215;
    draw_backdrop(stage, view);
    sprites_.begin(stage, view);
    for (const Piece& piece : stage.pieces()) {
        const Rgba tint = options.tint_regions ? distinct_colour(piece.id, kRegionTint) : Rgba();
        sprites_.add(piece.object, piece.shape->mesh.corners, piece.placement_at(options.progress),
                     {tint});
    }
    for (const Dust& dust : stage.dust()) {
        sprites_.add(dust.object, dust.shape->mesh.corners, dust.placement_at(options.progress),
                     {.opacity = dust.opacity()});
    }
    sprites_.draw(stage);
}

}  // namespace shatterbox
