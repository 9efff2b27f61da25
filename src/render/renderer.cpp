#include "render/renderer.hpp"

#include <utility>

#include "render/blast.hpp"
#include "render/link_painter.hpp"
#include "render/mark_painter.hpp"
#include "render/support_painter.hpp"

namespace shatterbox {
namespace {

constexpr int kFastGlassShrink = 3;

}  // namespace

void Renderer::load_shaders(const std::filesystem::path& folder) {
    programs_ = Programs(folder);
    drawn_background_.reset();
}

void Renderer::set_background(const Background& background) {
    if (std::exchange(background_, background) != background) {
        drawn_background_.reset();
    }
}

void Renderer::draw_room(const BackgroundKey& key) {
    const Space space = Space::of_arena(key.arena);
    const Program& program = programs_.backdrop(*key.room);
    program.set("view_min", key.view.world_to_gl().unapply(Vec2(0)));
    program.set("view_max", key.view.world_to_gl().unapply(key.view.size));
    program.set("arena", key.arena);
    program.set("pixels_per_metre", key.view.pixels_per_metre);
    program.set("designed", key.designed);
    program.set("eye", space.eye);
    program.set("depth", space.depth);
    glDisable(GL_BLEND);
    programs_.cover();
    sprites_.begin({}, key.view);
    for (const Scorch& scorch : key.scorches) {
        paint_scorch(sprites_, scorch, key.arena, *key.room);
    }
    sprites_.draw_haze(programs_);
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
        const Vec2 size = key.view.size;
        const Vec2 pixels((*picture)->size());
        const double scale = std::max(size.x / pixels.x, size.y / pixels.y);
        sprites_.begin(std::array{Frame::Object{*picture}}, {size});
        sprites_.add(0, whole_image_mesh((*picture)->size()).corners,
                     Affine::placing(pixels / 2.0, {scale, -scale}, 0, {}), {});
        sprites_.draw(programs_, nullptr);
    } else if (shows_room()) {
        draw_room(key);
    }
}

const Canvas& Renderer::draw_behind_glass(const Canvas& background, Quality quality) {
    const int shrink = quality == Quality::Fast ? kFastGlassShrink : 1;
    const Pixel size = (background.size() + shrink - 1) / shrink;
    if (!behind_glass_ || behind_glass_->size() != size) {
        behind_glass_.emplace(size);
    }
    behind_glass_->bind();
    const Vec2 scale = Vec2(size) / Vec2(background.size());
    const Bounds& glass = sprites_.glass_bounds();
    const Scissor scissor(pixels_under(
        {glm::min(glass.min * scale, Vec2(size)) - 2.0, glm::max(glass.max * scale, 0.0) + 2.0},
        Vec2(size)));
    glDisable(GL_BLEND);
    programs_.cover_with(background);
    sprites_.draw_behind_glass(programs_, quality == Quality::Fast ? Band::Plane : Band::Behind,
                               size);
    return *behind_glass_;
}

// A pass over the whole view is slow without a GPU, so one pass lays on both shadows and sprites.
void Renderer::draw_sprites(const Canvases& canvases, const Canvas* shadows,
                            const Canvas* behind_glass, bool smooth) {
    Bounds bounds = shadows != nullptr ? shadows_.bounds() : Bounds();
    bounds.include(sprites_.bounds());
    if (smooth) {
        canvases.multisampled.clear();  // All of it: Mesa clears a part far more slowly.
        sprites_.draw(programs_, behind_glass);
    }
    const Scissor scissor(pixels_under(bounds, sprites_.view().size));
    canvases.frame.bind();
    blend_over();
    if (smooth) {
        programs_.cover_with_samples(canvases.multisampled, shadows);
        return;
    }
    if (shadows != nullptr) {
        programs_.cover_with(*shadows);
    }
    sprites_.draw(programs_, behind_glass);
}

const Canvas& Renderer::draw(const Frame& frame, const Effects& effects, View view,
                             const DrawOptions& options) {
    const Pixel size(view.size);
    if (!canvases_ || canvases_->frame.size() != size) {
        canvases_ = Canvases{Canvas(size), Canvas(size, Canvas::Samples::Four), Canvas(size)};
    }
    const Canvases& canvases = *canvases_;
    if (const BackgroundKey key{view, frame.arena, options.look.backdrop, frame.room,
                                options.look.dust ? frame.scorches : std::vector<Scorch>()};
        std::exchange(drawn_background_, key) != key) {
        canvases.background.bind();
        draw_background(key);
    }
    // A shake of whole pixels can use the background as it is.
    const Pixel shake(options.look.shake
                          ? glm::round(effects.shake(frame.time) * view.pixels_per_metre)
                          : Vec2(0));
    view.centre -= Vec2(shake) / view.pixels_per_metre;
    sprites_.begin(frame.objects, view, options.hard_pixels);
    if (shows_room() && options.look.supports) {
        paint_supports(sprites_, frame);
    }
    paint_frame(sprites_, frame, options);
    paint_links(sprites_, frame);
    paint_marks(sprites_, frame);
    effects.draw(sprites_, frame, options.look, options.quality);

    canvases.background.copy_to(canvases.frame, {{0, 0}, size});
    if (shake != Pixel(0)) {
        canvases.background.copy_to(canvases.frame,
                                    {glm::max(-shake, 0), size - glm::max(shake, 0)}, shake);
    }
    const Canvas* shadows = shows_room() && options.look.shadows
                                ? &shadows_.draw(frame, view, options.quality, programs_)
                                : nullptr;
    const Canvas* behind = sprites_.glass_bounds().empty()
                               ? nullptr
                               : &draw_behind_glass(canvases.frame, options.quality);
    draw_sprites(canvases, shadows, behind, options.look.smooth_edges);
    sprites_.draw_haze(programs_);
    return canvases.frame;
}

}  // namespace shatterbox
