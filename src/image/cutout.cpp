#include "image/cutout.hpp"
#include <algorithm>
#include <glm/vec3.hpp>
#include <vector>

namespace shatterbox {
namespace {

/// Levels by which the background may vary. JPEG's ringing grows with the contrast beside it, so
/// the tolerance is a share of the picture's, and a pale logo is not taken for background.
constexpr int kLeastTolerance = 3;
constexpr int kMostTolerance = 32;
constexpr int kContrastPerLevel = 6;
/// Pixels: how far in from a soft edge its pure colour is looked for.
constexpr int kEdgeReach = 2;

constexpr double kWorkPerPixelRead = 3;
constexpr double kWorkPerPixelCut = 12;
constexpr double kWorkPerSeed = 40;
constexpr double kWorkPerEdgePixel = 200;

glm::dvec3 colour_of(Rgba pixel) {
    return {pixel.r, pixel.g, pixel.b};
}

std::vector<Pixel> border_of(Pixel size) {
    std::vector<Pixel> border;
    for (int x = 0; x < size.x; ++x) {
        border.insert(border.end(), {{x, 0}, {x, size.y - 1}});
    }
    for (int y = 0; y < size.y; ++y) {
        border.insert(border.end(), {{0, y}, {size.x - 1, y}});
    }
    return border;
}

Rgba median_of(const Image& image, const std::vector<Pixel>& pixels) {
    Rgba median;
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a}) {
        std::vector<std::uint8_t> levels(pixels.size());
        std::ranges::transform(pixels, levels.begin(),
                               [&](Pixel at) { return image.row(at.y)[at.x].*channel; });
        std::ranges::sort(levels);
        median.*channel = levels[levels.size() / 2];
    }
    return median;
}

/// Flood fills from `open`, a row's stretch at a time. A cleared pixel is no longer background.
template <class IsBackground>
void clear_from(std::vector<Pixel> open, Image& image, IsBackground is_background,
                WorkMeter meter) {
    while (!open.empty()) {
        const Pixel seed = open.back();
        open.pop_back();
        const std::span<Rgba> row = image.row(seed.y);
        if (!is_background(row[seed.x])) {
            continue;
        }
        int first = seed.x;
        while (first > 0 && is_background(row[first - 1])) {
            --first;
        }
        int end = first;
        while (end < image.size().x && is_background(row[end])) {
            row[end++] = {};
        }
        for (const int y : {std::max(seed.y - 1, 0), std::min(seed.y + 1, image.size().y - 1)}) {
            const std::span<Rgba> next = image.row(y);
            for (int x = first; x < end; ++x) {
                if (is_background(next[x]) && (x == first || !is_background(next[x - 1]))) {
                    meter.spend(kWorkPerSeed);
                    open.emplace_back(x, y);
                }
            }
        }
    }
}

template <class Visit>
void for_each_near(Pixel centre, int reach, Pixel size, Visit visit) {
    for (int y = std::max(centre.y - reach, 0); y <= std::min(centre.y + reach, size.y - 1); ++y) {
        for (int x = std::max(centre.x - reach, 0); x <= std::min(centre.x + reach, size.x - 1);
             ++x) {
            visit(Pixel(x, y));
        }
    }
}

/// If the pixel is a blend of the background and a stronger colour near it: that colour, with the
/// alpha of the blend.
Rgba unblended(const Image& image, Pixel at, Rgba background) {
    const Rgba pixel = image.row(at.y)[at.x];
    Rgba pure = pixel;
    for_each_near(at, kEdgeReach, image.size(), [&](Pixel near) {
        const Rgba other = image.row(near.y)[near.x];
        pure = other.a == 255 && difference(other, background) > difference(pure, background)
                   ? other
                   : pure;
    });
    const glm::dvec3 full = colour_of(pure) - colour_of(background);
    const glm::dvec3 part = colour_of(pixel) - colour_of(background);
    const double share = glm::dot(part, full) / std::max(1.0, glm::dot(full, full));
    if (pure == pixel || share <= 0 || share >= 1 ||
        glm::distance(part, full * share) > kMostTolerance) {
        return pixel;
    }
    return {pure.r, pure.g, pure.b, static_cast<std::uint8_t>(std::ceil(pixel.a * share))};
}

void soften_edges(const Image& original, Image& cut, Rgba background, WorkMeter meter) {
    const auto was_cleared = [&](Pixel at) {
        return cut.row(at.y)[at.x].a == 0 && original.row(at.y)[at.x].a != 0;
    };
    for (int y = 0; y < cut.size().y; ++y) {
        const std::span<Rgba> row = cut.row(y);
        const std::span<Rgba> above = cut.row(std::max(y - 1, 0));
        const std::span<Rgba> below = cut.row(std::min(y + 1, cut.size().y - 1));
        for (int x = 0; x < cut.size().x; ++x) {
            const Pixel left(std::max(x - 1, 0), y);
            const Pixel right(std::min(x + 1, cut.size().x - 1), y);
            if (row[x].a == 0 ||
                std::min({above[x].a, below[x].a, row[left.x].a, row[right.x].a}) != 0) {
                continue;
            }
            meter.spend(kWorkPerEdgePixel);
            bool on_edge = false;
            for_each_near({x, y}, 1, cut.size(),
                          [&](Pixel near) { on_edge = on_edge || was_cleared(near); });
            row[x] = on_edge ? unblended(original, {x, y}, background) : row[x];
        }
    }
}

}  // namespace

std::optional<Image> cut_out(const Image& image, bool holes, std::optional<Rgba> key,
                             WorkMeter meter) {
    meter.spend_each(image.pixels().size(), kWorkPerPixelRead);
    const std::vector<Pixel> border = border_of(image.size());
    const Rgba background = key.value_or(median_of(image, border));
    int contrast = 0;
    for (const Rgba pixel : image.pixels()) {
        contrast = std::max(contrast, pixel.a == 0 ? 0 : difference(pixel, background));
    }
    const int tolerance = std::clamp(contrast / kContrastPerLevel, kLeastTolerance, kMostTolerance);
    const auto is_background = [=](Rgba pixel) {
        return difference(pixel, background) <= tolerance;
    };
    const auto flat = std::ranges::count_if(
        border, [&](Pixel at) { return is_background(image.row(at.y)[at.x]); });
    if (background.a < 255 - kMostTolerance || contrast <= tolerance ||
        2 * flat <= std::ssize(border)) {
        return std::nullopt;
    }
    meter.spend_each(image.pixels().size(), kWorkPerPixelCut, sizeof(Rgba));
    Image cut = image;
    if (holes) {
        std::ranges::replace_if(cut.pixels(), is_background, Rgba());
    } else {
        clear_from(border, cut, is_background, meter);
    }
    soften_edges(image, cut, background, meter);
    return cut;
}

bool clear_colour(Image& image, Rgba colour) {
    const auto has_it = [=](Rgba pixel) { return Rgba{pixel.r, pixel.g, pixel.b, 255} == colour; };
    const bool found = std::ranges::any_of(image.pixels(), has_it);
    std::ranges::replace_if(image.pixels(), has_it, Rgba());
    return found;
}

}  // namespace shatterbox
