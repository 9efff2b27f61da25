#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/gl.hpp"
#include "render/sprite_textures.hpp"
#include "render/view.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

struct Paint {
    Rgba tint{};  ///< Its alpha is how much of it to mix in.
    double opacity = 1;
};

/// Gathers textured triangles, and draws them with one call for each object.
class SpriteBatch {
public:
    SpriteBatch();

    void begin(const Stage& stage, const View& view);

    /// `corners` are in pixels of the object's image, three for each triangle.
    void add(int object, std::span<const Vec2> corners, const Affine& placement,
             const Paint& paint);

    void draw(const Stage& stage);

private:
    /// As shaders/sprite.vert reads it.
    struct Vertex {
        std::array<float, 2> position;
        std::array<float, 4> to_image_axes;
        std::array<float, 2> to_image_origin;
        Rgba tint;
        float opacity;
    };

    Program program_{"sprite"};
    GlName layout_ = make_vertex_array();
    GlName buffer_ = make_buffer();
    SpriteTextures textures_;
    View view_;
    Affine world_to_gl_;
    std::vector<std::vector<Vertex>> by_object_;
};

}  // namespace shatterbox
