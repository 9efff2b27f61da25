#include "render/mipmaps.hpp"
#include "render/texels.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"
#include "support/studio.hpp"

namespace shatterbox {
namespace {

using Textures = Studio;

TEST(Texels, AreAveragedPremultipliedDownToOnePixel) {
    Image image({5, 2}, {200, 100, 0, 255});
    image.row(0)[0] = image.row(1)[0] = {0, 0, 255, 0};
    const std::vector<Image> levels = mipmaps_of(texels_of(image, 3));
    ASSERT_EQ(levels.size(), 2U);
    EXPECT_EQ(levels[0].size(), Pixel(3, 1));
    EXPECT_EQ(levels[0].row(0)[0], (Rgba{100, 50, 0, 128}));
    EXPECT_EQ(levels[0].row(0)[2], (Rgba{200, 100, 0, 255}));
    EXPECT_EQ(levels[1].size(), Pixel(1));
    EXPECT_EQ(levels[1].row(0)[0], (Rgba{200, 100, 0, 255}));  // It lies on the middle of three.
}

TEST(Texels, StayInPlaceAtEveryLevelWhateverTheSize) {
    for (const Pixel size : {Pixel(64, 32), Pixel(63, 47), Pixel(45, 1), Pixel(2, 191)}) {
        const auto ramp_at = [](Pixel texel, Pixel of) { return centre_of(texel) / Vec2(of); };
        Image ramps(size);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const Vec2 ramp = ramp_at({x, y}, size);
                ramps.row(y)[x] = {channel_level(ramp.x), channel_level(ramp.y), 0, 255};
            }
        }
        for (const Image& level : mipmaps_of(ramps)) {
            const Rgba last = level.pixels().back();
            const Vec2 expected = 255.0 * ramp_at(level.size() - 1, level.size());
            EXPECT_NEAR(last.r, expected.x, 3) << size.x << " wide, at " << level.size().x;
            EXPECT_NEAR(last.g, expected.y, 3) << size.y << " high, at " << level.size().y;
            EXPECT_EQ(last.a, 255);
        }
    }
}

TEST_F(Textures, APictureBeyondTheGpusLimitStillShows) {
    const Simulation simulation(scene_of({object_of(square_sprite(1001))}), {});
    Renderer small({}, {.max_side = 256});
    const Image shown = small
                            .draw(frame_of(simulation.stage()), {}, view_of(simulation.stage()),
                                  {Look().without_effects()})
                            .read();
    EXPECT_EQ(count_differences(shown, draw(simulation.stage()), 3), 0);
}

TEST_F(Textures, ALargePictureShowsAtOnceAndThenSharpens) {
    // Stripes five pixels wide are lost in the coarse texture.
    Image image({5000, 4100}, {255, 0, 0, 255});
    for (int y = 0; y < image.size().y; y += 5) {
        std::ranges::fill(image.row(y), Rgba{0, 0, 255, 255});
    }
    const Simulation simulation(scene_of({object_of(sprite_of(std::move(image)))}), {});
    const View close{Vec2(kSize), simulation.stage().arena() / 2.0, 3000};
    Renderer gradual({}, {TexturePolicy::Large::Gradually});
    const auto frame = [&](Renderer& with) {
        return with.draw(frame_of(simulation.stage()), {}, close, {}).read();
    };
    const Image coarse = frame(gradual);
    EXPECT_TRUE(gradual.refining());
    EXPECT_GT(coarse.row(200)[200].r, 100);
    while (gradual.refining()) {
        frame(gradual);
    }
    const Image full = frame(renderer);
    EXPECT_GT(count_differences(coarse, full, 30), 10000);
    EXPECT_EQ(count_differences(frame(gradual), full, 1), 0);
}

}  // namespace
}  // namespace shatterbox
