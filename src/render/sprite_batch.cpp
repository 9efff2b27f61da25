#include "render/sprite_batch.hpp"

#include <bit>
#include <cstddef>

namespace shatterbox {
namespace {

std::array<float, 2> floats(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

}  // namespace

SpriteBatch::SpriteBatch(TexturePolicy policy)
    : textures_(policy),
      white_(std::make_shared<const Sprite>("white", Image({1, 1}, {255, 255, 255, 255}))) {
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
}

PixelBox SpriteBatch::extent() const {
    const Pixel min = glm::clamp(pixel_at(bounds_.min), Pixel(0), Pixel(view_.size));
    return {min, glm::clamp(pixel_at(bounds_.max) + 1, min, Pixel(view_.size))};
}

void SpriteBatch::begin(const Frame& frame, const View& view) {
    view_ = view;
    world_to_gl_ = view.world_to_gl();
    bounds_ = {};
    // A layer is named for the first object of a run that shares one image.
    const std::vector<Frame::Object>& objects = frame.objects;
    layer_of_object_.clear();
    for (std::size_t i = 0; i < objects.size(); ++i) {
        layer_of_object_.push_back(
            i > 0 && objects[i].picture == objects[i - 1].picture ? layer_of_object_.back() : i);
    }
    layers_.resize(objects.size() + 1);
    for (std::vector<Vertex>& vertices : layers_) {
        vertices.clear();
    }
}

void SpriteBatch::append(std::vector<Vertex>& vertices, std::span<const Vec2> corners,
                         const Affine& to_gl, const Paint& paint) {
    const Affine to_image = to_gl.inverse();
    const auto x_axis = floats(to_image.x_axis);
    const auto y_axis = floats(to_image.y_axis);
    Vertex vertex{{},
                  {x_axis[0], x_axis[1], y_axis[0], y_axis[1]},
                  floats(to_image.origin),
                  paint.tint,
                  {channel_level(paint.opacity), channel_level(paint.glow),
                   channel_level(paint.gloss), channel_level(paint.glint_phase)}};
    for (const Vec2 corner : corners) {
        const Vec2 position = to_gl(corner);
        bounds_.include(position);
        vertex.position = floats(position);
        vertices.push_back(vertex);
    }
}

void SpriteBatch::add(int object, std::span<const Vec2> corners, const Affine& placement,
                      const Paint& paint) {
    append(layers_[layer_of_object_[object]], corners, world_to_gl_ * placement, paint);
}

void SpriteBatch::add_plain(std::span<const Vec2> corners, const Paint& paint) {
    append(layers_.back(), corners, world_to_gl_, paint);
}

void SpriteBatch::submit(const std::shared_ptr<const Sprite>& sprite,
                         std::span<const Vertex> vertices, Vec2 size, const Program& program) {
    program.use();
    program.set("view_size", size);
    program.set("image_size", Vec2(sprite->size()));
    program.set("pixel_art", sprite->is_pixel_art());
    glBindTexture(GL_TEXTURE_2D, textures_.texture_of(sprite));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
    ++draw_calls_;
}

void SpriteBatch::draw(const Frame& frame, const Program& program) {
    textures_.prune();
    textures_.refine();
    draw_calls_ = 0;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        if (!layers_[layer].empty()) {
            submit(layer < frame.objects.size() ? frame.objects[layer].picture : white_,
                   layers_[layer], view_.size, program);
        }
    }
}

void SpriteBatch::draw_cover(const std::shared_ptr<const Sprite>& picture, Vec2 size,
                             const Program& program) {
    const Vec2 pixels(picture->size());
    const double scale = std::max(size.x / pixels.x, size.y / pixels.y);
    std::vector<Vertex> vertices;
    append(vertices, whole_image_mesh(picture->size()).corners,
           Affine::placing(pixels / 2.0, {scale, -scale}, 0, size / 2.0), {});
    submit(picture, vertices, size, program);
}

}  // namespace shatterbox
