#include "scene/flat_regions.hpp"

#include <bit>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "geometry/buckets.hpp"
#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

/// A map with more colours than this may be noisy. Its colours may then vary by a few levels within
/// a patch, and a patch needs some pixels to count.
constexpr std::size_t kMostCleanColours = 256;
constexpr int kNoiseLevels = 6;
constexpr std::int64_t kLeastNoisyArea = 48;

constexpr double kWorkPerMapPixel = 8;
constexpr double kWorkPerMapRun = 100;
constexpr double kBytesPerMapRun = 60;

bool is_noisy(const Image& image) {
    std::unordered_set<std::uint32_t> colours;
    std::optional<Rgba> before;
    return std::ranges::any_of(image.pixels(), [&](Rgba pixel) {
        if (std::exchange(before, pixel) != pixel) {
            colours.insert(std::bit_cast<std::uint32_t>(pixel));
        }
        return colours.size() > kMostCleanColours;
    });
}

struct Patches {
    LabelMap runs;               ///< Each is labelled with the index of its patch's first run.
    std::vector<bool> is_broad;  ///< By run: it and the row above are alike for two pixels.
};

/// Patches that meet only at a corner stay apart, as the squares of a chessboard must.
Patches patches_of(const Image& image, int slack, WorkMeter meter) {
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
                meter.spend(kWorkPerMapRun, kBytesPerMapRun);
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

/// They differ by more than noise does.
Rgba plain_colour(int number) {
    constexpr int kLevels = 6;
    constexpr int kStep = 48;
    const auto level = [](int digit) { return static_cast<std::uint8_t>(digit % kLevels * kStep); };
    return {level(number), level(number / kLevels), level(number / (kLevels * kLevels)), 255};
}

/// By label, the lowest number from `first` that no neighbour has.
std::vector<int> numbers_apart(const LabelMap& regions, int first) {
    const std::size_t count = std::ranges::max(regions, {}, &Run::label).label + 1;
    const Buckets<int> earlier(count, [&](auto add) {
        for_each_touching_pair(regions, [&](int i, int j) {
            if (const auto [low, high] = std::minmax(regions[i].label, regions[j].label);
                low != high) {
                add(high, low);
            }
        });
    });
    std::vector<int> numbers(count, first);
    for (int label = 0; label < std::ssize(numbers); ++label) {
        while (std::ranges::any_of(earlier[label],
                                   [&](int other) { return numbers[other] == numbers[label]; })) {
            ++numbers[label];
        }
    }
    return numbers;
}

/// Gives it too many colours to count as clean, and moves no border.
void make_noisy(Image& image) {
    constexpr int kLevels = kNoiseLevels + 1;
    int number = 0;
    for (Rgba& pixel : image.pixels() | std::views::take(kMostCleanColours + 1)) {
        pixel.r = static_cast<std::uint8_t>(pixel.r + number % kLevels);
        pixel.g = static_cast<std::uint8_t>(pixel.g + number / kLevels % kLevels);
        pixel.b = static_cast<std::uint8_t>(pixel.b + number / (kLevels * kLevels));
        ++number;
    }
}

}  // namespace

CrackMap flat_regions(const Image& image, WorkMeter meter) {
    meter.spend_each(image.pixels().size(), kWorkPerMapPixel);
    const bool noisy = is_noisy(image);
    Patches patches = patches_of(image, noisy ? kNoiseLevels : 0, meter);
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

Image with_plain_colours(const Image& image) {
    const LabelMap regions = flat_regions(image).regions;
    Image plain(image.size());
    // What lies in no region becomes a chessboard of two colours, which has no flat patch.
    for (int y = 0; y < plain.size().y; ++y) {
        for (int x = 0; x < plain.size().x; ++x) {
            plain.row(y)[x] = plain_colour((x + y) % 2);
        }
    }
    const std::vector<int> numbers = numbers_apart(regions, 2);
    for (const Run& run : regions) {
        std::ranges::fill(plain.row(run.y).subspan(run.x0, run.length()),
                          plain_colour(numbers[run.label]));
    }
    // A map may count as all fine only because noise makes its small patches too small.
    if (area_of(flat_regions(plain).regions) != area_of(regions)) {
        make_noisy(plain);
    }
    return plain;
}

}  // namespace shatterbox
