#include "scene/sprite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "image/colour_name.hpp"
#include "image/cutout.hpp"
#include "platform/error.hpp"

namespace shatterbox {
namespace {

constexpr int kAlwaysPixelArtSide = 16;
constexpr int kMaxPixelArtSide = 512;
constexpr std::size_t kMaxPixelArtColours = 128;
/// Room for a shadow or a pane of glass. Anti-aliased edges have many more.
constexpr std::size_t kMaxPixelArtAlphas = 5;

constexpr int kAlwaysCoarseSide = 96;
constexpr double kFlatnessOfALogo = 0.85;

/// The share of the visible pixels that are like the one to their left.
double flatness_of(const Image& image) {
    std::size_t pairs = 0;
    std::size_t equal_pairs = 0;
    for (int y = 0; y < image.size().y; ++y) {
        const auto row = image.row(y);
        for (std::size_t x = 1; x < row.size(); ++x) {
            if (row[x].a > 0) {
                ++pairs;
                equal_pairs += row[x] == row[x - 1] ? 1 : 0;
            }
        }
    }
    return pairs > 0 ? static_cast<double>(equal_pairs) / static_cast<double>(pairs) : 1;
}

bool looks_like_pixel_art(const Image& image) {
    constexpr std::size_t kFewColours = 16;  // Few enough to be art even if it is all dithered.
    const int side = std::max(image.size().x, image.size().y);
    if (side <= kAlwaysPixelArtSide || side > kMaxPixelArtSide) {
        return side <= kAlwaysPixelArtSide;
    }
    std::unordered_set<std::uint32_t> colours;
    std::unordered_set<int> alphas;
    for (const Rgba pixel : image.pixels()) {
        colours.insert(pixel.a == 0 ? 0 : std::bit_cast<std::uint32_t>(pixel));
        alphas.insert(pixel.a);
        if (colours.size() > kMaxPixelArtColours || alphas.size() > kMaxPixelArtAlphas) {
            return false;
        }
    }
    // Pixel art is mostly flat patches. A grey or paletted photo has few colours too, but no
    // patches.
    return colours.size() <= kFewColours || flatness_of(image) >= 0.25;
}

}  // namespace

Sprite::Sprite(std::string source, Image image, Extraction extraction)
    : source_(std::move(source)),
      extraction_(std::move(extraction)),
      image_(std::move(image)),
      pixel_art_(!is_clear() && (!plays() || extraction_.video->is_animation) &&
                 looks_like_pixel_art(image_)),
      shows_its_pixels_(pixel_art_ && (std::max(size().x, size().y) <= kAlwaysCoarseSide ||
                                       flatness_of(image_) < kFlatnessOfALogo)) {
    // A rise in alpha starts a run for each threshold that it passes.
    for (int y = 0; y < size().y; ++y) {
        int before = 0;
        for (const Rgba pixel : image_.row(y)) {
            if (pixel.a > before) {
                max_alpha_ = std::max<int>(max_alpha_, pixel.a);
                ++runs_by_alpha_[before + 1];
                --runs_by_alpha_[pixel.a + 1];
            }
            before = pixel.a;
        }
    }
    std::partial_sum(runs_by_alpha_.begin(), runs_by_alpha_.end(), runs_by_alpha_.begin());
    if (max_alpha_ == 0) {
        throw Error(source_ + ": the image has no visible pixel: it is wholly transparent");
    }
}

// FNV-1a over whole pixels. Saved scenes hold it, so it must never change.
std::uint64_t Sprite::checksum() const {
    std::uint64_t sum = 0xcbf29ce484222325U ^ static_cast<std::uint64_t>(size().x);
    for (const Rgba pixel : image_.pixels()) {
        sum = (sum ^ (pixel.r | pixel.g << 8U | pixel.b << 16U | std::uint32_t{pixel.a} << 24U)) *
              0x100000001b3U;
    }
    return sum;
}

int Sprite::usable_alpha_threshold(int wanted) const {
    return wanted <= max_alpha_ ? wanted : (max_alpha_ + 1) / 2;
}

std::shared_ptr<const Sprite> Sprite::without_background(bool holes, WorkMeter meter) const {
    if (plays()) {
        return nullptr;
    }
    const std::scoped_lock lock(mutex_);
    if (!without_background_.contains(holes)) {
        std::optional<Image> cut = cut_out(image_, holes, std::nullopt, meter);
        if (const std::optional<Rgba> key = extraction_.options.colour_key; key && !cut) {
            // The key took the background and left its fringe, which is found beside that colour.
            Image unkeyed = image_;
            std::ranges::replace(unkeyed.pixels(), Rgba(), *key);
            cut = cut_out(unkeyed, true, key, meter);
        }
        without_background_[holes] =
            cut ? std::make_shared<const Sprite>(source_, *std::move(cut), extraction_) : nullptr;
    }
    return without_background_[holes];
}

RunMask Sprite::pixels_with_alpha(int low, int high) const {
    constexpr std::size_t kMostMasks = 6;
    const std::scoped_lock lock(mutex_);
    if (const auto known = masks_.find({low, high}); known != masks_.end()) {
        return known->second;
    }
    if (masks_.size() == kMostMasks) {
        masks_.clear();
    }

    const auto in_range = [=](Rgba pixel) { return pixel.a >= low && pixel.a < high; };
    RunMask mask;
    for (int y = 0; y < size().y; ++y) {
        const auto row = image_.row(y);
        for (auto start = std::ranges::find_if(row, in_range); start != row.end();) {
            const auto end = std::find_if_not(start, row.end(), in_range);
            mask.push_back(
                {y, static_cast<int>(start - row.begin()), static_cast<int>(end - row.begin())});
            start = std::find_if(end, row.end(), in_range);
        }
    }
    masks_[{low, high}] = mask;
    return mask;
}

std::shared_ptr<const Sprite> part_of(std::shared_ptr<const Sprite> whole,
                                      const PictureOptions& options) {
    if (!options.crop && !options.colour_key) {
        return whole;
    }
    const PixelBox all{{0, 0}, whole->size()};
    const PixelBox box = options.crop.value_or(all);
    if (!all.contains(box.min) || !all.contains(box.max - 1)) {
        throw Error(fmt::format("{}: the crop {},{},{},{} is not within its {}x{} pixels",
                                whole->source(), box.min.x, box.min.y, box.size().x, box.size().y,
                                all.max.x, all.max.y));
    }
    Image part = whole->image().part(box.min, box.size());
    Extraction extraction = whole->extraction();
    extraction.options.crop = options.crop;
    extraction.options.colour_key = options.colour_key;
    if (std::optional<TextMetrics>& text = extraction.text) {
        text->body = {text->body.min - Vec2(box.min), text->body.max - Vec2(box.min)};
    }
    if (const std::optional<Rgba> key = options.colour_key; key && !clear_colour(part, *key)) {
        extraction.warnings.push_back(fmt::format("{}: no pixel has the colour key's colour, {}",
                                                  whole->source(), name_of(*key)));
    }
    if (!part.shows_anything()) {
        throw Error(fmt::format("{}: no visible pixel is left {}", whole->source(),
                                options.crop ? "in the crop" : "by the colour key"));
    }
    return std::make_shared<const Sprite>(whole->source(), std::move(part), std::move(extraction));
}

}  // namespace shatterbox
