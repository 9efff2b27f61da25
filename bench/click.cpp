#include <fmt/core.h>

#include <fstream>
#include <opencv2/imgproc.hpp>
#include <stdexcept>

#include "formats/sprite_file.hpp"
#include "fracture/crack_mask.hpp"
#include "image/codec.hpp"
#include "measure.hpp"
#include "platform/output.hpp"
#include "play/layout.hpp"
#include "process.hpp"
#include "sim/simulation.hpp"
#include "support/per_pixel.hpp"
#include "support/ragged.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kSeeds = 15;
constexpr int kFewSeeds = 5;
constexpr const char* kOpenCv = "OpenCV: label, trace, simplify";
constexpr CrackStyle kStyle{.count = 12, .bend = 15 * kRadiansPerDegree, .segment = 20};

Settings click_settings(int seed) {
    return {{Setting::Cracks, kStyle.count},
            {Setting::Bend, kStyle.bend / kRadiansPerDegree},
            {Setting::Segment, kStyle.segment},
            {Setting::Seed, seed}};
}

/// From the strike to shards with convex parts, draw meshes and bodies.
double click_ms(const std::shared_ptr<const Sprite>& sprite, int seed, const Settings& own = {}) {
    Simulation simulation(scene_of_sprites({sprite}), click_settings(seed));
    const ShatterAction click{point_on(simulation.stage().pieces()[0]), 1, own};
    return time_ms([&] { simulation.apply(click); });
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

std::vector<std::vector<cv::Point>> shatter_with_opencv(const cv::Mat& solid, int seed) {
    Random random(seed);
    const Pixel size(solid.cols, solid.rows);
    cv::Mat mask = solid.clone();
    for (const Segment& crack :
         segments_of(radial_cracks({size / 2, {{0, 0}, size}}, kStyle, random))) {
        const Pixel from = pixel_at(crack.from);
        const Pixel to = pixel_at(crack.to);
        cv::line(mask, {from.x, from.y}, {to.x, to.y}, cv::Scalar(0), 1, cv::LINE_4);
    }
    cv::Mat labels;
    cv::Mat stats;
    cv::Mat centroids;
    const int count = cv::connectedComponentsWithStats(mask, labels, stats, centroids);
    std::vector<std::vector<cv::Point>> outlines;
    for (int label = 1; label < count; ++label) {
        const cv::Rect box(
            stats.at<int>(label, cv::CC_STAT_LEFT), stats.at<int>(label, cv::CC_STAT_TOP),
            stats.at<int>(label, cv::CC_STAT_WIDTH), stats.at<int>(label, cv::CC_STAT_HEIGHT));
        std::vector<std::vector<cv::Point>> contours;
        cv::findContours(labels(box) == label, contours, cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE);
        for (const auto& contour : contours) {
            cv::approxPolyDP(contour, outlines.emplace_back(), 2, true);
        }
    }
    return outlines;
}

double opencv_ms(const Sprite& sprite, int seeds = kSeeds) {
    cv::Mat solid(sprite.size().y, sprite.size().x, CV_8U, cv::Scalar(0));
    for (const Run& run :
         sprite.pixels_with_alpha(Settings().whole(Setting::AlphaThreshold), 256)) {
        solid.row(run.y).colRange(run.x0, run.x1) = 255;
    }
    return median_of(seeds,
                     [&](int seed) { return time_ms([&] { shatter_with_opencv(solid, seed); }); });
}

Comparison against_opencv(const std::string& name, const std::shared_ptr<const Sprite>& sprite,
                          int seeds, Target target, double limit) {
    return {"Click, " + name, median_of(seeds, [&](int seed) { return click_ms(sprite, seed); }),
            kOpenCv,          opencv_ms(*sprite, seeds),
            target,           limit};
}

/// As `split --timing` gives it.
double first_click_ms(const std::filesystem::path& picture, int seed) {
    const std::filesystem::path folder = picture.parent_path();
    run_program({SHATTERBOX_PROGRAM, "split", picture.string(), "--out",
                 (folder / "shards").string(), "--force", "--timing", "--cracks", "12", "--bend",
                 "15", "--segment", "20", "--seed", std::to_string(seed)},
                folder / "times");
    std::ifstream times(folder / "times");
    double ms = 0;
    if (!(times.ignore(100, '[') >> ms)) {
        throw std::runtime_error("split gave no time");
    }
    return ms;
}

double memcpy_ms(const Image& image) {
    Image copy(image.size(), {1, 1, 1, 1});
    return median_of(kSeeds, [&](int) {
        return time_ms([&] { std::ranges::copy(image.pixels(), copy.pixels().begin()); });
    });
}

/// A click on a shard that is 100 pixels and 20 cm square, whatever its picture's size.
double small_shard_ms(int side) {
    SceneObject picture = object_of(opaque_sprite({side, side}), side * 0.002);
    Simulation simulation(scene_of({picture}), click_settings(1).over({{Setting::MinArea, 20},
                                                                       {Setting::Tolerance, 2}}));
    const Projective place = simulation.stage().pieces()[0].placement;
    simulation.apply(SliceAction{place({100, -9}), place({100, side + 9})});
    simulation.apply(SliceAction{place({-9, 100}), place({side + 9, 100})});
    return median_of(10 * kSeeds, [&](int seed) {
        const double ms = time_ms([&] {
            simulation.apply(ShatterAction{place({50, 50}), 1, {{Setting::Burst, seed % 3}}});
        });
        simulation.apply(UndoAction{});
        return ms;
    });
}

}  // namespace

Comparisons measure_clicks() {
    const auto ours = [](int side) {
        const auto sprite = opaque_sprite({side, side});
        return median_of(kSeeds, [&](int seed) { return click_ms(sprite, seed); });
    };
    const auto opencv = [](int side) { return opencv_ms(*opaque_sprite({side, side})); };
    const double at_1024 = ours(1024);
    const double at_2048 = ours(2048);
    const double at_4096 = ours(4096);
    const auto square = opaque_sprite({2048, 2048});
    const auto largest = opaque_sprite({4096, 4096});
    Comparisons rows{
        {"Click, 12 cracks, 2048x2048", at_2048, "Per-pixel fill, an image per shard",
         median_of(kSeeds, [&](int seed) { return per_pixel_ms(square->image(), seed); }),
         Target::TimesFasterAtLeast, 10},
        {"The same", at_2048, kOpenCv, opencv(2048), Target::TimesFasterAtLeast, 10},
        {"Click, 12 cracks, 4096x4096", at_4096, kOpenCv, opencv(4096), Target::TimesFasterAtLeast,
         20},
        {"The same", at_4096, "One memcpy of the image", memcpy_ms(largest->image())},
        {"The same", at_4096, "Our click at 1024x1024", at_1024, Target::TimesCostAtMost, 8},
        {"A strike with a `reach` of 0.2 m, 4096x4096",
         median_of(kSeeds,
                   [&](int seed) { return click_ms(largest, seed, {{Setting::Reach, 0.2}}); }),
         "Our whole click", at_4096, Target::TimesCostAtMost, 1},
        {"Click on a small shard of a 4096 image", small_shard_ms(4096),
         "The same shard of a 1024 image", small_shard_ms(1024), Target::TimesCostAtMost, 1.5}};
    for (const std::string name : {"teapot", "bust", "window", "logo"}) {
        rows.push_back(against_opencv("the " + name, load_sprite("builtin:" + name), kSeeds,
                                      Target::TimesCostAtMost, 0.5));
    }
    return rows;
}

Comparisons measure_first_clicks() {
    const ScratchFolder scratch(std::filesystem::temp_directory_path() / "");
    const std::filesystem::path file = scratch.path() / "square.png";
    Comparisons rows;
    for (const auto& [side, limit] : {std::pair(2048, 10.0), {4096, 25.0}}) {
        const auto sprite = opaque_sprite({side, side});
        std::ofstream(file, std::ios::binary) << encode_png(sprite->image());
        rows.push_back({fmt::format("First click in a new process, {0}x{0}", side),
                        median_of(kSeeds, [&](int seed) { return first_click_ms(file, seed); }),
                        kOpenCv, opencv_ms(*sprite), Target::TimesFasterAtLeast, limit});
    }
    return rows;
}

Comparisons measure_ragged_clicks() {
    Comparisons rows;
    for (const RaggedKind& kind : ragged_kinds()) {
        rows.push_back(against_opencv(fmt::format("{} at 2048", kind.name),
                                      sprite_of(kind.draw(2048)), kFewSeeds,
                                      Target::TimesFasterAtLeast, 1));
    }
    return rows;
}

}  // namespace shatterbox
