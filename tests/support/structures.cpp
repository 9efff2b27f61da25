#include "support/structures.hpp"

#include <algorithm>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"

namespace shatterbox {

Settings play_seeded(int seed, const Settings& changes) {
    return changes.over(Settings{{Setting::Seed, seed}}.over(load_preset(kPlayPreset).settings));
}

SceneObject block_on(Vec2 base, Vec2 size, std::string_view material, int pixels_per_metre) {
    const Pixel pixels(glm::round(size * (1.0 * pixels_per_metre)));
    SceneObject block =
        placed(sprite_of(Image(pixels, {176, 160, 144, 255})), base + Vec2(0, size.y / 2), size.y);
    block.material = material_named(material);
    return block;
}

SceneObject pinned_down(SceneObject object) {
    object.pinned = true;
    return object;
}

SceneObject builtin_on(Vec2 base, const std::string& name, double height,
                       std::string_view material) {
    SceneObject object = placed(load_sprite("builtin:" + name), base + Vec2(0, height / 2), height);
    object.material = material_named(material);
    return object;
}

std::vector<SceneObject> loaded_beam(double span, double depth, std::string_view material,
                                     double kilograms, int pixels_per_metre) {
    constexpr double kPost = 0.1;
    constexpr Vec2 kLoad{0.2, 0.2};
    SceneObject load = block_on({8, 1 + depth}, kLoad, "metal");
    load.density = kilograms / (kLoad.x * kLoad.y);
    const double reach = (span + kPost) / 2;
    return {block_on({8, 1}, {span + 2 * kPost, depth}, material, pixels_per_metre),
            pinned_down(block_on({8 - reach, 0}, {kPost, 1}, "metal")),
            pinned_down(block_on({8 + reach, 0}, {kPost, 1}, "metal")), std::move(load)};
}

std::vector<const Piece*> by_size(const Stage& stage, int object) {
    std::vector<const Piece*> pieces;
    for (const std::size_t index : stage.pieces_of(object)) {
        pieces.push_back(&stage.pieces()[index]);
    }
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const Piece* piece) { return piece->shape->moments.area; });
    return pieces;
}

double share_of(const Stage& stage, const Piece& piece) {
    return static_cast<double>(piece.shape->moments.area) /
           static_cast<double>(stage.object_of(piece).whole()->moments.area);
}

bool is_unharmed(const Stage& stage, int object) {
    const std::optional<std::size_t> whole = stage.find_whole(object);
    return whole && !stage.pieces()[*whole].damage;
}

Vec2 centre_of_mass(const Stage& stage, int object) {
    Vec2 sum(0);
    double total = 0;
    for (const Piece* piece : by_size(stage, object)) {
        sum += piece->motion.position * share_of(stage, *piece);
        total += share_of(stage, *piece);
    }
    return sum / total;
}

std::vector<Demolition> demolitions() {
    return {{"factory-chimney", {{13.8, 2.3}}},
            {"viaduct", {{9.45, 2.2}}},
            {"castle-siege", {{22.5, 1.7}, {21.65, 2.2}, {9, 0.9}, {6.8, 1.3}}},
            {"apple-tree", {{11.14, 1.46}}}};
}

Scene scene_of(const Demolition& demolition, int seed) {
    constexpr int kTicksApart = 25;
    Scene scene = load_scene(std::string(kBuiltinPrefix) + std::string(demolition.scene));
    scene.settings.set(Setting::Seed, seed);
    for (const Vec2 bite : demolition.bites) {
        scene.actions.push_back({kTicksApart * static_cast<int>(scene.actions.size() + 1),
                                 ShatterAction{.point = bite, .object = scene.objects[0].name}});
    }
    return scene;
}

}  // namespace shatterbox
