#pragma once

#include <cstdint>
#include <memory>

#include "fracture/shape.hpp"
#include "fracture/strike.hpp"
#include "sim/material.hpp"
#include "sim/scene.hpp"

namespace shatterbox {

/// What all the pieces of one scene object share.
class Object {
public:
    /// `settings` are those in force as it enters the world.
    Object(SceneObject definition, const Settings& settings);

    [[nodiscard]] const SceneObject& definition() const { return definition_; }
    [[nodiscard]] const Sprite& sprite() const { return *definition_.sprite; }
    [[nodiscard]] const Material& material() const { return material_at(material_); }
    [[nodiscard]] const std::shared_ptr<const Shape>& whole() const { return whole_; }

    [[nodiscard]] double mass_of(const Shape& shape) const;
    [[nodiscard]] double inertia_of(const Shape& shape) const;

    /// `settings` as they hold for this object: over its material's, with automatic values worked
    /// out.
    [[nodiscard]] Settings resolve(const Settings& settings) const;

    [[nodiscard]] StrikeSettings strike_settings(const Settings& settings) const;
    [[nodiscard]] ShapeDetail shape_detail(const Settings& settings) const;

private:
    [[nodiscard]] double square_metres_per_pixel() const;
    [[nodiscard]] Settings automatic_values() const;

    SceneObject definition_;
    int material_;
    int alpha_threshold_;
    std::int64_t solid_area_ = 0;
    std::shared_ptr<const Shape> whole_;
};

}  // namespace shatterbox
