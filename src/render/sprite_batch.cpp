#include "render/sprite_batch.hpp"

#include "render/feather.hpp"
#include "render/piece_edges.hpp"

namespace shatterbox {
namespace {

/// Square pixels of the view to one of the image. Less is edge-on, and has no inverse.
constexpr double kLeastArea = 1e-12;

double area_through(const Affine& map) {
    return cross(map.x_axis, map.y_axis);
}

/// Whether the mesh is all of a picture of that size, and lies upright just over the view.
bool fills_view(const DrawMesh& mesh, const Affine& to_pixels, Vec2 size, Vec2 view_size) {
    constexpr double kNear = 1e-3;  // Pixels.
    return std::ranges::all_of(mesh.boundary,
                               [&](const Segment& edge) { return is_image_border(edge, size); }) &&
           glm::distance(to_pixels({0, size.y}), Vec2(0)) < kNear &&
           glm::distance(to_pixels({size.x, 0}), view_size) < kNear;
}

}  // namespace

SpriteBatch::SpriteBatch(SpriteTextures& textures) : textures_(&textures) {
    bands_.fill({std::make_shared<const Sprite>("white", Image({1, 1}, {255, 255, 255, 255}))});
}

void SpriteBatch::begin(const ObjectLayers& layers, const Viewpoint& viewpoint,
                        const DrawOptions& options) {
    view_ = viewpoint.view();
    lens_ = viewpoint.lens();
    plane_to_pixels_ = viewpoint.pixels_of(Sheet());
    hard_pixels_ = options.hard_pixels;
    smooth_edges_ = options.look.smooth_edges;
    is_fast_ = options.quality == Quality::Fast;
    band_ = Band::Front;
    layer_of_object_ = layers.of_object;
    pictures_.resize(layers.layers.size());
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
        pictures_[i].sprite = layers.layers[i].picture;
    }
    for (const std::span<Layer> group :
         {std::span<Layer>(pictures_), std::span<Layer>(bands_), std::span<Layer>(veils_)}) {
        for (Layer& layer : group) {
            layer.triangles.clear();
            layer.bounds = {};
            layer.whole_frame = nullptr;
        }
    }
}

SpriteBatch::Vertex SpriteBatch::blank(const Affine& to_image, const Paint& paint) {
    const Vec3 light = paint.light * (128.0 / 255);
    return {{},
            {to_image.x_axis, to_image.y_axis},
            to_image.origin,
            paint.tint,
            {channel_level(paint.opacity), channel_level(paint.glow), 0, 0},
            {},
            {},
            {channel_level(light.x), channel_level(light.y), channel_level(light.z), 0},
            1};
}

// The shader fades the image's own border, so the strip there only gives it room.
void SpriteBatch::add(int object, const DrawMesh& mesh, const Projective& to_pixels,
                      const Paint& paint, bool is_joined) {
    Layer& layer = pictures_[layer_of_object_[object]];
    const Vec2 size(layer.sprite->size());
    const bool is_affine = to_pixels.slope == Vec2(0) && to_pixels.base == 1;
    const Vec2 pivot = is_affine ? Vec2(0) : size / 2.0;
    const Affine flat = is_affine ? to_pixels.top : to_pixels.around(pivot);
    if (std::abs(area_through(flat)) < kLeastArea ||
        std::ranges::any_of(mesh.boundary, [&](const Segment& edge) {
            return to_pixels.divisor(edge.from) <= 0;
        })) {
        return;
    }
    const Image* frame = textures_->opaque_frame_of(layer.sprite);
    const bool is_plain =
        is_affine && paint.opacity == 1 && paint.tint.a == 0 && layer.triangles.empty();
    layer.whole_frame = is_plain && frame != nullptr && frame->size() == Pixel(view_.size) &&
                                fills_view(mesh, flat, size, view_.size)
                            ? frame
                            : nullptr;
    Vertex vertex = blank(flat.inverse(), paint);
    vertex.pivot = pivot;
    vertex.slope = to_pixels.slope / to_pixels.divisor(pivot);
    const auto put = [&](Vec2 position, double weight) {
        vertex.position = position;
        vertex.weight = static_cast<float>(weight);
        layer.triangles.vertices.push_back(vertex);
    };
    for (const Segment& edge : smooth_edges_ ? mesh.boundary : std::span<const Segment>()) {
        const bool is_border = is_image_border(edge, size);
        if (is_joined && !is_border) {
            continue;
        }
        const SeenEdge seen(edge.from, edge.to, to_pixels, area_through(flat));
        vertex.finish.b = channel_level(is_border ? 0 : 1);
        put(seen.from, 1);
        put(seen.to, 1);
        put(seen.to - seen.inward * kFeather, is_border ? 1 : 0);
        put(seen.from - seen.inward * kFeather, is_border ? 1 : 0);
        layer.triangles.close(4);
    }
    vertex.finish.b = 0;
    for (const Vec2 corner : mesh.corners) {
        layer.triangles.indices.push_back(layer.triangles.next());
        put(to_pixels(corner), 1);
    }
}

void SpriteBatch::add_plain(std::span<const Vec2> ring, const Paint& paint) {
    if (std::ranges::any_of(ring,
                            [&](Vec2 point) { return plane_to_pixels_.divisor(point) <= 0; })) {
        return;
    }
    Triangles<Vertex>& triangles = bands_[static_cast<std::size_t>(band_)].triangles;
    Vertex vertex = blank({}, paint);
    const auto count = static_cast<std::uint32_t>(ring.size());
    const std::uint32_t first = triangles.next();
    const double outward = std::copysign(kFeather, -signed_area(ring));
    const auto at = [&](std::uint32_t i) { return plane_to_pixels_(ring[i % count]); };
    // Most of the feather lies outside, so that two shapes side by side show no seam.
    for (const auto& [reach, weight] : {std::pair(-0.3, 1.0F), std::pair(0.7, 0.0F)}) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const Vec2 sum = perpendicular(unit_or_zero(at(i) - at(i + count - 1)) +
                                           unit_or_zero(at(i + 1) - at(i)));
            vertex.position = at(i) + sum * (smooth_edges_ ? 2 * reach * outward /
                                                                 std::max(0.5, length_squared(sum))
                                                           : 0);
            vertex.weight = weight;
            triangles.vertices.push_back(vertex);
        }
        if (weight > 0) {
            triangles.close(count);
        }
    }
    for (std::uint32_t i = first; i < first + count; ++i) {
        const std::uint32_t next = i + 1 < first + count ? i + 1 : first;
        triangles.indices.insert(triangles.indices.end(),
                                 {i, next, next + count, i, next + count, i + count});
    }
}

void SpriteBatch::add_bar(Vec2 from, Vec2 to, double width, Rgba colour, double opacity) {
    const double drawn = std::max(width, 1 / view_.pixels_per_metre);
    const Vec2 side = perpendicular(unit_or_zero(to - from)) * drawn / 2.0;
    add_plain(quad(from - side, to - side, to + side, from + side),
              {colour, opacity * width / drawn});
}

void SpriteBatch::add_haze(Haze haze, const Affine& placement, const Paint& paint) {
    if (plane_to_pixels_.divisor(placement.origin) > Viewpoint::kNearest) {
        add_haze(haze == Haze::Cloud ? Veil::SmokeInFront : Veil::GritInFront, haze, 0,
                 plane_to_pixels_.around(placement.origin) * placement, paint);
    }
}

void SpriteBatch::add_haze(Veil veil, Haze haze, int variant, const Affine& to_pixels,
                           const Paint& paint) {
    const Vec2 reach = glm::abs(to_pixels.x_axis) + glm::abs(to_pixels.y_axis);
    const Bounds bounds{to_pixels.origin - reach, to_pixels.origin + reach};
    if (std::abs(area_through(to_pixels)) < kLeastArea || !bounds.overlaps({Vec2(0), view_.size})) {
        return;
    }
    if (!haze_) {
        haze_ = std::make_shared<const Sprite>("haze", haze_image());
    }
    // Each layer of smoke is a pass over much of the frame.
    Layer& layer = veils_[static_cast<std::size_t>(
        is_fast_ && veil == Veil::SmokeBehind ? Veil::SmokeInFront : veil)];
    layer.sprite = haze_;
    layer.bounds.include(bounds);
    const int cell = static_cast<int>(haze) + variant % kHazeVariants;
    const Vec2 middle = centre_of({cell % kHazeVariants, cell / kHazeVariants}) * double{kHazeSide};
    Vertex vertex =
        blank(Affine::placing({}, Vec2(kHazeSide / 2.0), 0, middle) * to_pixels.inverse(), paint);
    for (const Vec2 corner : quad({-1, -1}, {1, -1}, {1, 1}, {-1, 1})) {
        vertex.position = to_pixels(corner);
        layer.triangles.vertices.push_back(vertex);
    }
    layer.triangles.close(4);
}

void SpriteBatch::submit(Programs& programs, const Layer& layer, Pixel canvas_size,
                         bool is_picture) {
    if (layer.triangles.empty()) {
        return;
    }
    const Program& program = programs.use(layer.sprite == haze_ ? Shader::Haze : Shader::Sprite);
    program.set("view_size", view_.size);
    program.set("view_scale", view_.size / Vec2(canvas_size));
    program.set("image_size", Vec2(layer.sprite->size()));
    program.set("pixel_art", layer.sprite->is_pixel_art());
    program.set("hard_pixels", hard_pixels_ && is_picture);
    program.set("one_level", is_fast_ || !is_picture);
    program.set("smooth_edges", smooth_edges_ && is_picture);
    bind_texture(textures_->texture_of(layer.sprite), kImageUnit);
    blend_over();
    stream_.draw(layer.triangles);
}

void SpriteBatch::draw(Programs& programs, std::size_t layer) {
    submit(programs, pictures_[layer], Pixel(view_.size), true);
}

void SpriteBatch::draw(Programs& programs, Band band) {
    submit(programs, bands_[static_cast<std::size_t>(band)], Pixel(view_.size), false);
}

void SpriteBatch::draw(Programs& programs, Veil veil, Pixel canvas_size) {
    submit(programs, layer_of(veil), canvas_size, false);
}

}  // namespace shatterbox
