#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "fracture/shape.hpp"
#include "fracture/strike.hpp"
#include "physics/body.hpp"
#include "scene/material.hpp"
#include "scene/scene.hpp"

namespace shatterbox {

/// How long a crumble takes at the automatic rate.
constexpr double kAutomaticCrumbleSeconds = 2;

/// The state of an explosive.
struct Charge {
    int fuse = 0;  ///< Ticks until it goes off, if it is lit.
    bool is_spent = false;
};

/// What all the pieces of one scene object share.
class Object {
public:
    /// Pixels. A twentieth of the picture, and a half, lie in islands no larger than these.
    struct IslandSizes {
        std::int64_t small = 0;
        std::int64_t median = 0;
    };

    /// `settings` are those in force as it enters the world. It shares the shape of a twin among
    /// the last of `others`.
    Object(SceneObject definition, const Settings& settings, std::span<const Object> others = {},
           WorkMeter meter = {});

    [[nodiscard]] const SceneObject& definition() const { return definition_; }
    /// What is drawn and broken: the definition's sprite, perhaps cut out.
    [[nodiscard]] const std::shared_ptr<const Sprite>& picture() const { return picture_; }
    [[nodiscard]] const Sprite& sprite() const { return *picture_; }
    [[nodiscard]] bool is_cut_out() const { return picture_ != definition_.sprite; }
    [[nodiscard]] const Material& material() const { return material_at(material_); }
    [[nodiscard]] bool floats() const { return material().nature == Nature::Floats; }
    /// Whether it is an explosive that has yet to go off.
    [[nodiscard]] bool is_live() const {
        return material().nature == Nature::Explodes && !charge.is_spent;
    }
    [[nodiscard]] const std::shared_ptr<const Shape>& whole() const { return whole_; }

    /// The same picture, placed or made differently.
    void redefine(SceneObject definition, const Settings& settings);

    /// Whether `weights` has changed, or it follows the `material` setting and that has.
    [[nodiscard]] bool has_stale_material(const Settings& settings) const;

    /// The pixels that its frame touches. It must be anchored.
    [[nodiscard]] const RunMask& rim() const { return *rim_; }
    /// Whether it is anchored, and enough of the shape touches the frame to stay there.
    [[nodiscard]] bool frame_holds(const Shape& shape) const;

    /// Metres: its area over its length.
    [[nodiscard]] double width_of(const Shape& shape) const;
    /// Whether it is a hair, a speck or a letter of a picture that has a great many.
    [[nodiscard]] bool is_fluff(const Shape& shape) const;

    [[nodiscard]] Surface surface(const Settings& settings) const;
    /// Newtons a metre: the tension that cracks its material. It is 0 if stress leaves that alone.
    [[nodiscard]] double strength(const Settings& settings, bool is_flawed) const;
    /// Joules that a metre of crack takes. It is infinite if no blow can make one.
    [[nodiscard]] double crack_energy(const Settings& settings) const;
    [[nodiscard]] double mass_per_pixel() const;
    [[nodiscard]] double mass_of(const Shape& shape) const;
    [[nodiscard]] double inertia_of(const Shape& shape) const;

    /// `settings` as they hold for this object: over its material's, with automatic values worked
    /// out.
    [[nodiscard]] Settings resolve(const Settings& settings) const;

    [[nodiscard]] StrikeSettings strike_settings(const Shape& shape,
                                                 const Settings& settings) const;
    [[nodiscard]] ShapeDetail shape_detail(const Settings& settings) const;

    int first_tick = 0;  ///< When it came onto the stage.
    bool deleted = false;
    bool eroded = false;  ///< It has lost triangles since it was last whole.
    bool frozen = false;  ///< Its crumbling is paused.
    Charge charge{};
    std::optional<int> broken_at{};  ///< The tick at which it stopped being whole.
    Vec2 broken_where{};

private:
    void find_rim();
    /// Kilograms a square metre of its material, whatever density the object is given.
    [[nodiscard]] double usual_density() const;
    [[nodiscard]] double square_metres_per_pixel() const;
    [[nodiscard]] Settings automatic_values(const Settings& settings) const;

    SceneObject definition_;
    std::shared_ptr<const Sprite> picture_;
    int material_;
    double weights_;
    int alpha_threshold_;
    double tolerance_;  ///< The setting, when its whole shape was made.
    std::int64_t solid_area_ = 0;
    IslandSizes islands_;
    std::shared_ptr<const Shape> whole_;
    std::shared_ptr<const CrackMap> crack_map_;
    std::shared_ptr<const RunMask> rim_;  ///< The pixels that its frame touches, if it has had one.
};

}  // namespace shatterbox
