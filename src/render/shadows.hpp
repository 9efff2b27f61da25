#pragma once

#include <array>
#include <optional>
#include <vector>

#include "frame/frame.hpp"
#include "geometry/view.hpp"
#include "render/programs.hpp"
#include "scene/look.hpp"

namespace shatterbox {

/// The soft shadows that pieces cast on the floor and the back wall: their colliders, projected
/// from the lamp onto a small canvas, and blurred.
class Shadows {
public:
    Shadows();

    /// A small picture of the view, black as far as it is in shadow. It is good until the next
    /// call.
    const Canvas& draw(const Frame& frame, const View& view, Quality quality,
                       const Programs& programs);
    /// Around the last shadows, in pixels of the view.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    void gather(const Frame& frame, const View& view);
    void fill(std::span<const glm::vec3> corners, double bottom, double top) const;

    GlName layout_ = make_vertex_array();
    GlName buffer_ = make_buffer();
    std::optional<std::array<Canvas, 2>> canvases_;
    Pixel size_{};
    // From 0 to 1 across the view, and how dark.
    std::vector<glm::vec3> on_floor_;
    std::vector<glm::vec3> on_wall_;
    Bounds bounds_;
};

}  // namespace shatterbox
