#include "render/renderer.hpp"

#include <utility>
#include "render/mark_painter.hpp"

namespace shatterbox {
namespace {

constexpr int kSamples = 4;

}  // namespace

void Renderer::load_shaders(const std::filesystem::path& folder) {
    Program backdrop("backdrop", folder);
    sprite_program_ = Program("sprite", folder);
    backdrop_program_ = std::move(backdrop);
    drawn_background_.reset();
}

void Renderer::draw_background(const BackgroundKey& key) {
    const auto* colour = std::get_if<Rgba>(&background_);
    const auto share = [&](std::uint8_t Rgba::* channel) {
        return colour != nullptr ? static_cast<float>(colour->*channel) / 255 : 0;
    };
    glClearColor(share(&Rgba::r), share(&Rgba::g), share(&Rgba::b),
                 colour != nullptr ? share(&Rgba::a) : 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (const auto* picture = std::get_if<std::shared_ptr<const Sprite>>(&background_)) {
        sprites_.draw_cover(*picture, key.view.size, sprite_program_);
    } else if (colour == nullptr) {
        glDisable(GL_BLEND);
        backdrop_program_.use();
        backdrop_program_.set("view_min", key.view.world_to_gl().unapply(Vec2(0)));
        backdrop_program_.set("view_max", key.view.world_to_gl().unapply(key.view.size));
        backdrop_program_.set("arena", key.arena);
        backdrop_program_.set("pixels_per_metre", key.view.pixels_per_metre);
        backdrop_program_.set("designed", key.designed);
        glBindVertexArray(no_vertices_.get());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

const Canvas& Renderer::draw(const Frame& frame, const Effects& effects, View view,
                             const DrawOptions& options) {
    const Pixel size(view.size);
    if (!canvases_ || canvases_->frame.size() != size) {
        canvases_ = Canvases{{size, 0}, {size, kSamples}, {size, 0}};
    }
    const Canvases& canvases = *canvases_;
    if (const BackgroundKey key{view, frame.arena, options.look.backdrop};
        std::exchange(drawn_background_, key) != key) {
        canvases.background.bind();
        draw_background(key);
    }
    // A shake of whole pixels can use the background as it is.
    const Pixel shake(options.look.shake
                          ? glm::round(effects.shake(frame.time) * view.pixels_per_metre)
                          : Vec2(0));
    view.centre -= Vec2(shake) / view.pixels_per_metre;
    sprites_.begin(frame, view);
    paint_frame(sprites_, frame, options);
    paint_marks(sprites_, frame);
    effects.draw(sprites_, frame, options.look);

    canvases.background.copy_to(canvases.frame, {{0, 0}, size});
    if (shake != Pixel(0)) {
        canvases.background.copy_to(canvases.frame,
                                    {glm::max(-shake, 0), size - glm::max(shake, 0)}, shake);
    }
    if (options.look.smooth_edges) {
        canvases.frame.copy_to(canvases.multisampled, sprites_.extent());
        canvases.multisampled.bind();
        sprites_.draw(frame, sprite_program_);
        canvases.multisampled.copy_to(canvases.frame, sprites_.extent());
    } else {
        canvases.frame.bind();
        sprites_.draw(frame, sprite_program_);
    }
    return canvases.frame;
}

}  // namespace shatterbox
