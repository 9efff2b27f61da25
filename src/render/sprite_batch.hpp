#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/haze.hpp"
#include "render/object_layers.hpp"
#include "render/programs.hpp"
#include "render/sprite_textures.hpp"
#include "render/vertex_stream.hpp"
#include "render/viewpoint.hpp"

namespace shatterbox {

struct Paint {
    Rgba tint{};  ///< Its alpha is how much of it to mix in.
    double opacity = 1;
    double glow = 0;  ///< At 1 it only adds light.
    Vec3 light{1};    ///< Up to 2.
};

/// Where plain shapes go: behind all pieces, over those in the plane, or over everything.
enum class Band : std::uint8_t { Behind, Plane, Front };

/// The layers of haze. Smoke is soft, and is drawn on a small canvas.
enum class Veil : std::uint8_t { SmokeBehind, GritBehind, SmokeInFront, GritInFront };

inline std::array<Vec2, 4> quad(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return {a, b, c, d};
}

/// Gathers all that is flat and unlit: pictures as they are, plain shapes and haze. It draws each
/// layer with one call.
class SpriteBatch {
public:
    explicit SpriteBatch(SpriteTextures& textures);

    [[nodiscard]] const View& view() const { return view_; }
    /// The point of the plane at which one in space is seen.
    [[nodiscard]] Vec2 on_plane(Vec3 point) const {
        return lens_.plane().unapply(lens_.see(point));
    }

    void begin(const ObjectLayers& layers, const Viewpoint& viewpoint, const DrawOptions& options);
    /// For all that is added from now on. It starts as the front.
    void set_band(Band band) { band_ = band; }

    /// A part of the object's image. `to_pixels` is from that to the frame. If it `is_joined`, its
    /// cracks have yet to open, and are not smoothed.
    void add(int object, const DrawMesh& mesh, const Projective& to_pixels, const Paint& paint,
             bool is_joined = false);
    /// A convex shape of the paint's tint alone, in metres.
    void add_plain(std::span<const Vec2> ring, const Paint& paint);
    /// `width` is in metres, and never under a pixel: a thinner line pales instead.
    void add_bar(Vec2 from, Vec2 to, double width, Rgba colour, double opacity = 1);
    /// In the plane. `placement` is from the square between -1 and 1 to the world.
    void add_haze(Haze haze, const Affine& placement, const Paint& paint);
    /// The same, to the pixels of the frame.
    void add_haze(Veil veil, Haze haze, int variant, const Affine& to_pixels, const Paint& paint);

    /// In pixels.
    [[nodiscard]] const Bounds& bounds_of(Veil veil) const { return layer_of(veil).bounds; }

    // Each of these draws on the canvas that is bound.
    void draw(Programs& programs, std::size_t layer);
    void draw(Programs& programs, Band band);
    void draw(Programs& programs, Veil veil, Pixel canvas_size);
    int take_calls() { return stream_.take_calls(); }
    /// The frame of a video, if that is all that the layer has and is exactly the view. Otherwise
    /// null.
    [[nodiscard]] const Image* whole_frame_of(std::size_t layer) const {
        return pictures_[layer].whole_frame;
    }
    [[nodiscard]] const SpriteTextures& textures() const { return *textures_; }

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
        float weight;  ///< It falls to 0 across a smoothed edge.
    };
    struct Layer {
        std::shared_ptr<const Sprite> sprite;
        Triangles<Vertex> triangles{};
        const Image* whole_frame = nullptr;
        Bounds bounds{};
    };

    [[nodiscard]] const Layer& layer_of(Veil veil) const {
        return veils_[static_cast<std::size_t>(veil)];
    }
    static Vertex blank(const Affine& to_image, const Paint& paint);
    void submit(Programs& programs, const Layer& layer, Pixel canvas_size, bool is_picture);

    SpriteTextures* textures_;
    VertexStream stream_{{2, 4, 2, VertexStream::kFourBytes, VertexStream::kFourBytes, 4,
                          VertexStream::kFourBytes, 1}};
    std::shared_ptr<const Sprite> haze_;  ///< It is made when it is first wanted.
    View view_;
    Lens lens_{Space::of_arena(Vec2(1)), {}};
    Projective plane_to_pixels_;
    Band band_ = Band::Front;
    bool hard_pixels_ = false;
    bool smooth_edges_ = true;
    bool is_fast_ = false;
    std::vector<std::size_t> layer_of_object_;
    std::vector<Layer> pictures_;
    std::array<Layer, 3> bands_;
    std::array<Layer, 4> veils_;
};

}  // namespace shatterbox
