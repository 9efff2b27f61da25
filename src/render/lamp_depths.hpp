#pragma once

#include "render/appearance.hpp"
#include "render/programs.hpp"
#include "render/shadows.hpp"

namespace shatterbox {

/// What the lamp sees of the pieces, for the shadows that they cast on each other. It holds their
/// nearness to the lamp, its square and their coverage, all blurred. From those a shader tells how
/// much of the lamp reaches a point.
class LampDepths {
public:
    void draw(std::span<const Appearance> pieces, const Viewpoint& viewpoint, Quality quality,
              Programs& programs);
    /// Sets up the program in use to read it.
    void apply(const Program& program) const;

private:
    VertexStream stream_{kShadowLayout};
    Triangles<ShadowVertex> casters_;
    std::optional<Canvas> depths_;
    std::optional<Canvas> smeared_;
    // From a place to the map, where all three go from 0 to 1.
    std::array<Vec3, 3> axes_{};
    Vec3 origin_{};
};

}  // namespace shatterbox
