#include <gtest/gtest.h>

#include <algorithm>

#include "fracture/random.hpp"
#include "record/palette.hpp"

namespace shatterbox {
namespace {

TEST(ClipPalette, FindsTheNearestColourAmongFewOrMany) {
    Random random(5);
    const auto any_colour = [&](int range) {
        const auto level = [&] { return static_cast<std::uint8_t>(random.below(range)); };
        return Rgba{level(), level(), level(), 255};
    };
    for (const auto& [count, range] : {std::pair(1, 256), {16, 256}, {255, 40}, {3000, 256}}) {
        std::vector<Rgba> colours(count);
        std::ranges::generate(colours, [&, most = range] { return any_colour(most); });
        Palette palette(colours);
        for (int trial = 0; trial < 500; ++trial) {
            const Rgba wanted = any_colour(trial % 2 == 0 ? 256 : range);
            const auto apart = [wanted](Rgba colour) {
                const glm::ivec3 off(colour.r - wanted.r, colour.g - wanted.g, colour.b - wanted.b);
                return 2 * off.x * off.x + 4 * off.y * off.y + off.z * off.z;
            };
            ASSERT_EQ(apart(palette.colours()[palette.nearest(wanted)]),
                      apart(std::ranges::min(colours, {}, apart)));
        }
    }
}

}  // namespace
}  // namespace shatterbox
