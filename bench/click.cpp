#include <stdexcept>

#include "fracture/crack_mask.hpp"
#include "measure.hpp"
#include "play/layout.hpp"
#include "sim/simulation.hpp"
#include "support/per_pixel.hpp"

namespace shatterbox {
namespace {

constexpr int kSeeds = 15;
constexpr CrackStyle kStyle{.count = 12, .bend = 15 * kRadiansPerDegree, .segment = 20};

std::shared_ptr<const Sprite> opaque_square(int side) {
    return std::make_shared<const Sprite>("square", Image({side, side}, {200, 120, 40, 255}));
}

Settings click_settings(int seed) {
    return {{Setting::Cracks, kStyle.count},
            {Setting::Bend, kStyle.bend / kRadiansPerDegree},
            {Setting::Segment, kStyle.segment},
            {Setting::Seed, seed}};
}

/// From the strike to shards with convex parts, draw meshes and bodies.
double click_ms(const std::shared_ptr<const Sprite>& sprite, int seed) {
    Simulation simulation(scene_of_sprites({sprite}), click_settings(seed));
    return time_ms([&] { simulation.shatter_pixel({0, sprite->size() / 2}, 1); });
}

RunMask cracks_of(Pixel size, int seed) {
    Random random(seed);
    const PixelBox box{{0, 0}, size};
    return crack_mask(radial_cracks({size / 2, box}, kStyle, random), box);
}

/// Copies each region into an image of its own. It traces no outline, which flatters it.
std::vector<Image> shatter_per_pixel(const Image& image, int seed) {
    PixelGrid grid(image.size(), 0);
    for (const Run& run : cracks_of(image.size(), seed)) {
        for (int x = run.x0; x < run.x1; ++x) {
            grid[{x, run.y}] = PixelGrid::kEmpty;
        }
    }
    std::vector<PixelBox> boxes(flood_fill_per_pixel(grid, 4), {image.size(), {0, 0}});
    const auto for_each_labelled = [&](auto visit) {
        for (int y = 0; y < image.size().y; ++y) {
            for (int x = 0; x < image.size().x; ++x) {
                if (const int label = grid[{x, y}]; label != PixelGrid::kEmpty) {
                    visit(Pixel(x, y), label);
                }
            }
        }
    };
    for_each_labelled([&](Pixel pixel, int label) {
        boxes[label] = {glm::min(boxes[label].min, pixel), glm::max(boxes[label].max, pixel + 1)};
    });
    std::vector<Image> shards;
    shards.reserve(boxes.size());
    for (const PixelBox& box : boxes) {
        shards.emplace_back(box.size());
    }
    for_each_labelled([&](Pixel pixel, int label) {
        const Pixel inside = pixel - boxes[label].min;
        shards[label].row(inside.y)[inside.x] = image.row(pixel.y)[pixel.x];
    });
    return shards;
}

double per_pixel_ms(const Image& image, int seed) {
    return time_ms([&] {
        if (shatter_per_pixel(image, seed).size() < 2) {
            throw std::logic_error("the per-pixel method did not split the image");
        }
    });
}

}  // namespace

Comparisons measure_clicks() {
    const auto square = opaque_square(2048);
    return {{"Click, 12 cracks, 2048x2048",
             median_of(kSeeds, [&](int seed) { return click_ms(square, seed); }),
             "Per-pixel fill, an image per shard",
             median_of(kSeeds, [&](int seed) { return per_pixel_ms(square->image(), seed); }),
             Target::TimesFasterAtLeast, 10}};
}

}  // namespace shatterbox
