#include "render/mipmaps.hpp"

#include <bit>
#include <glm/vec4.hpp>

#include "render/gl.hpp"

namespace shatterbox {
namespace {

constexpr std::uint32_t kWholeShare = 256;

/// The middle of a texel lies between these two texels of the level above.
struct Between {
    int first = 0;
    int second = 0;
    std::uint32_t share = 0;  ///< The second one's weight, out of kWholeShare.
};

/// An odd side is stretched over its half, so that the picture stays in place at every level.
std::vector<Between> middles_along(int side, int half) {
    std::vector<Between> middles;
    middles.reserve(half);
    for (int i = 0; i < half; ++i) {
        const double middle = (i + 0.5) * side / half - 0.5;
        const auto first = static_cast<int>(middle);
        middles.push_back(
            {first, std::min(first + 1, side - 1),
             static_cast<std::uint32_t>(std::lround((middle - first) * kWholeShare))});
    }
    return middles;
}

/// The same as `halved` gives, several times as fast. A video needs it for every frame.
Image halved_evenly(const Image& texels) {
    constexpr std::uint32_t kEveryOther = 0x00ff00ff;  // Two channels are summed at once.
    Image half(texels.size() / 2);
    for (int y = 0; y < half.size().y; ++y) {
        const Rgba* upper = texels.row(2 * y).data();
        const Rgba* lower = texels.row(2 * y + 1).data();
        for (Rgba& texel : half.row(y)) {
            const auto mean = [&](unsigned shift) {
                const auto two = [shift](Rgba each) {
                    return std::bit_cast<std::uint32_t>(each) >> shift & kEveryOther;
                };
                return ((two(upper[0]) + two(upper[1]) + two(lower[0]) + two(lower[1]) +
                         0x00020002) >>
                            2U &
                        kEveryOther)
                       << shift;
            };
            texel = std::bit_cast<Rgba>(mean(0) | mean(8));
            upper += 2;
            lower += 2;
        }
    }
    return half;
}

Image halved(const Image& texels) {
    if (texels.size() % 2 == Pixel(0)) {
        return halved_evenly(texels);
    }
    constexpr std::uint32_t kWeight = kWholeShare * kWholeShare;
    using Levels = glm::vec<4, std::uint8_t>;
    const auto levels = [](Rgba texel) { return glm::uvec4(std::bit_cast<Levels>(texel)); };
    Image half(glm::max(texels.size() / 2, 1));
    const std::vector<Between> columns = middles_along(texels.size().x, half.size().x);
    const std::vector<Between> rows = middles_along(texels.size().y, half.size().y);
    for (int y = 0; y < half.size().y; ++y) {
        const std::span<const Rgba> upper = texels.row(rows[y].first);
        const std::span<const Rgba> lower = texels.row(rows[y].second);
        const std::uint32_t down = rows[y].share;
        std::ranges::transform(columns, half.row(y).begin(), [&](const Between& column) {
            const auto along = [&](std::span<const Rgba> row) {
                return levels(row[column.first]) * (kWholeShare - column.share) +
                       levels(row[column.second]) * column.share;
            };
            const glm::uvec4 sum = along(upper) * (kWholeShare - down) + along(lower) * down;
            return std::bit_cast<Rgba>(Levels((sum + kWeight / 2) / kWeight));
        });
    }
    return half;
}

}  // namespace

std::vector<Image> mipmaps_of(Image texels) {
    std::vector<Image> levels;
    levels.push_back(std::move(texels));
    while (levels.back().size() != Pixel(1)) {
        levels.push_back(halved(levels.back()));
    }
    return levels;
}

bool define_level(std::size_t level, Pixel size, const Rgba* texels) {
    glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), GL_RGBA8, size.x, size.y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    return glGetError() != GL_OUT_OF_MEMORY;
}

bool define_mipmaps(const Image& texels) {
    const Image* level = &texels;
    Image half;
    for (std::size_t number = 0; define_level(number, level->size(), level->pixels().data());
         ++number) {
        if (level->size() == Pixel(1)) {
            return true;
        }
        half = halved(*level);
        level = &half;
    }
    return false;
}

}  // namespace shatterbox
