#include "play/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {
namespace {

/// The share of the arena that a row or grid of pictures may fill.
constexpr Vec2 kGridShare{0.9, 0.85};
/// Narrow enough to be centred in the window beside the panel.
constexpr Vec2 kSinglePictureArena{11.5, 9};
constexpr double kCellFill = 0.9;
constexpr int kSearchSteps = 40;

SceneObject hanging(std::shared_ptr<const Sprite> sprite, Vec2 centre, Vec2 fit) {
    SceneObject object;
    object.height = height_to_fit(*sprite, fit);
    object.sprite = std::move(sprite);
    object.centre = centre;
    object.pinned = true;
    return object;
}

std::optional<Vec2> nearest_free_centre(Vec2 size, Vec2 wanted, Vec2 arena,
                                        const std::vector<Bounds>& occupied) {
    const Vec2 low = size / 2.0;
    const Vec2 high = arena - low;
    if (high.x < low.x || high.y < low.y) {
        return std::nullopt;
    }
    std::vector<Vec2> candidates{glm::clamp(wanted, low, high)};
    for (int row = 0; row <= kSearchSteps; ++row) {
        for (int column = 0; column <= kSearchSteps; ++column) {
            candidates.push_back(low + (high - low) * Vec2(column, row) / double{kSearchSteps});
        }
    }
    std::ranges::stable_sort(candidates, {},
                             [&](Vec2 centre) { return length_squared(centre - wanted); });
    for (const Vec2 centre : candidates) {
        const Bounds box{centre - low, centre + low};
        if (std::ranges::none_of(occupied,
                                 [&](const Bounds& other) { return box.overlaps(other); })) {
            return centre;
        }
    }
    return std::nullopt;
}

}  // namespace

Scene for_play(Scene scene) {
    scene.settings = load_preset(kPlayPreset).settings.over(scene.settings);
    return scene;
}

Scene scene_of_sprites(const std::vector<std::shared_ptr<const Sprite>>& sprites) {
    Scene scene;
    const int count = static_cast<int>(sprites.size());
    if (count == 1) {
        scene.arena = kSinglePictureArena;
    }
    const int columns = count <= 3 ? count : static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    const Vec2 cell = scene.arena * kGridShare / Vec2(columns, rows);
    const Vec2 fit = count == 1 ? kDefaultFit : glm::min(kDefaultFit, cell * kCellFill);
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const int in_row = std::min(columns, count - row * columns);
        const Vec2 offset(i % columns - (in_row - 1) / 2.0, (rows - 1) / 2.0 - row);
        SceneObject object = hanging(sprites[i], scene.arena / 2.0 + offset * cell, fit);
        object.name = scene.name_for(*object.sprite);
        scene.warn_of(*object.sprite);
        scene.objects.push_back(std::move(object));
    }
    return scene;
}

SceneObject hang_in_free_space(std::shared_ptr<const Sprite> sprite, Vec2 wanted,
                               const Stage& stage) {
    std::vector<Bounds> occupied;
    for (const Piece& piece : stage.pieces()) {
        occupied.push_back(piece.world_bounds());
    }
    const Vec2 largest = glm::min(kDefaultFit, stage.arena());
    SceneObject object = hanging(std::move(sprite), wanted, largest);
    for (const double share : {1.0, 0.8, 0.65, 0.5, 0.35}) {
        object.height = height_to_fit(*object.sprite, largest * share);
        const Vec2 size = object.size();
        if (const std::optional<Vec2> centre =
                nearest_free_centre(size, wanted, stage.arena(), occupied)) {
            object.centre = *centre;
            break;
        }
    }
    return object;
}

Scene open_files(const std::vector<std::string>& files, const PictureOptions& options,
                 const std::function<Scene(const std::string&)>& load) {
    if (files.empty()) {
        return load_scene("builtin:showcase");
    }
    std::optional<Scene> scene;
    std::vector<std::shared_ptr<const Sprite>> sprites;
    for (const std::string& file : files) {
        if (!is_scene(file)) {
            sprites.push_back(load_sprite(file, options));
        } else if (scene) {
            throw UsageError(fmt::format("{}: only one scene can be open at a time", file));
        } else {
            scene = load ? load(file) : load_scene(file);
        }
    }
    if (!scene) {
        return scene_of_sprites(sprites);
    }
    for (const auto& sprite : sprites) {
        SceneObject object =
            hang_in_free_space(sprite, scene->arena / 2.0, Simulation(*scene, {}).stage());
        object.name = scene->name_for(*sprite);
        scene->warn_of(*sprite);
        scene->objects.push_back(std::move(object));
    }
    return *std::move(scene);
}

}  // namespace shatterbox
