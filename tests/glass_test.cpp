#include <fmt/core.h>

#include "support/clips.hpp"
#include "support/footage.hpp"

namespace shatterbox {
namespace {

class ClearGlass : public Footage {
public:
    static constexpr Pixel kFrame{400, 300};
    /// The sheet is whole in the first frame, and in shards by kBrokenSeconds.
    static constexpr const char* kSheet =
        "builtin:sheet:400x300 --size 400x300 --fit contain --zoom 0.9 --shards 25 --tumble 1 "
        "--burst 0.5 --gravity 0 --without dust --without flash";
    static constexpr double kBrokenSeconds = 0.3;
};

TEST_F(ClearGlass, ShiftsWhatIsBehindItWholeAndInShards) {
    // Nothing that glass adds of its own is red, so only a shift brings red between the lines.
    Image grid(kFrame, kOpaqueBlack);
    for (int y = 0; y < kFrame.y; ++y) {
        for (int x = 0; x < kFrame.x; ++x) {
            grid.row(y)[x].r = x % 20 < 2 || y % 20 < 2 ? 255 : 0;
        }
    }
    files.write("grid.png", grid);
    const auto is_red = [](Rgba pixel) { return pixel.r > pixel.g + 90; };
    const auto count_strays = [&](const Image& shown) {
        return cloud_of(kFrame,
                        [&](Pixel at) {
                            return is_red(shown.row(at.y)[at.x]) && !is_red(grid.row(at.y)[at.x])
                                       ? 1
                                       : 0;
                        })
            .total;
    };
    const double on_lines = count_in(grid, is_red);
    const std::string command = fmt::format("{} --background grid.png", kSheet);
    for (const double seconds : {0.0, kBrokenSeconds}) {
        const Image shown = still(command, seconds);
        EXPECT_GT(count_strays(shown), 0.1 * on_lines) << seconds;
        EXPECT_NEAR(count_in(shown, is_red) / on_lines, 1, 0.4) << seconds;
        // With no glint nothing blooms, and the glare is then drawn only for the shape of glass.
        EXPECT_GT(count_strays(still(command + " --without glint", seconds)), 0.1 * on_lines);
        EXPECT_EQ(count_strays(still(command + " --without refraction", seconds)), 0) << seconds;
    }
}

TEST_F(ClearGlass, AddsNoColourCast) {
    for (const char* grey : {"#202020", "#808080", "#f0f0f0"}) {
        for (const double seconds : {0.0, kBrokenSeconds}) {
            const Image middle = still(fmt::format("{} --background {}", kSheet, grey), seconds)
                                     .part(kFrame / 4, kFrame / 2);
            const int coloured = count_in(middle, [](Rgba pixel) {
                const auto [least, most] = std::minmax({pixel.r, pixel.g, pixel.b});
                return most > least + 10;
            });
            // The edges of shards are green, and a lamp's reflection has the lamp's colour.
            EXPECT_LT(coloured, (seconds > 0 ? 0.3 : 0.02) * kFrame.x * kFrame.y / 4) << grey;
        }
    }
}

TEST_F(ClearGlass, IsMostlyClearOnNothingButShowsItsEdges) {
    const auto is_clear = [](Rgba pixel) { return pixel.a < 90; };
    const auto is_plain = [](Rgba pixel) { return pixel.a > 110; };
    const Image whole = still(kSheet, 0);
    const Image middle = whole.part(kFrame / 4, kFrame / 2);
    EXPECT_GT(count_in(middle, is_clear), 0.95 * kFrame.x * kFrame.y / 4);
    const PixelBox outline = box_of_opaque(whole);
    EXPECT_NEAR(outline.size().x, 0.9 * kFrame.x, 6);
    EXPECT_NEAR(outline.size().y, 0.9 * kFrame.y, 6);
    EXPECT_GT(count_in(whole, is_plain), kFrame.x);

    const Image broken = still(kSheet, kBrokenSeconds).part(kFrame / 4, kFrame / 2);
    EXPECT_GT(count_in(broken, is_clear), 0.5 * kFrame.x * kFrame.y / 4);
    EXPECT_GT(count_in(broken, is_plain), 500);
}

}  // namespace
}  // namespace shatterbox
