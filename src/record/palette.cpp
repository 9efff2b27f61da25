#include "record/palette.hpp"

#include <algorithm>
#include <tuple>

namespace shatterbox {
namespace {

constexpr unsigned kCubeSide = 4;  ///< Levels.
constexpr unsigned kCubesAcross = 256 / kCubeSide;

int distance(Rgba a, Rgba b) {
    const auto squared = [](int difference) { return difference * difference; };
    return 2 * squared(a.r - b.r) + 4 * squared(a.g - b.g) + squared(a.b - b.b);
}

std::uint8_t highest_alpha_around(const Image& image, int x, int y) {
    std::uint8_t highest = 0;
    for (int row = std::max(0, y - 1); row < std::min(image.size().y, y + 2); ++row) {
        for (int column = std::max(0, x - 1); column < std::min(image.size().x, x + 2); ++column) {
            highest = std::max(highest, image.row(row)[column].a);
        }
    }
    return highest;
}

}  // namespace

double dither_at(int x, int y) {
    constexpr std::array<int, 16> kBayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return (kBayer[y % 4 * 4 + x % 4] + 0.5) / 16;
}

void harden_alpha(Image& image) {
    const Image soft = image;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            Rgba& pixel = image.row(y)[x];
            if (pixel.a > 0 && pixel.a < 255) {
                const int body = highest_alpha_around(soft, x, y);
                pixel.a = 2 * pixel.a >= body && body > 255 * dither_at(x, y) ? 255 : 0;
            }
            pixel = pixel.a == 0 ? Rgba() : pixel;
        }
    }
}

Palette::Palette(std::vector<Rgba> colours)
    : colours_(std::move(colours)),
      cube_numbers_(std::size_t{kCubesAcross} * kCubesAcross * kCubesAcross) {
    for (Rgba& colour : colours_) {
        colour.a = 255;
    }
    std::ranges::sort(colours_, {},
                      [](Rgba colour) { return std::tuple(colour.g, colour.r, colour.b); });
    colours_.erase(std::ranges::unique(colours_).begin(), colours_.end());
}

// Outward from those of the same green, until green alone is too far off.
int Palette::search(Rgba colour) const {
    const auto start = static_cast<int>(std::ranges::lower_bound(colours_, colour.g, {}, &Rgba::g) -
                                        colours_.begin());
    int best = 0;
    int least = distance(colour, colours_[0]);
    for (const int step : {1, -1}) {
        for (int i = step > 0 ? start : start - 1;
             i >= 0 && i < std::ssize(colours_) &&
             distance({0, colour.g}, {0, colours_[i].g}) < least;
             i += step) {
            if (const int here = distance(colour, colours_[i]); here < least) {
                least = here;
                best = i;
            }
        }
    }
    return best;
}

int Palette::nearest(Rgba colour) {
    std::uint32_t& number =
        cube_numbers_[(colour.r / kCubeSide * kCubesAcross + colour.g / kCubeSide) * kCubesAcross +
                      colour.b / kCubeSide];
    if (number == 0) {
        number = static_cast<std::uint32_t>(cubes_.size());
        cubes_.emplace_back();
    }
    std::uint32_t& known =
        cubes_[number][(colour.r % kCubeSide * kCubeSide + colour.g % kCubeSide) * kCubeSide +
                       colour.b % kCubeSide];
    if (known == 0) {
        known = search(colour) + 1;
    }
    return static_cast<int>(known) - 1;
}

void Palette::apply(Image& image, double dither) {
    for (int y = 0; y < image.size().y; ++y) {
        std::array<int, 4> shifts{};
        for (int x = 0; x < std::ssize(shifts); ++x) {
            shifts[x] = static_cast<int>(std::lround(dither * (2 * dither_at(x, y) - 1)));
        }
        for (int x = 0; x < image.size().x; ++x) {
            Rgba& pixel = image.row(y)[x];
            if (pixel.a == 0) {
                continue;
            }
            Rgba chosen = colours_[nearest(pixel)];
            if (dither > 0 && distance(chosen, pixel) > 0) {
                const auto moved = [shift = shifts[x % shifts.size()]](int level) {
                    return static_cast<std::uint8_t>(std::clamp(level + shift, 0, 255));
                };
                chosen = colours_[nearest({moved(pixel.r), moved(pixel.g), moved(pixel.b)})];
            }
            pixel = {chosen.r, chosen.g, chosen.b, pixel.a};
        }
    }
}

void Palette::apply_in_runs(Image& image, double slack) {
    const double farthest = distance({}, {1, 1, 1}) * slack * slack;
    for (int y = 0; y < image.size().y; ++y) {
        Rgba left;
        for (Rgba& pixel : image.row(y)) {
            if (pixel.a > 0) {
                const Rgba own = colours_[nearest(pixel)];
                const bool repeats =
                    left.a > 0 && distance(own, pixel) > 0 && distance(left, pixel) < farthest;
                const Rgba chosen = repeats ? left : own;
                pixel = {chosen.r, chosen.g, chosen.b, pixel.a};
            }
            left = pixel;
        }
    }
}

}  // namespace shatterbox
