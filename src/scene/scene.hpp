#pragma once

#include <algorithm>
#include <vector>

#include "geometry/work_budget.hpp"
#include "scene/action.hpp"
#include "scene/shot.hpp"

namespace shatterbox {

struct Level;

constexpr int kTicksPerSecond = 60;
constexpr double kSecondsPerTick = 1.0 / kTicksPerSecond;
constexpr int kMaxTicks = 100'000'000;

struct Scene {
    Vec2 arena{16, 9};
    Settings settings;
    Shot shot;
    std::vector<SceneObject> objects;
    std::vector<SceneJoint> joints;
    std::vector<TimedAction> actions;  ///< By tick.
    int ticks = 600;
    bool has_walls = true;   ///< And a floor.
    bool is_replay = false;  ///< It was saved from play.
    bool in_studio = false;  ///< The window opens it there.
    /// Its arena is a clip's frame, and its objects are layers in that, from the back to the front.
    bool is_layered = false;
    std::vector<std::string> warnings;   ///< Why its pictures or its replay may differ.
    std::string hint;                    ///< One line that tells the player what to do.
    std::shared_ptr<const Level> level;  ///< Null for a scene with no goal.
    /// In place of `level`, while that is being made. The window opens it in the editor.
    std::shared_ptr<const Level> draft;
    WorkLimits work_limits;  ///< Only a shared level has any. They are not saved.

    /// Pictures and levels are equal only if they are the very same ones.
    bool operator==(const Scene&) const = default;

    /// Lays it over the scene's own settings and shot.
    void use(const Preset& preset) {
        const Option<double> zoom = shot.zoom;
        const Option<Vec2> offset = shot.offset;
        Preset layered = preset.over({settings, std::move(shot)});
        if (is_layered) {  // Its layers keep their places in the frame.
            layered.shot.fit.reset();
            layered.shot.zoom = zoom;
            layered.shot.offset = offset;
        }
        settings = layered.settings;
        shot = std::move(layered.shot);
    }

    /// Adds the picture's warnings to its own.
    void warn_of(const Sprite& sprite) {
        for (const std::string& warning : sprite.extraction().warnings) {
            if (std::ranges::count(warnings, warning) == 0) {
                warnings.push_back(warning);
            }
        }
    }

    [[nodiscard]] bool has_object(const std::string& name) const {
        return std::ranges::find(objects, name, &SceneObject::name) != objects.end();
    }

    [[nodiscard]] std::string name_for(const Sprite& sprite) const {
        return default_name(sprite, [this](const std::string& name) { return has_object(name); });
    }
};

}  // namespace shatterbox
