#include "render/sprite_batch.hpp"

#include <bit>
#include <cstddef>

namespace shatterbox {
namespace {

std::array<float, 2> floats(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

}  // namespace

SpriteBatch::SpriteBatch() {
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
    attribute(1, GL_FLOAT, offsetof(Vertex, opacity));
}

void SpriteBatch::begin(const Stage& stage, const View& view) {
    view_ = view;
    world_to_gl_ = view.world_to_gl();
    by_object_.resize(stage.objects().size());
    for (std::vector<Vertex>& vertices : by_object_) {
        vertices.clear();
    }
}

void SpriteBatch::add(int object, std::span<const Vec2> corners, const Affine& placement,
                      const Paint& paint) {
    const Affine to_gl = world_to_gl_ * placement;
    const Affine to_image = to_gl.inverse();
    const auto x_axis = floats(to_image.x_axis);
    const auto y_axis = floats(to_image.y_axis);
    Vertex vertex{{},
                  {x_axis[0], x_axis[1], y_axis[0], y_axis[1]},
                  floats(to_image.origin),
                  paint.tint,
                  static_cast<float>(paint.opacity)};
    for (const Vec2 corner : corners) {
        vertex.position = floats(to_gl(corner));
        by_object_[object].push_back(vertex);
    }
}

void SpriteBatch::draw(const Stage& stage) {
    textures_.prune();
    program_.use();
    program_.set("view_size", view_.size);
    glBindVertexArray(layout_.get());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.get());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (std::size_t object = 0; object < by_object_.size(); ++object) {
        const std::span<const Vertex> vertices = by_object_[object];
        if (vertices.empty()) {
            continue;
        }
        const auto& sprite = stage.objects()[object].definition().sprite;
        textures_.bind(sprite);
        program_.set("image_size", Vec2(sprite->size()));
        program_.set("pixel_art", sprite->is_pixel_art());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()),
                     vertices.data(), GL_STREAM_DRAW);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
    }
}

}  // namespace shatterbox
