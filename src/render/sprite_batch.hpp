#pragma once

#include <array>
#include <span>
#include <vector>

#include "frame/frame.hpp"
#include "geometry/view.hpp"
#include "render/gl.hpp"
#include "render/sprite_textures.hpp"

namespace shatterbox {

struct Paint {
    Rgba tint{};  ///< Its alpha is how much of it to mix in.
    double opacity = 1;
    double glow = 0;  ///< At 1 it only adds light.
    double gloss = 0;
    double glint_phase = 0;
};

/// Gathers textured triangles, and draws them with one call for each run of objects that share an
/// image.
class SpriteBatch {
public:
    explicit SpriteBatch(TexturePolicy policy);

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] int draw_calls() const { return draw_calls_; }

    [[nodiscard]] int uploads() const { return textures_.uploads(); }
    [[nodiscard]] bool refining() const { return textures_.refining(); }

    /// The pixels that the triangles touch.
    [[nodiscard]] PixelBox extent() const;

    void begin(const Frame& frame, const View& view);

    /// `corners` are in pixels of the object's image, three for each triangle.
    void add(int object, std::span<const Vec2> corners, const Affine& placement,
             const Paint& paint);

    /// Triangles of the paint's tint alone, in metres, over all else.
    void add_plain(std::span<const Vec2> corners, const Paint& paint);

    void draw(const Frame& frame, const Program& program);

    /// Draws the picture so that it covers the view.
    void draw_cover(const std::shared_ptr<const Sprite>& picture, Vec2 size,
                    const Program& program);

private:
    /// As shaders/sprite.vert reads it.
    struct Vertex {
        std::array<float, 2> position;
        std::array<float, 4> to_image_axes;
        std::array<float, 2> to_image_origin;
        Rgba tint;
        Rgba finish;
    };

    void append(std::vector<Vertex>& vertices, std::span<const Vec2> corners, const Affine& to_gl,
                const Paint& paint);
    void submit(const std::shared_ptr<const Sprite>& sprite, std::span<const Vertex> vertices,
                Vec2 size, const Program& program);

    GlName layout_ = make_vertex_array();
    GlName buffer_ = make_buffer();
    SpriteTextures textures_;
    std::shared_ptr<const Sprite> white_;
    View view_;
    Affine world_to_gl_;
    Bounds bounds_;
    std::vector<std::size_t> layer_of_object_;
    std::vector<std::vector<Vertex>>
        layers_;  ///< One for each draw call; the last is the plain one.
    int draw_calls_ = 0;
};

}  // namespace shatterbox
