#pragma once

#include <array>
#include <functional>
#include <glm/vec4.hpp>
#include <set>

#include "render/lamp_depths.hpp"
#include "render/object_layers.hpp"
#include "render/sprite_textures.hpp"
#include "render/vertex_stream.hpp"

namespace shatterbox {

/// As shaders/shard.vert reads it.
struct ShardVertex {
    glm::vec2 position{};  ///< Pixels of the target.
    float distance = 1;    ///< As a Lens has it.
    glm::vec2 point{};     ///< In the image.
    float metres_per_pixel = 0;
    float opacity = 1;
    glm::vec3 place{};
    float reach = 0;  ///< Of a rim, in hairs.
    glm::vec3 normal{};
    glm::vec3 tangent{};
    glm::vec4 strip{};  ///< shaders/shard.glsl says what each part has here.
    std::array<glm::vec2, 2> to_image_axes{};
    Rgba tint{};
    Rgba finish{};  ///< Solidity, shine, clarity and shade.
    Rgba marks{};   ///< Cracks, bevel, glow, and how much it only adds light.
};

/// The parts of a piece. A bite erases, and so is only for a card. There the sides come last, and
/// go under the rest, so that no bite is taken from them.
enum class Part : std::uint8_t { Side, Bend, Face, Crush, Rim, Bite };
/// Pieces are drawn straight into the frame's plane, or onto the sheet of cards.
enum class Destination : std::uint8_t { Plane, Sheet };

/// Gathers the triangles of lit pieces, and draws each part of a layer with one call.
class ShardBatch {
public:
    explicit ShardBatch(SpriteTextures& textures) : textures_(&textures) {}

    void begin(const ObjectLayers& layers);
    [[nodiscard]] Triangles<ShardVertex>& triangles(Destination destination, int object, Part part);
    /// Keeps all that `paint` adds to the sheet for the object within the box.
    void paint_within(const PixelBox& box, int object, const std::function<void()>& paint);
    [[nodiscard]] bool is_empty() const;
    /// In pixels: around all that glass in that layer of the plane shows.
    [[nodiscard]] Bounds bent_bounds(std::size_t layer) const;

    /// Sets what is the same for all of a frame. `depths` is null if there are no shadows.
    void light(const Frame& frame, const Viewpoint& viewpoint, const DrawOptions& options,
               const LampDepths* depths);
    /// It leaves the target bound.
    void draw(Programs& programs, Destination destination, std::size_t layer, Part part,
              const Canvas& target);
    /// Draws one part of the object in a way that has not been drawn yet. It is false if there is
    /// none.
    bool rehearse(Programs& programs, const Frame::Object& object, const Canvas& scrap);
    int take_calls() { return stream_.take_calls(); }

private:
    using Parts = std::array<Triangles<ShardVertex>, static_cast<std::size_t>(Part::Bite) + 1>;

    void set_light(const Program& program) const;
    [[nodiscard]] bool keeps_glare(Destination destination, const Frame::Object& object) const;

    SpriteTextures* textures_;
    VertexStream stream_{{3, 4, 4, 3, 3, 4, 4, VertexStream::kFourBytes, VertexStream::kFourBytes,
                          VertexStream::kFourBytes}};
    std::optional<GlName> grain_;
    ObjectLayers layers_;
    std::array<std::vector<Parts>, 2> parts_;  ///< By destination, and then by layer.
    std::set<std::tuple<Finish, Part, std::array<bool, 4>>> rehearsed_;
    Vec3 eye_{};
    Vec3 lamp_{};
    Vec3 lamp_colour_{};
    Vec3 falloff_{};  ///< How the lamp grows stronger across the view, for each metre.
    Vec3 subject_{};
    double chip_size_ = 1;
    bool blurs_ = false;
    DrawOptions options_;
    const LampDepths* depths_ = nullptr;
};

}  // namespace shatterbox
