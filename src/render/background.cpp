#include "render/background.hpp"

#include <fmt/core.h>

#include <utility>

#include "render/blast.hpp"

namespace shatterbox {
namespace {

void draw_room(const Frame& frame, const Viewpoint& viewpoint, bool designed, Programs& programs) {
    const View& view = viewpoint.view();
    const Program& program = programs.use_backdrop(*frame.room);
    const Projective plane = viewpoint.pixels_of(Sheet());
    for (int corner = 0; corner < 4; ++corner) {
        const Vec2 point = plane.unapply(view.size * Vec2(corner % 2, corner / 2));
        program.set(fmt::format("corners[{}]", corner).c_str(), Vec3(point, plane.divisor(point)));
    }
    program.set("arena", frame.arena);
    program.set("pixels_per_metre", view.pixels_per_metre / view.orbit.dolly);
    program.set("aperture", viewpoint.aperture());
    program.set("designed", designed);
    program.set("eye", viewpoint.eye());
    program.set("depth", viewpoint.lens().space().depth);
    glDisable(GL_BLEND);
    programs.cover();
}

}  // namespace

void BackgroundCanvas::set(const Background& background) {
    if (std::exchange(background_, background) != background) {
        forget();
    }
}

bool BackgroundCanvas::is_transparent() const {
    const auto* colour = std::get_if<Rgba>(&background_);
    return colour != nullptr && colour->a < 255;
}

const Canvas& BackgroundCanvas::draw(const Frame& frame, const Viewpoint& viewpoint,
                                     const DrawOptions& options, SpriteBatch& sprites,
                                     Programs& programs) {
    const View& view = viewpoint.view();
    const Canvas& canvas = sized(canvas_, Pixel(view.size));
    const std::optional<Backing>& backing = options.optics.backing;
    const Key key{is_room() || backing ? view : View{view.size},
                  frame.arena,
                  options.look.backdrop,
                  frame.room,
                  options.look.dust && is_room() ? frame.scorches : std::vector<Scorch>(),
                  viewpoint.aperture(),
                  backing};
    if (std::exchange(drawn_, key) == key) {
        return canvas;
    }
    canvas.bind();
    const auto* colour = std::get_if<Rgba>(&background_);
    const auto share = [&](std::uint8_t Rgba::* channel) {
        return colour != nullptr ? static_cast<float>(colour->*channel) / 255 : 0;
    };
    glClearColor(share(&Rgba::r), share(&Rgba::g), share(&Rgba::b),
                 colour != nullptr ? share(&Rgba::a) : 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const auto draw_picture = [&](const std::shared_ptr<const Sprite>& picture,
                                  const Projective& placed, double height, const DrawOptions& how) {
        const Vec2 pixels(picture->size());
        const double scale = height / pixels.y;
        const Affine centred = Affine::placing(pixels / 2.0, {scale, -scale}, 0, {});
        sprites.begin(ObjectLayers(std::array{Frame::Object{picture}}), viewpoint, how);
        sprites.add(0, whole_image_mesh(picture->size()),
                    {placed.top * centred, placed.slope * Vec2(scale, -scale),
                     placed.divisor(centred.origin)},
                    {});
        sprites.draw(programs, 0);
    };
    if (const auto* picture = std::get_if<std::shared_ptr<const Sprite>>(&background_)) {
        const Vec2 pixels((*picture)->size());
        draw_picture(*picture, Affine{.origin = view.size / 2.0},
                     std::max(view.size.x * pixels.y / pixels.x, view.size.y),
                     {{.smooth_edges = false}});
    } else if (is_room()) {
        draw_room(frame, viewpoint, key.designed, programs);
        sprites.begin(ObjectLayers(), viewpoint, options);
        for (const Scorch& scorch : key.scorches) {
            paint_scorch(sprites, scorch, frame.arena, *frame.room, viewpoint);
        }
        sprites.draw(programs, Veil::SmokeInFront, canvas.size());
    }
    if (backing) {
        draw_picture(backing->picture, viewpoint.pixels_of(Sheet{.origin = {backing->centre, 0}}),
                     backing->height, options);
    }
    return canvas;
}

}  // namespace shatterbox
