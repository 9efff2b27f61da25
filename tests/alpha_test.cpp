#include <fmt/core.h>

#include "fracture/random.hpp"
#include "support/footage.hpp"

namespace shatterbox {
namespace {

using ClipAlpha = Footage;

Image laid_over(Image image, Rgba under) {
    for (Rgba& pixel : image.pixels()) {
        const auto blend = [&](int top, int bottom) {
            return to_level(top * pixel.a + bottom * (255 - pixel.a), 255 * 255);
        };
        pixel = {blend(pixel.r, under.r), blend(pixel.g, under.g), blend(pixel.b, under.b), 255};
    }
    return image;
}

TEST_F(ClipAlpha, AnUnbrokenPictureIsExactWhateverTheLightAndTheLens) {
    constexpr Pixel kPicture{120, 91};
    Random random(1);
    const auto any_level = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    for (const bool is_opaque : {true, false}) {
        Image picture(kPicture);
        for (Rgba& pixel : picture.pixels()) {
            pixel = {any_level(), any_level(), any_level(),
                     is_opaque ? kOpaqueWhite.a : any_level()};
        }
        files.write("noise.png", picture);
        for (const char* flags : {"--material glass", "--material stone --preset builtin:sting",
                                  "--material ceramic --light 120,-40 --glow #ff8000 --focus 1 "
                                  "--blur 360 --crack-width 5 --thickness 0.3 --tumble 1"}) {
            SCOPED_TRACE(fmt::format("{}, opaque: {}", flags, is_opaque));
            const Image shown = still(
                fmt::format("noise.png --fit native --zoom 1 --size 160x131 --hold 0.5 {}", flags),
                0.3);
            Image expected(shown.size());
            for (int y = 0; y < kPicture.y; ++y) {
                std::ranges::copy(picture.row(y), expected.row(20 + y).begin() + 20);
            }
            EXPECT_TRUE(
                std::ranges::equal(shown.pixels(), expected.pixels(), {}, &Rgba::a, &Rgba::a));
            // Eight bits of premultiplied colour cannot hold more of a faint pixel than shows.
            EXPECT_EQ(count_differences(laid_over(shown, kOpaqueBlack),
                                        laid_over(expected, kOpaqueBlack), is_opaque ? 0 : 1),
                      0);
        }
    }
}

TEST_F(ClipAlpha, ATransparentClipLaidOverAColourIsTheClipOnThatColour) {
    for (const char* subject :
         {"builtin:vase --material ceramic", "builtin:logo --material stone",
          "builtin:sheet:300x200", "builtin:ice --material glass --blur 180 --focus 0.6"}) {
        const std::string command = fmt::format(
            "{} --shards 80 --tumble 1 --burst-spin 300 --push 0,0,3 --crack-time 0.1 "
            "--crack-hold 0.15 --fps 5 --seconds 0.8 --size 200x150 --without refraction",
            subject);
        const std::vector<Image> clear = film(command);
        for (const auto& [name, colour] :
             {std::pair("#ffffff", kOpaqueWhite), {"#204080", Rgba{32, 64, 128, 255}}}) {
            const std::vector<Image> on_colour = film(command + " --background " + name);
            for (std::size_t i = 0; i < clear.size(); ++i) {
                EXPECT_LT(count_differences(laid_over(clear[i], colour), on_colour[i], 12), 60)
                    << subject << " on " << name << ", frame " << i;
            }
        }
    }
}

// Glow adds light, and alpha can only cover. The two agree on black, where nothing is covered.
TEST_F(ClipAlpha, AGlowKeepsItsLight) {
    const std::string command = "builtin:logo --material stone --glow #ff6000 --crack-hold 1";
    EXPECT_EQ(count_differences(laid_over(still(command, 0.3), kOpaqueBlack),
                                still(command + " --background #000000", 0.3), 4),
              0);
}

}  // namespace
}  // namespace shatterbox
