#pragma once

#include <array>
#include <span>
#include <vector>

#include "frame/frame.hpp"
#include "geometry/view.hpp"
#include "render/programs.hpp"
#include "render/sprite_textures.hpp"

namespace shatterbox {

struct Paint {
    Rgba tint{};  ///< Its alpha is how much of it to mix in.
    double opacity = 1;
    double glow = 0;  ///< At 1 it only adds light.
    Vec3 light{1};    ///< Up to 2.
    /// How bright a streak of reflection is. It lies where a corner p has `streak` + dot(p,
    /// `streak_slope`) within 1 of 0.
    double flash = 0;
    double streak = 0;
    Vec2 streak_slope{};
    double clarity = 0;  ///< How much it shows of what is `bend` metres beside it and behind.
    Vec2 bend{};
};

/// What is drawn over what.
enum class Band : std::uint8_t { Behind, Plane, Front };

/// Round, soft pictures.
enum class Haze : std::uint8_t { Cloud, Glow };

inline std::array<Vec2, 6> quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return {a, b, c, a, c, d};
}

/// Gathers textured triangles, and draws each band with one call for each run of objects that
/// share an image.
class SpriteBatch {
public:
    explicit SpriteBatch(TexturePolicy policy);

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] int draw_calls() const { return draw_calls_; }

    [[nodiscard]] int uploads() const { return textures_.uploads(); }
    [[nodiscard]] bool refining() const { return textures_.refining(); }

    /// In pixels: around the triangles other than haze, and around all that glass lets through.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] const Bounds& glass_bounds() const { return glass_bounds_; }

    void begin(std::span<const Frame::Object> objects, const View& view, bool hard_pixels = false);
    /// For all that is added from now on. It starts as the front.
    void set_band(Band band) { band_ = band; }

    /// `corners` are in pixels of the object's image, three for each triangle.
    void add(int object, std::span<const Vec2> corners, const Affine& placement,
             const Paint& paint);
    /// The same for a piece, which may be in perspective.
    void add(const Frame::Piece& piece, std::span<const Vec2> corners, const Paint& paint);
    /// `corners` are in metres, and `to_image` need have no inverse.
    void add_smeared(int object, std::span<const Vec2> corners, const Affine& to_image,
                     const Paint& paint);
    /// Triangles of the paint's tint alone, in metres, over the band's pictures.
    void add_plain(std::span<const Vec2> corners, const Paint& paint);
    /// `width` is in metres, and never under a pixel: a thinner line pales instead.
    void add_bar(Vec2 from, Vec2 to, double width, Rgba colour, double opacity = 1);
    /// `placement` is from the square between -1 and 1 to the world.
    void add_haze(Haze haze, const Affine& placement, const Paint& paint);

    // Each of these draws on the canvas that is bound, once all has been added.

    /// What glass lets through: the bands from `first` to the plane without it, on a canvas of any
    /// size.
    void draw_behind_glass(const Programs& programs, Band first, Pixel canvas_size);
    /// `behind` holds what that drew. It may be null if there is no glass.
    void draw(const Programs& programs, const Canvas* behind);
    void draw_haze(const Programs& programs);

private:
    /// As shaders/sprite.vert reads it.
    struct Vertex {
        glm::vec2 position;
        std::array<glm::vec2, 2> to_image_axes;
        glm::vec2 to_image_origin;
        Rgba tint;
        Rgba finish;
        glm::vec2 pivot;
        glm::vec2 slope;
        Rgba light;
        glm::vec2 bend;
        float streak;
    };
    /// From the view to an image: `flat`, with each point's offset from `pivot` then divided by
    /// 1 - dot(`slope`, offset). So a shader that knows only `flat` is right around the pivot.
    struct ToImage {
        Affine flat;
        Vec2 pivot{};
        Vec2 slope{};
    };
    /// One draw call.
    struct Layer {
        std::shared_ptr<const Sprite> sprite;
        std::vector<Vertex> vertices;
        bool has_glass = false;
    };

    [[nodiscard]] Layer& layer(std::size_t picture);
    [[nodiscard]] std::size_t layers_in_band() const { return layers_.size() / 3; }
    Bounds append(Layer& layer, std::span<const Vec2> corners, const Projective& to_gl,
                  const ToImage& to_image, const Paint& paint) const;
    void add_face(int object, std::span<const Vec2> corners, const Projective& to_gl,
                  const ToImage& to_image, const Paint& paint);
    void submit(const Layer& layer, const Program& program, Pixel canvas_size, bool hides_glass);

    GlName layout_ = make_vertex_array();
    GlName buffer_ = make_buffer();
    SpriteTextures textures_;
    std::shared_ptr<const Sprite> white_;
    View view_;
    Affine world_to_gl_;
    Affine gl_to_world_;
    Bounds bounds_;
    Bounds glass_bounds_;
    Band band_ = Band::Front;
    bool hard_pixels_ = false;
    std::vector<std::size_t> picture_of_object_;
    std::vector<Layer> layers_;  ///< By band, and then by picture. The last of a band is plain.
    Layer haze_;
    int draw_calls_ = 0;
};

}  // namespace shatterbox
