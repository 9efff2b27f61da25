#include "render/renderer.hpp"

#include <algorithm>

#include "render/fitting_painter.hpp"
#include "render/link_painter.hpp"
#include "render/mark_painter.hpp"
#include "render/support_painter.hpp"

namespace shatterbox {
namespace {

constexpr double kFastSmokeRows = 180;
constexpr double kFullSmokeRows = 360;

}  // namespace

void Renderer::load_shaders(const std::filesystem::path& folder) {
    programs_ = Programs(folder);
    background_.forget();
}

void Renderer::draw_sheet(const Passes& passes) {
    if (passes.pieces->cards().empty()) {
        return;
    }
    const Canvas& sheet = sheet_.canvas();
    sheet.clear();
    for (std::size_t layer = 0; layer < passes.layers; ++layer) {
        for (const Part part : {Part::Face, Part::Crush, Part::Rim, Part::Bite, Part::Side}) {
            shards_.draw(programs_, Destination::Sheet, layer, part, sheet);
        }
    }
    sheet_.blur(programs_, passes.pieces->cards());
}

void Renderer::keep_behind_glass(const Passes& passes, const Bounds& bounds) {
    const Vec2 size(passes.frame->size());
    const Canvas& behind = sized(behind_glass_, passes.frame->size());
    // What lies beyond the frame is mirrored into it.
    const Bounds mirrored{glm::min(bounds.min, 2.0 * size - bounds.max),
                          glm::max(bounds.max, -bounds.min)};
    passes.frame->copy_to(behind, pixels_under(mirrored.grown(2), size));
    behind.bind_as_texture(kBehindUnit);
    passes.frame->bind(false);
}

// Sides lie behind the plane, and so behind every face in it.
void Renderer::draw_plane(const Passes& passes) {
    const Canvas& frame = *passes.frame;
    for (std::size_t layer = 0; layer < passes.layers; ++layer) {
        shards_.draw(programs_, Destination::Plane, layer, Part::Side, frame);
    }
    for (std::size_t layer = 0; layer < passes.layers; ++layer) {
        if (const Bounds bent = shards_.bent_bounds(layer); passes.refracts && !bent.empty()) {
            keep_behind_glass(passes, bent);
            shards_.draw(programs_, Destination::Plane, layer, Part::Bend, frame);
        }
        if (const Image* image = sprites_.whole_frame_of(layer)) {
            frame.write(*image);
            frame.clear_glare();
            passes.bind();
        } else {
            sprites_.draw(programs_, layer);
        }
        for (const Part part : {Part::Face, Part::Crush, Part::Rim}) {
            shards_.draw(programs_, Destination::Plane, layer, part, frame);
        }
    }
}

// Glass first shifts what is behind it, all at once. Its own light is then laid on in its turn, so
// one shard of it shows through another.
void Renderer::bend(const Passes& passes, Tier first, Tier last) {
    if (const Bounds bent =
            passes.refracts ? passes.pieces->queue_glass(sheet_, first, last) : Bounds();
        !bent.empty()) {
        keep_behind_glass(passes, bent);
        sheet_.lay(programs_, Shader::CardBend, passes.frame->size());
        passes.bind();
    }
}

void Renderer::lay(const Passes& passes, Tier tier) {
    passes.pieces->queue(sheet_, tier);
    sheet_.lay(programs_, passes.has_glare ? Shader::CardWithGlare : Shader::Card,
               passes.frame->size());
}

void Renderer::draw_dust(const Passes& passes, Veil smoke, Veil grit) {
    const Vec2 size(passes.frame->size());
    if (const Bounds& bounds = sprites_.bounds_of(smoke); !bounds.empty()) {
        const double rows = passes.quality == Quality::Fast ? kFastSmokeRows : kFullSmokeRows;
        const Canvas& small =
            sized(smoke_, Pixel(glm::ceil(size * std::min(1.0, rows / std::min(size.x, size.y)))));
        small.clear();
        sprites_.draw(programs_, smoke, small.size());
        passes.frame->bind(false);
        const Scissor scissor(pixels_under(bounds, size));
        programs_.cover_sparsely(small, passes.frame->size(), passes.edge_fade);
    }
    passes.frame->bind(false);
    sprites_.draw(programs_, grit, passes.frame->size());
    passes.bind();
}

void Renderer::draw_back_to_front(const Passes& passes) {
    passes.bind();
    sprites_.draw(programs_, Band::Behind);
    bend(passes, Tier::FarBehind, Tier::Behind);
    lay(passes, Tier::FarBehind);
    draw_dust(passes, Veil::SmokeBehind, Veil::GritBehind);
    lay(passes, Tier::Behind);
    draw_plane(passes);
    bend(passes, Tier::InPlane, Tier::FarInFront);
    lay(passes, Tier::InPlane);
    sprites_.draw(programs_, Band::Plane);
    lay(passes, Tier::InFront);
    draw_dust(passes, Veil::SmokeInFront, Veil::GritInFront);
    lay(passes, Tier::FarInFront);
}

Renderer::Passes Renderer::plan_passes(const Canvas& canvas, const PiecePainter& pieces,
                                       std::size_t layers, const DrawOptions& options) const {
    // Glass shows nothing out of place unless there is a picture or a room to be seen through it.
    const bool has_backing = !options.optics.backings.empty();
    const bool has_scenery = !background_.is_plain() || has_backing ||
                             std::ranges::any_of(pieces.pieces(), [](const Appearance& shown) {
                                 return shown.piece->is_whole && shown.clarity == 0;
                             });
    return {.frame = &canvas,
            .pieces = &pieces,
            .layers = layers,
            .quality = options.quality,
            .edge_fade = options.edge_fade,
            .has_glare = !shards_.is_empty() && options.blooms(),
            .refracts = options.look.refraction && has_scenery &&
                        (!background_.is_transparent() || has_backing)};
}

void Renderer::update_textures(const DrawOptions& options) {
    textures_->prune();
    textures_->refine();
    textures_->show(options.videos);
}

void Renderer::draw_over_all(const Canvas& canvas, const Viewpoint& viewpoint,
                             const DrawOptions& options) {
    canvas.bind(false);
    sprites_.draw(programs_, Band::Front);
    for (const Backing& backing : options.optics.backings) {
        if (backing.is_in_front) {
            draw_backing(backing, 1, viewpoint, options, sprites_, programs_);
        }
    }
}

const Canvas& Renderer::draw(const Frame& frame, const Effects& effects, View view,
                             const DrawOptions& options) {
    const Look& look = options.look;
    const Pixel size(view.size);
    update_textures(options);
    const Canvas& background =
        background_.draw(frame, Viewpoint(frame, view, options), options, sprites_, programs_);
    sprites_.take_calls();
    // A shake of whole pixels can use the background as it is.
    const Pixel shake(look.shake ? glm::round(effects.shake(frame.time) * view.pixels_per_metre)
                                 : Vec2(0));
    DrawOptions shaken = options;
    view.centre -= Vec2(shake) / view.pixels_per_metre;
    if (shaken.shutter.opening) {
        shaken.shutter.opening->centre -= Vec2(shake) / view.pixels_per_metre;
    }
    const Viewpoint viewpoint(frame, view, shaken);

    const ObjectLayers layers(frame.objects);
    sprites_.begin(layers, viewpoint, options);
    shards_.begin(layers);
    if (background_.is_room() && look.supports) {
        paint_supports(sprites_, frame);
    }
    PiecePainter pieces(frame, viewpoint, options, edges_);
    pieces.paint(sprites_, shards_, sheet_);
    paint_fittings(sprites_, frame, viewpoint.toward_lamp());
    paint_links(sprites_, frame);
    paint_marks(sprites_, frame);
    effects.draw(sprites_, frame, viewpoint, options);

    const bool is_shaded = std::ranges::any_of(
        pieces.pieces(), [](const Appearance& shown) { return shown.shade > 0; });
    if (is_shaded) {
        lamp_depths_.draw(pieces.pieces(), viewpoint, options.quality, programs_);
    }
    if (!shards_.is_empty()) {
        shards_.light(frame, viewpoint, options, is_shaded ? &lamp_depths_ : nullptr);
    }
    const Canvas& canvas = sized(frame_, size, Canvas::Holds::ColourAndGlare);
    const Passes passes = plan_passes(canvas, pieces, layers.layers.size(), options);
    draw_sheet(passes);
    background.copy_to(canvas, {{0, 0}, size});
    if (shake != Pixel(0)) {
        background.copy_to(canvas, {glm::max(-shake, 0), size - glm::max(shake, 0)}, shake);
    }
    if (passes.has_glare) {
        canvas.clear_glare();
    }
    if (background_.is_room() && look.shadows) {
        shadows_.draw(pieces.pieces(), frame, viewpoint, options.quality, programs_, canvas);
    }
    draw_back_to_front(passes);
    if (passes.has_glare) {
        bloom_.draw(canvas, pieces.lit_bounds(), options.edge_fade, programs_);
    }
    draw_over_all(canvas, viewpoint, options);
    draw_calls_ = sprites_.take_calls() + shards_.take_calls() + sheet_.take_calls();
    return canvas;
}

bool Renderer::rehearse(const Frame& frame, const View& view, const DrawOptions& options) {
    const Viewpoint viewpoint(frame, view, options);
    lamp_depths_.draw({}, viewpoint, options.quality, programs_);
    shards_.light(frame, viewpoint, options, &lamp_depths_);
    const Canvas scrap({3, 3}, Canvas::Holds::ColourAndGlare);
    return std::ranges::any_of(frame.objects, [&](const Frame::Object& object) {
        return object.material->breakable && shards_.rehearse(programs_, object, scrap);
    });
}

}  // namespace shatterbox
