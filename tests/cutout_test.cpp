#include "image/cutout.hpp"
#include <nlohmann/json.hpp>
#include "support/picture_writers.hpp"
#include "support/pictures.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kWhite{255, 255, 255, 255};
constexpr Rgba kBlue{20, 60, 200, 255};
constexpr int kSide = 80;

double coverage(Pixel at) {
    const double radius = glm::distance(centre_of(at), Vec2(kSide / 2.0));
    return std::clamp(std::min(30.5 - radius, radius - 9.5), 0.0, 1.0);
}

/// An anti-aliased ring, whose hole has the background's colour.
Image logo(Rgba ink, Rgba paper, int noise = 0) {
    Image image({kSide, kSide});
    Random random(1);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const auto mix = [&](int over, int under) {
                return channel_level(
                    (std::lerp(under, over, coverage({x, y})) + random.between(-noise, noise)) /
                    255);
            };
            image.row(y)[x] = {mix(ink.r, paper.r), mix(ink.g, paper.g), mix(ink.b, paper.b), 255};
        }
    }
    return image;
}

TEST(Cutout, ClearsAHoleOnlyIfAsked) {
    Image image = ring_image(64);
    std::ranges::replace(image.pixels(), Rgba(), kWhite);
    EXPECT_EQ(cut_out(image).value_or(Image({64, 64})).row(32)[32], kWhite);
    EXPECT_EQ(cut_out(image, true).value_or(image).row(32)[32].a, 0);
}

TEST(Cutout, ClearsAroundTheLogoWithNoHaloAndKeepsWhatIsInside) {
    const Image cut = cut_out(logo(kBlue, kWhite)).value_or(Image({kSide, kSide}));
    EXPECT_EQ(cut.row(40)[40], kWhite);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const Rgba pixel = cut.row(y)[x];
            if (glm::distance(Vec2(x, y), Vec2(40)) > 15) {
                ASSERT_NEAR(pixel.a, 255 * coverage({x, y}), pixel.a == 0 ? 36 : 2)
                    << x << ',' << y;
                ASSERT_TRUE(pixel.a == 0 ||
                            difference(pixel, {kBlue.r, kBlue.g, kBlue.b, pixel.a}) <= 2);
            }
        }
    }
}

TEST(Cutout, CleansTheFringeThatAColourKeyLeaves) {
    constexpr Rgba kMagenta{255, 0, 255, 255};
    const auto keyed = part_of(std::make_shared<const Sprite>("logo.png", logo(kBlue, kMagenta)),
                               {.colour_key = kMagenta});
    const auto is_fringe = [](Rgba pixel) { return pixel.a > 0 && pixel.r > kBlue.r + 2; };
    EXPECT_GT(std::ranges::count_if(keyed->image().pixels(), is_fringe), 100);
    const auto cut = keyed->without_background();
    ASSERT_TRUE(cut);
    EXPECT_EQ(std::ranges::count_if(cut->image().pixels(), is_fringe), 0);
    EXPECT_EQ(cut->image().row(40)[40].a, 0);
    EXPECT_EQ(cut->image().row(40)[60], kBlue);
}

TEST(Cutout, DoesNotBringBackAKeyThatWasNotTheBackground) {
    const auto whole = std::make_shared<const Sprite>("dot.png", drawn({"WWW", "WRW", "WWW"}));
    EXPECT_FALSE(part_of(whole, {.colour_key = Rgba{255, 0, 0, 255}})->without_background());
}

TEST(Cutout, TakesANoisyOrColouredBackgroundAndSparesAPaleLogo) {
    for (const Image& image : {logo(kBlue, kWhite, 12), logo(kWhite, {0, 200, 0, 255}),
                               logo({240, 240, 240, 255}, kWhite)}) {
        const Image cut = cut_out(image).value_or(image);
        EXPECT_NEAR(static_cast<double>(std::ranges::count(cut.pixels(), 0, &Rgba::a)),
                    kSide * kSide - kPi * 30.3 * 30.3, 60);
        EXPECT_EQ(cut.row(40)[60], image.row(40)[60]);
    }
}

TEST(Cutout, LeavesAPictureThatHasNoFlatBackground) {
    EXPECT_FALSE(cut_out(ring_image(64)));
    EXPECT_FALSE(cut_out(square_sprite(64)->image()));
    EXPECT_FALSE(cut_out(Image({5, 1}, kWhite)));
}

TEST(Cutout, AnEditKeepsTheAccountsAndCanBeUndone) {
    Simulation simulation(scene_of({object_of(sprite_of(logo(kBlue, kWhite)))}), {});
    simulation.apply(ShatterAction{{8, 4.5}});
    simulation.apply(EditAction{.object = "test", .cutout = true});
    EXPECT_NEAR(static_cast<double>(simulation.stage().initial_area()), kPi * 30.3 * 30.3, 60);
    EXPECT_EQ(area_of_pieces(simulation.stage()), simulation.stage().initial_area());
    EXPECT_EQ(simulation.stage().gone_area(), 0);
    simulation.apply(UndoAction{});
    EXPECT_EQ(simulation.stage().initial_area(), kSide * kSide);
}

using CutoutFlag = ProgramTest;

TEST_F(CutoutFlag, WorksInEveryCommand) {
    files.write("logo.png", logo(kBlue, kWhite));
    const int area = nlohmann::json::parse(
        succeed({"run", "logo.png", "--cutout", "--ticks", "0"}).out)["area"]["initial"];
    EXPECT_NEAR(area, kPi * 30.3 * 30.3, 60);

    succeed({"split", "logo.png", "--cutout", "--out", "shards"});
    const nlohmann::json index = files.read_json("shards/shards.json");
    int in_shards = index["dust"]["area"];
    for (const nlohmann::json& shard : index["shards"]) {
        in_shards += shard["area"].get<int>();
    }
    EXPECT_EQ(in_shards, area);

    succeed({"record", "logo.png", "--cutout", "--out", "clip", "--background", "transparent",
             "--size", "100x100", "--seconds", "0.03"});
    const Image frame = files.read_image("clip/frame_00001.png");
    EXPECT_EQ(frame.row(25)[25].a, 0);
    EXPECT_EQ(frame.row(50)[70], kBlue);
    EXPECT_THAT(succeed({"split", "ring.png", "--cutout", "--out", "ring"}).err,
                testing::HasSubstr("no flat background"));
}

}  // namespace
}  // namespace shatterbox
