#include "record/colour_tally.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "record/palette.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMostExactColours = 256;
constexpr int kFlatRun = 12;  ///< Pixels.
constexpr std::size_t kMostFlatColours = 50'000;
constexpr int kRefinements = 3;

struct Sample {
    Vec3 colour{};
    double weight = 0;
};

struct Cluster {
    std::span<Sample> samples;
    Vec3 mean{};
    Vec3 error{};  ///< Weighted squares, along each axis.

    explicit Cluster(std::span<Sample> its_samples) : samples(its_samples) {
        double weight = 0;
        for (const Sample& sample : samples) {
            mean += sample.colour * sample.weight;
            weight += sample.weight;
        }
        mean /= weight;
        for (const Sample& sample : samples) {
            error += (sample.colour - mean) * (sample.colour - mean) * sample.weight;
        }
    }

    [[nodiscard]] double total_error() const { return error.x + error.y + error.z; }
};

Rgba colour_of(Vec3 levels) {
    return {channel_level(levels.x / 255), channel_level(levels.y / 255),
            channel_level(levels.z / 255), 255};
}

/// The cluster that stands worst for its samples is cut across its longest axis, again and again.
std::vector<Rgba> cluster_means(std::span<Sample> samples, std::size_t count) {
    std::vector<Cluster> clusters{Cluster(samples)};
    while (clusters.size() < count) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::total_error);
        const int axis =
            std::ranges::max({0, 1, 2}, {}, [&](int each) { return worst.error[each]; });
        const std::size_t above = std::ranges::partition(worst.samples, [&](const Sample& sample) {
                                      return sample.colour[axis] < worst.mean[axis];
                                  }).size();
        if (above == 0 || above == worst.samples.size()) {
            break;
        }
        const Cluster upper(worst.samples.last(above));
        worst = Cluster(worst.samples.first(worst.samples.size() - above));
        clusters.push_back(upper);
    }
    std::vector<Rgba> means(clusters.size());
    std::ranges::transform(clusters, means.begin(), colour_of, &Cluster::mean);
    return means;
}

/// Moves each colour but the `exact` to the mean of the samples that are nearest it.
void refine(std::vector<Rgba>& colours, const std::vector<Rgba>& exact,
            const std::vector<Sample>& samples) {
    Palette palette(colours);
    colours.assign(palette.colours().begin(), palette.colours().end());
    std::vector<Sample> sums(colours.size());
    for (const Sample& sample : samples) {
        Sample& sum = sums[palette.nearest(colour_of(sample.colour))];
        sum = {sum.colour + sample.colour * sample.weight, sum.weight + sample.weight};
    }
    for (std::size_t i = 0; i < colours.size(); ++i) {
        if (sums[i].weight > 0 && std::ranges::count(exact, colours[i]) == 0) {
            colours[i] = colour_of(sums[i].colour / sums[i].weight);
        }
    }
}

}  // namespace

void ColourTally::add_run(Rgba colour, int length) {
    colour.a = 255;
    const auto key = std::bit_cast<std::uint32_t>(colour);
    Cell& cell = cells_[(colour.r / 4 * 64 + colour.g / 4) * 64 + colour.b / 4];
    cell.sum += Vec3(colour.r, colour.g, colour.b) * static_cast<double>(length);
    cell.count += length;
    if (first_colours_.size() <= kMostExactColours) {
        first_colours_.insert(key);
    }
    if (length >= kFlatRun &&
        (flat_areas_.size() < kMostFlatColours || flat_areas_.contains(key))) {
        flat_areas_[key] += length;
    }
}

void ColourTally::add(const Image& frame) {
    cells_.resize(std::size_t{64} * 64 * 64);
    const std::span<const Rgba> pixels = frame.pixels();
    for (auto start = pixels.begin(); start != pixels.end();) {
        const auto end =
            std::find_if(start, pixels.end(), [&](Rgba pixel) { return pixel != *start; });
        if (start->a > 0) {
            add_run(*start, static_cast<int>(end - start));
        }
        start = end;
    }
}

std::vector<Rgba> ColourTally::choose(std::size_t most) const {
    std::vector<Rgba> exact = kept_;
    if (first_colours_.size() <= most) {
        exact.clear();
        for (const std::uint32_t key : first_colours_) {
            exact.push_back(std::bit_cast<Rgba>(key));
        }
        exact.resize(std::max<std::size_t>(1, exact.size()));
        return exact;
    }
    std::vector<std::pair<std::int64_t, std::uint32_t>> flats;
    flats.reserve(flat_areas_.size());
    for (const auto& [key, area] : flat_areas_) {
        flats.emplace_back(-area, key);
    }
    std::ranges::sort(flats);
    for (const auto& flat : std::span(flats).first(std::min(flats.size(), most / 5))) {
        exact.push_back(std::bit_cast<Rgba>(flat.second));
    }
    std::vector<Sample> samples;
    for (const Cell& cell : cells_) {
        if (cell.count > 0) {
            // The root, or a backdrop would take the colours that the shards need.
            samples.push_back({cell.sum / cell.count, std::sqrt(cell.count)});
        }
    }
    std::vector<Rgba> colours = cluster_means(samples, most - exact.size());
    colours.insert(colours.end(), exact.begin(), exact.end());
    for (int round = 0; round < kRefinements; ++round) {
        refine(colours, exact, samples);
    }
    return colours;
}

}  // namespace shatterbox
