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

void draw_picture(const std::shared_ptr<const Sprite>& picture, const Projective& to_pixels,
                  double opacity, const Viewpoint& viewpoint, const DrawOptions& options,
                  SpriteBatch& sprites, Programs& programs) {
    sprites.begin(ObjectLayers(std::array{Frame::Object{picture}}), viewpoint, options);
    sprites.add(0, whole_image_mesh(picture->size()), to_pixels, {{}, opacity});
    sprites.draw(programs, 0);
}

}  // namespace

Pixel covering_size(Pixel picture, Pixel frame) {
    const Vec2 scales = Vec2(frame) / Vec2(picture);
    return glm::max(Pixel(glm::round(Vec2(picture) * std::max(scales.x, scales.y))), frame);
}

void draw_backing(const Backing& backing, double opacity, const Viewpoint& viewpoint,
                  const DrawOptions& options, SpriteBatch& sprites, Programs& programs) {
    draw_picture(backing.picture, viewpoint.pixels_of(Sheet::in_plane(backing.placement)), opacity,
                 viewpoint, options, sprites, programs);
}

void BackgroundCanvas::set(const Background& background) {
    if (std::exchange(background_, background) != background) {
        forget();
    }
}

bool BackgroundCanvas::is_transparent() const {
    const auto* colour = std::get_if<Rgba>(&background_);
    return colour != nullptr && colour->a < 255;
}

BackgroundCanvas::Key BackgroundCanvas::key_of(const Frame& frame, const Viewpoint& viewpoint,
                                               const DrawOptions& options) const {
    Key key{viewpoint.view(),
            frame.arena,
            options.look.backdrop,
            frame.room,
            options.look.dust && is_room() ? frame.scorches : std::vector<Scorch>(),
            viewpoint.aperture()};
    for (const Backing& backing : options.optics.backings) {
        if (const double opacity = backing.opacity_at(frame.time);
            !backing.is_in_front && opacity > 0) {
            key.backings.emplace_back(backing, opacity);
        }
    }
    for (const VideoFrame& video : options.videos) {
        if (background_ == Background(video.picture) ||
            std::ranges::count(options.optics.backings, video.picture, &Backing::picture) > 0) {
            key.videos.push_back(video);
        }
    }
    if (!is_room() && key.backings.empty()) {
        key.view = {key.view.size};
    }
    return key;
}

const Canvas& BackgroundCanvas::draw(const Frame& frame, const Viewpoint& viewpoint,
                                     const DrawOptions& options, SpriteBatch& sprites,
                                     Programs& programs) {
    const View& view = viewpoint.view();
    const Canvas& canvas = sized(canvas_, Pixel(view.size));
    const Key key = key_of(frame, viewpoint, options);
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
    if (const auto* picture = std::get_if<std::shared_ptr<const Sprite>>(&background_)) {
        const Vec2 pixels((*picture)->size());
        const double scale = std::max(view.size.x / pixels.x, view.size.y / pixels.y);
        const Image* ready = sprites.textures().opaque_frame_of(*picture);
        if (ready != nullptr && ready->size() == covering_size((*picture)->size(), canvas.size())) {
            canvas.write(*ready);
        } else {
            draw_picture(*picture,
                         Affine::placing(pixels / 2.0, {scale, -scale}, 0, view.size / 2.0), 1,
                         viewpoint, {{.smooth_edges = false}}, sprites, programs);
        }
    } else if (is_room()) {
        draw_room(frame, viewpoint, key.designed, programs);
        sprites.begin(ObjectLayers(), viewpoint, options);
        for (const Scorch& scorch : key.scorches) {
            paint_scorch(sprites, scorch, frame.arena, *frame.room, viewpoint);
        }
        sprites.draw(programs, Veil::SmokeInFront, canvas.size());
    }
    for (const auto& [backing, opacity] : key.backings) {
        draw_backing(backing, opacity, viewpoint, options, sprites, programs);
    }
    return canvas;
}

}  // namespace shatterbox
