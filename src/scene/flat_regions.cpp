#include "scene/flat_regions.hpp"

#include <bit>
#include <unordered_set>

#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

/// A map with more colours than this may be noisy. Its colours may then vary by a few levels within
/// a patch, and a patch needs some pixels to count.
constexpr std::size_t kMostCleanColours = 256;
constexpr int kNoiseLevels = 6;
constexpr std::int64_t kLeastNoisyArea = 48;

bool is_noisy(const Image& image) {
    std::unordered_set<std::uint32_t> colours;
    return std::ranges::any_of(image.pixels(), [&](Rgba pixel) {
        colours.insert(std::bit_cast<std::uint32_t>(pixel));
        return colours.size() > kMostCleanColours;
    });
}

struct Patches {
    LabelMap runs;               ///< Each is labelled with the index of its patch's first run.
    std::vector<bool> is_broad;  ///< By run: it and the row above are alike for two pixels.
};

/// Patches that meet only at a corner stay apart, as the squares of a chessboard must.
Patches patches_of(const Image& image, int slack) {
    const auto alike = [slack](Rgba a, Rgba b) {
        return (a.a == 0 && b.a == 0) ||
               std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                         std::abs(a.a - b.a)}) <= slack;
    };
    LabelMap runs;
    for (int y = 0; y < image.size().y; ++y) {
        const auto row = image.row(y);
        for (int x = 0; x < image.size().x; ++x) {
            if (x == 0 || !alike(row[x], row[x - 1])) {
                runs.push_back({y, x, x});
            }
            ++runs.back().x1;
        }
    }
    DisjointSets sets(runs.size());
    std::vector<bool> is_broad(runs.size());
    for_each_touching_pair(runs, [&](int i, int j) {
        int shared = 0;
        for (int x = std::max(runs[i].x0, runs[j].x0);
             x < std::min(runs[i].x1, runs[j].x1) && shared < 2; ++x) {
            shared += alike(image.row(runs[i].y)[x], image.row(runs[j].y)[x]) ? 1 : 0;
        }
        if (shared > 0) {
            sets.join(i, j);
        }
        is_broad[j] = is_broad[j] || shared == 2;
    });
    for (int i = 0; i < std::ssize(runs); ++i) {
        runs[i].label = sets.root(i);
    }
    return {std::move(runs), std::move(is_broad)};
}

}  // namespace

CrackMap flat_regions(const Image& image) {
    const bool noisy = is_noisy(image);
    Patches patches = patches_of(image, noisy ? kNoiseLevels : 0);
    std::vector<std::int64_t> areas(patches.runs.size());
    for (std::size_t i = 0; i < patches.runs.size(); ++i) {
        const int patch = patches.runs[i].label;
        areas[patch] += patches.runs[i].length();
        patches.is_broad[patch] = patches.is_broad[patch] || patches.is_broad[i];
    }
    LabelMap flat = patches.runs;
    std::erase_if(flat, [&](const Run& run) {
        return !patches.is_broad[run.label] || (noisy && areas[run.label] < kLeastNoisyArea);
    });
    // A tiny map has a pixel for each shard.
    const bool is_all_fine = 2 * area_of(flat) < std::ssize(image.pixels());
    return {image.size(), is_all_fine ? std::move(patches.runs) : std::move(flat)};
}

}  // namespace shatterbox
