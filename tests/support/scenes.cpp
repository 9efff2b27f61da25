#include "support/scenes.hpp"

#include <utility>

#include "support/masks.hpp"

namespace shatterbox {

Image painted(Pixel size, const RunMask& mask) {
    Image image(size);
    for (const Run& run : mask) {
        for (int x = run.x0; x < run.x1; ++x) {
            image.row(run.y)[x] = {static_cast<std::uint8_t>(100 + 155 * x / size.x),
                                   static_cast<std::uint8_t>(255 * run.y / size.y), 200, 255};
        }
    }
    return image;
}

std::shared_ptr<const Sprite> sprite_of(Image image) {
    return std::make_shared<const Sprite>("test.png", std::move(image));
}

std::shared_ptr<const Sprite> square_sprite(int side) {
    return sprite_of(painted({side, side}, filled_box({{0, 0}, {side, side}})));
}

Image ring_image(int side) {
    return painted({side, side}, mask_where({side, side}, [&](Vec2 p) {
                       const double radius = glm::distance(p, Vec2(side / 2.0)) / side;
                       return radius > 0.25 && radius < 0.5;
                   }));
}

SceneObject object_of(std::shared_ptr<const Sprite> sprite, double height) {
    SceneObject object;
    object.sprite = std::move(sprite);
    object.centre = Scene().arena / 2.0;
    object.height = height;
    return object;
}

SceneObject placed(std::shared_ptr<const Sprite> sprite, Vec2 centre, double height) {
    SceneObject object = object_of(std::move(sprite), height);
    object.centre = centre;
    return object;
}

SceneObject shelf_at(double height) {
    SceneObject shelf =
        placed(std::make_shared<const Sprite>("shelf.png", Image({1700, 10}, {90, 90, 90, 255})),
               {8, height}, 0.1);
    shelf.pinned = true;
    shelf.material = material_named("metal");
    return shelf;
}

Scene scene_of(std::vector<SceneObject> objects, const Settings& settings) {
    Scene scene;
    scene.settings = settings;
    for (SceneObject& object : objects) {
        object.name = scene.name_for(*object.sprite);
        scene.objects.push_back(std::move(object));
    }
    return scene;
}

Vec2 point_on(const Piece& piece) {
    return piece.placement(
        centre_of(nearest_pixel(piece.shape->solid, piece.shape->moments.centroid)));
}

void run_ticks(Simulation& simulation, int ticks) {
    for (int i = 0; i < ticks; ++i) {
        simulation.step();
    }
}

std::int64_t area_of_pieces(const Stage& stage) {
    std::int64_t area = 0;
    for (const Piece& piece : stage.pieces()) {
        area += area_of(piece.shape->solid);
    }
    return area;
}

}  // namespace shatterbox
