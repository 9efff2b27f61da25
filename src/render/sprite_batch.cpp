#include "render/sprite_batch.hpp"

#include <bit>
#include <cstddef>

#include "render/haze.hpp"

namespace shatterbox {
namespace {

constexpr int kBehindUnit = 1;  ///< Of texture.
/// Square pixels of the view to one of the image. Less is edge-on, and has no inverse.
constexpr double kLeastArea = 1e-12;

bool is_edge_on(const Affine& to_gl) {
    return std::abs(cross(to_gl.x_axis, to_gl.y_axis)) < kLeastArea;
}

}  // namespace

SpriteBatch::SpriteBatch(TexturePolicy policy)
    : textures_(policy),
      white_(std::make_shared<const Sprite>("white", Image({1, 1}, {255, 255, 255, 255}))),
      haze_{std::make_shared<const Sprite>("haze", haze_image()), {}} {
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    GLuint location = 0;
    const auto attribute = [&](int size, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                              sizeof(Vertex), std::bit_cast<const void*>(offset));
    };
    attribute(2, GL_FLOAT, offsetof(Vertex, position));
    attribute(4, GL_FLOAT, offsetof(Vertex, to_image_axes));
    attribute(2, GL_FLOAT, offsetof(Vertex, to_image_origin));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, tint));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, finish));
    attribute(4, GL_FLOAT, offsetof(Vertex, pivot));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, light));
    attribute(3, GL_FLOAT, offsetof(Vertex, bend));
}

void SpriteBatch::begin(std::span<const Frame::Object> objects, const View& view,
                        bool hard_pixels) {
    view_ = view;
    hard_pixels_ = hard_pixels;
    world_to_gl_ = view.world_to_gl();
    gl_to_world_ = world_to_gl_.inverse();
    bounds_ = glass_bounds_ = {};
    band_ = Band::Front;
    draw_calls_ = 0;
    std::vector<std::shared_ptr<const Sprite>> pictures;
    picture_of_object_.clear();
    for (const Frame::Object& object : objects) {
        if (pictures.empty() || pictures.back() != object.picture) {
            pictures.push_back(object.picture);
        }
        picture_of_object_.push_back(pictures.size() - 1);
    }
    pictures.push_back(white_);
    layers_.resize(3 * pictures.size());
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        layers_[i].sprite = pictures[i % pictures.size()];
        layers_[i].vertices.clear();
        layers_[i].has_glass = false;
    }
    haze_.vertices.clear();
    textures_.prune();
    textures_.refine();
}

SpriteBatch::Layer& SpriteBatch::layer(std::size_t picture) {
    return layers_[static_cast<std::size_t>(band_) * layers_in_band() + picture];
}

Bounds SpriteBatch::append(Layer& layer, std::span<const Vec2> corners, const Projective& to_gl,
                           const ToImage& to_image, const Paint& paint) const {
    const Vec3 light = paint.light * (128.0 / 255);
    Vertex vertex{{},
                  {to_image.flat.x_axis, to_image.flat.y_axis},
                  to_image.flat.origin,
                  paint.tint,
                  {channel_level(paint.opacity), channel_level(paint.glow),
                   channel_level(paint.flash), channel_level(paint.clarity)},
                  to_image.pivot,
                  to_image.slope,
                  {channel_level(light.x), channel_level(light.y), channel_level(light.z), 0},
                  paint.bend * view_.pixels_per_metre,
                  0};
    layer.has_glass = layer.has_glass || vertex.finish.a > 0;
    Bounds drawn;
    for (const Vec2 corner : corners) {
        const Vec2 position = to_gl(corner);
        drawn.include(position);
        vertex.position = position;
        vertex.streak = static_cast<float>(paint.streak + glm::dot(paint.streak_slope, corner));
        layer.vertices.push_back(vertex);
    }
    return drawn;
}

void SpriteBatch::add_face(int object, std::span<const Vec2> corners, const Projective& to_gl,
                           const ToImage& to_image, const Paint& paint) {
    const Bounds drawn = append(layer(picture_of_object_[object]), corners, to_gl, to_image, paint);
    bounds_.include(drawn);
    if (paint.clarity > 0) {
        const Vec2 bend = paint.bend * view_.pixels_per_metre;
        glass_bounds_.include(Bounds{drawn.min + bend, drawn.max + bend});
    }
}

void SpriteBatch::add(int object, std::span<const Vec2> corners, const Affine& placement,
                      const Paint& paint) {
    if (const Affine to_gl = world_to_gl_ * placement; !is_edge_on(to_gl)) {
        add_face(object, corners, to_gl, {to_gl.inverse()}, paint);
    }
}

void SpriteBatch::add(const Frame::Piece& piece, std::span<const Vec2> corners,
                      const Paint& paint) {
    if (piece.in_plane) {
        add(piece.object, corners, piece.placement.top, paint);
        return;
    }
    const Vec2 pivot = piece.shape->moments.centroid;
    const Projective to_gl = world_to_gl_ * piece.placement;
    if (const Affine flat = to_gl.around(pivot); !is_edge_on(flat)) {
        add_face(piece.object, corners, to_gl,
                 {flat.inverse(), pivot, to_gl.slope / to_gl.divisor(pivot)}, paint);
    }
}

void SpriteBatch::add_smeared(int object, std::span<const Vec2> corners, const Affine& to_image,
                              const Paint& paint) {
    bounds_.include(append(layer(picture_of_object_[object]), corners, world_to_gl_,
                           {to_image * gl_to_world_}, paint));
}

void SpriteBatch::add_plain(std::span<const Vec2> corners, const Paint& paint) {
    bounds_.include(
        append(layer(layers_in_band() - 1), corners, world_to_gl_, {gl_to_world_}, paint));
}

void SpriteBatch::add_bar(Vec2 from, Vec2 to, double width, Rgba colour, double opacity) {
    const double drawn = std::max(width, 1 / view_.pixels_per_metre);
    const Vec2 side = perpendicular(unit_or_zero(to - from)) * drawn / 2.0;
    add_plain(quad(from - side, to - side, to + side, from + side),
              {colour, opacity * width / drawn});
}

void SpriteBatch::add_haze(Haze haze, const Affine& placement, const Paint& paint) {
    const Vec2 half(kHazeSide / 2.0);
    const Affine to_gl = world_to_gl_ * placement;
    const Affine to_cell = Affine::placing({}, half, 0, half * Vec2(haze == Haze::Glow ? 3 : 1, 1));
    if (!is_edge_on(to_gl)) {
        append(haze_, quad({-1, -1}, {1, -1}, {1, 1}, {-1, 1}), to_gl, {to_cell * to_gl.inverse()},
               paint);
    }
}

void SpriteBatch::submit(const Layer& layer, const Program& program, Pixel canvas_size,
                         bool hides_glass) {
    if (layer.vertices.empty()) {
        return;
    }
    program.use();
    program.set("view_size", view_.size);
    program.set("view_scale", view_.size / Vec2(canvas_size));
    program.set("image_size", Vec2(layer.sprite->size()));
    program.set("pixel_art", layer.sprite->is_pixel_art());
    program.set("hard_pixels", hard_pixels_);
    program.set("hides_glass", hides_glass);
    program.set("behind", kBehindUnit);
    glBindTexture(GL_TEXTURE_2D, textures_.texture_of(layer.sprite));
    blend_over();
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(layer.vertices).size_bytes()),
                 layer.vertices.data(), GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(layer.vertices.size()));
    ++draw_calls_;
}

void SpriteBatch::draw_behind_glass(const Programs& programs, Band first, Pixel canvas_size) {
    for (const Layer& each : std::span(layers_)
                                 .first(2 * layers_in_band())
                                 .subspan(static_cast<std::size_t>(first) * layers_in_band())) {
        submit(each, programs.sprite, canvas_size, true);
    }
}

void SpriteBatch::draw(const Programs& programs, const Canvas* behind) {
    if (behind != nullptr) {
        behind->bind_as_texture(kBehindUnit);
    }
    for (const Layer& each : layers_) {
        submit(each, each.has_glass ? programs.glass : programs.sprite, Pixel(view_.size), false);
    }
}

void SpriteBatch::draw_haze(const Programs& programs) {
    submit(haze_, programs.sprite, Pixel(view_.size), false);
}

}  // namespace shatterbox
