#pragma once

#include <optional>

#include "render/appearance.hpp"
#include "render/programs.hpp"
#include "render/vertex_stream.hpp"

namespace shatterbox {

/// As shaders/shadow.vert reads it.
struct ShadowVertex {
    glm::vec3 position;  ///< From 0 to 1 across the target, times the third, which is its distance.
    glm::vec3 values;    ///< Its darkness or depth, and two figures that clip it where negative.
};
inline constexpr std::initializer_list<int> kShadowLayout{3, 3};

/// The soft shadows that pieces cast on the floor and the back wall: their colliders, projected
/// from the lamp onto a small canvas, and blurred.
class Shadows {
public:
    /// Darkens the target, which has the view's size.
    void draw(std::span<const Appearance> pieces, const Frame& frame, const Viewpoint& viewpoint,
              Quality quality, Programs& programs, const Canvas& target);

private:
    /// Gives the bounds of the shadows, from 0 to 1 across the view.
    Bounds gather(std::span<const Appearance> pieces, const Frame& frame,
                  const Viewpoint& viewpoint);

    VertexStream stream_{kShadowLayout};
    Triangles<ShadowVertex> shadows_;
    std::optional<Canvas> sharp_;
    std::optional<Canvas> smeared_;
};

}  // namespace shatterbox
