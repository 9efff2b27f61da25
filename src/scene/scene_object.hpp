#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <vector>
#include "scene/settings.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// Metres: the box that an image fits by default.
constexpr Vec2 kDefaultFit{10, 4};
/// A placeholder has this height, which nobody would type, where its picture would have the
/// default.
constexpr double kAwaitedHeight = kDefaultFit.y - 1e-9;

constexpr Range kCoordinate{-2000, 2000};

/// What flies far may be pinned further out than a file can say.
inline Vec2 within_limits(Vec2 point) {
    return glm::clamp(point, kCoordinate.min, kCoordinate.max);
}

/// What a clip does with an object. Only one that breaks is simulated there.
enum class LayerRole : std::uint8_t { Breaks, Whole, Revealed };
constexpr auto kRoleNames = std::to_array<std::string_view>({"breaks", "whole", "revealed"});

/// An object as it enters the world, in metres, degrees and seconds. These are the file's units, so
/// that saving rounds nothing.
struct SceneObject {
    std::string name;
    std::shared_ptr<const Sprite> sprite;
    Vec2 centre{};
    double height = kDefaultFit.y;
    double angle = 0;
    bool flip = false;
    Vec2 velocity{};
    double spin = 0;
    bool pinned = false;
    bool anchored = false;  ///< Pinned in a frame, which holds the shards that touch it.
    std::optional<int> material;
    std::optional<bool> cutout;
    /// The borders between its flat colours are the first strike's cracks. It may be null.
    std::shared_ptr<const Sprite> crack_map;
    LayerRole role = LayerRole::Breaks;
    std::string label;              ///< Words that the window shows under it.
    std::optional<double> density;  ///< Kilograms a square metre, in place of the material's.
    bool thrown = false;            ///< No part of the arrangement: a reset does not bring it back.
    int key = 0;  ///< Ties it to an object of a document, through renamings; 0 is none.

    bool operator==(const SceneObject&) const = default;

    /// The sprite, without its flat background if this object or else the settings ask for that.
    [[nodiscard]] std::shared_ptr<const Sprite> picture(const Settings& settings,
                                                        WorkMeter meter = {}) const;

    /// Its own, or else that of the settings. A clear sheet is glass unless one of those is given.
    [[nodiscard]] int material_with(const Settings& settings) const;

    /// True if its file gave no height, which so depends on a picture that is missing.
    [[nodiscard]] bool awaits_height() const {
        return sprite->is_placeholder() && height == kAwaitedHeight;
    }
    [[nodiscard]] double metres_per_pixel() const { return height / sprite->size().y; }
    [[nodiscard]] Vec2 size() const { return Vec2(sprite->size()) * metres_per_pixel(); }

    /// Metres a pixel along the image's axes. Its y points down and the world's up.
    [[nodiscard]] Vec2 scale() const { return Vec2(flip ? -1 : 1, -1) * metres_per_pixel(); }

    /// From image pixels to the world.
    [[nodiscard]] Affine placement() const {
        return Affine::placing(Vec2(sprite->size()) / 2.0, scale(), angle * kRadiansPerDegree,
                               centre);
    }
};

/// The height at which the sprite just fits a box of `size` metres.
double height_to_fit(const Sprite& sprite, Vec2 size = kDefaultFit);

std::string stem_of(const std::string& source, bool is_text);
std::string stem_of(const Sprite& sprite);
/// The first has no number.
std::string numbered_name(const std::string& stem, int number);

/// The stem of the sprite's file, numbered if that name is taken.
std::string default_name(const Sprite& sprite,
                         const std::function<bool(const std::string&)>& taken);

}  // namespace shatterbox
