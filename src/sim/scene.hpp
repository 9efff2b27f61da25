#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/settings.hpp"
#include "sim/sprite.hpp"

namespace shatterbox {

constexpr int kTicksPerSecond = 60;
constexpr double kSecondsPerTick = 1.0 / kTicksPerSecond;
constexpr int kMaxStrikeDepth = 16;

/// Metres: the box that an image fits by default.
constexpr Vec2 kDefaultFit{10, 4};

/// An object as it enters the world, in metres, radians and seconds.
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
    std::optional<int> material;

    [[nodiscard]] double metres_per_pixel() const { return height / sprite->size().y; }

    /// Metres a pixel along the image's axes. Its y points down and the world's up.
    [[nodiscard]] Vec2 scale() const { return Vec2(flip ? -1 : 1, -1) * metres_per_pixel(); }

    /// From image pixels to the world.
    [[nodiscard]] Affine placement() const {
        return Affine::placing(Vec2(sprite->size()) / 2.0, scale(), angle, centre);
    }
};

struct ShatterAction {
    Vec2 point{};
    int depth = 1;
    Settings settings{};
};

struct SetAction {
    Settings settings;
    bool by_player = false;  ///< A moved slider, which outranks the flags.
};

struct PlaceAction {
    SceneObject object;
};

/// Every change to the world is one of these.
using Action = std::variant<ShatterAction, SetAction, PlaceAction>;

struct TimedAction {
    int tick = 0;
    Action action;
};

struct Scene {
    Vec2 arena{16, 9};
    Settings settings;
    std::vector<SceneObject> objects;
    std::vector<TimedAction> actions;  ///< By tick.
    int ticks = 600;
};

/// The height at which the sprite just fits a box of `size` metres.
double height_to_fit(const Sprite& sprite, Vec2 size = kDefaultFit);

/// The stem of the sprite's file, numbered if one of `others` has that name.
std::string default_name(const Sprite& sprite, const std::vector<SceneObject>& others);

}  // namespace shatterbox
