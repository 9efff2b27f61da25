#include <set>

#include "formats/sprite_file.hpp"
#include "support/masks.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"
#include "support/studio.hpp"

namespace shatterbox {
namespace {

using Render = Studio;

std::size_t colours_in(const Image& image, const PixelBox& box) {
    std::set<std::uint32_t> colours;
    for (const Run& run : filled_box(box)) {
        for (const Rgba pixel : image.row(run.y).subspan(run.x0, run.length())) {
            colours.insert(std::bit_cast<std::uint32_t>(pixel));
        }
    }
    return colours.size();
}

TEST_F(Render, NothingJumpsOnAStrike) {
    // A new vertex on an old edge moves it by 1/256 pixel, which can flip one of a pixel's 4
    // samples.
    constexpr int kFlippedSamples = 40;
    const std::vector sprites{load_sprite("builtin:vase"),
                              load_sprite("builtin:ice"),
                              load_sprite("builtin:logo"),
                              load_sprite("builtin:knight"),
                              square_sprite(48),
                              sprite_of(painted(kMaskSize, random_mask(4))),
                              sprite_of(painted(kMaskSize, random_mask(3)))};
    Random random(1);
    for (int round = 0; round < 21; ++round) {
        SCOPED_TRACE(round);
        const auto& sprite = sprites[round % sprites.size()];
        SceneObject object = object_of(sprite, height_to_fit(*sprite, Vec2(random.between(2, 4))));
        object.angle = round < 7 ? 0 : random.between(-kPi, kPi);
        object.flip = round % 2 == 1;
        Simulation simulation(scene_of({object}), {{Setting::Gravity, 0}, {Setting::Cracks, 7}});
        const Stage& stage = simulation.stage();
        for (int generation = 0; generation < 3; ++generation) {
            const Image before = draw(stage);
            const Piece& largest = *std::ranges::max_element(
                stage.pieces(), {}, [](const Piece& p) { return p.shape->moments.area; });
            ASSERT_TRUE(simulation.apply(ShatterAction{point_on(largest)}));
            const Image after = draw(stage);
            EXPECT_LE(count_differences(before, after),
                      round < 7 && generation == 0 ? 0 : kFlippedSamples);
            EXPECT_EQ(count_differences(before, after, 130), 0);
            run_ticks(simulation, 4);
            EXPECT_GT(count_differences(after, draw(stage)), 2 * kFlippedSamples);
        }
    }
}

TEST_F(Render, ShowsTheImageTheRightWayRound) {
    SceneObject object = object_of(square_sprite(128));
    const Image upright = draw(Simulation(scene_of({object}), {}).stage());
    object.flip = true;
    const Image flipped = draw(Simulation(scene_of({object}), {}).stage());
    EXPECT_LT(difference(upright.row(70)[70], object.sprite->image().row(1)[1]), 4);
    EXPECT_LT(difference(flipped.row(70)[70], object.sprite->image().row(1)[126]), 4);
}

TEST_F(Render, KeepsPixelArtCrispAndPhotographsSmooth) {
    Image checks({8, 8});
    for (int i = 0; i < 64; ++i) {
        checks.pixels()[i] = (i + i / 8) % 2 == 0 ? Rgba{255, 0, 0, 255} : Rgba{0, 0, 255, 255};
    }
    constexpr PixelBox kInside{{100, 100}, {300, 300}};
    EXPECT_EQ(
        colours_in(draw(Simulation(scene_of({object_of(sprite_of(checks))}), {}).stage()), kInside),
        2U);
    EXPECT_GT(
        colours_in(draw(Simulation(scene_of({object_of(square_sprite(24))}), {}).stage()), kInside),
        10U * 24 * 24);
}

}  // namespace
}  // namespace shatterbox
