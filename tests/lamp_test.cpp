#include <fmt/core.h>

#include "support/clips.hpp"
#include "support/footage.hpp"

namespace shatterbox {
namespace {

class ShotLamp : public Footage {
public:
    static constexpr const char* kBurst =
        " --tumble 1 --gravity 0 --fit contain --zoom 0.6 --without dust --without flash";

    ShotLamp() {
        write_square("black.png", kOpaqueBlack);
        write_square("grey.png", {170, 170, 170, 255});
    }
};

double light_in(const Image& image) {
    return cloud_of(image.size(), [&](Pixel at) { return brightness_of(image.row(at.y)[at.x]); })
        .total;
}

TEST_F(ShotLamp, LightsTheSidesThatFaceIt) {
    // The faces are black and the broken sides white. The camera sees those that face its way.
    for (const int yaw : {-45, 45}) {
        const auto light_from = [&](int azimuth) {
            return light_in(still(
                fmt::format("black.png --material ceramic --shards 30 --thickness 0.4 --burst 2 "
                            "--camera 0:{}:0:1 --light {},10 --without glint --without shadows{}",
                            yaw, azimuth, kBurst),
                0.2));
        };
        EXPECT_GT(light_from(3 * yaw / 2), 1.15 * light_from(-3 * yaw / 2)) << yaw;
    }
}

TEST_F(ShotLamp, LightsClearGlassOnItsOwnSideOfTheFrame) {
    for (const double seconds : {0.0, 0.3}) {
        const auto middle_of_light = [&](int azimuth) {
            const Image image =
                still(fmt::format("builtin:sheet:320x180 --shards 150 --tumble 1 --gravity 0 --fit "
                                  "cover --background #000000 --without dust --light {},0",
                                  azimuth),
                      seconds);
            return cloud_of(image.size(),
                            [&](Pixel at) { return brightness_of(image.row(at.y)[at.x]); })
                       .centre.x /
                   image.size().x;
        };
        EXPECT_GT(middle_of_light(70) - middle_of_light(-70), 0.15) << seconds;
    }
}

TEST_F(ShotLamp, ChangesShardsAndNotTheUnbrokenPicture) {
    const auto lit_from = [&](const char* lamp, double seconds) {
        return still(
            fmt::format("grey.png --shards 40 --burst-spin 300 --light {}{}", lamp, kBurst),
            seconds);
    };
    EXPECT_TRUE(lit_from("-60,20", 0) == lit_from("60,20", 0));
    EXPECT_GT(count_differences(lit_from("-60,20", 0.3), lit_from("60,20", 0.3), 25), 2000);
}

TEST_F(ShotLamp, ShardsShadowEachOther) {
    const std::string command = fmt::format(
        "grey.png --shards 60 --burst 1 --push 0,0,4 --light -45,30 --without glint{}", kBurst);
    const Image shaded = still(command, 0.3);
    const Image bare = still(command + " --without shadows", 0.3);
    const auto count_darker = [](const Image& first, const Image& second) {
        return cloud_of(first.size(),
                        [&](Pixel at) {
                            const double level = brightness_of(first.row(at.y)[at.x]);
                            return level < brightness_of(second.row(at.y)[at.x]) - 20 ? 1 : 0;
                        })
            .total;
    };
    const double share = count_darker(shaded, bare) / count_visible(bare);
    EXPECT_GT(share, 0.02);
    EXPECT_LT(share, 0.75);
    EXPECT_EQ(count_darker(bare, shaded), 0);
}

TEST_F(ShotLamp, AShadowOnTheSideOfALetterHasASoftEdge) {
    // The camera sees the left sides, and each letter shades the next from a lamp on that side.
    const auto lit = [&](const char* flags) {
        return still(fmt::format("text:EN --material stone --extrude 1 --camera 0:-35:0:1 --light "
                                 "-60,35 --size 480x360 --background #000000 --fit contain{}",
                                 flags),
                     0);
    };
    const Image shaded = lit("");
    const Image bare = lit(" --without shadows");
    const int deep = count_differences(shaded, bare, 80);
    EXPECT_GT(deep, 300);
    EXPECT_GT(count_differences(shaded, bare, 10) - deep, 2 * deep / 5);
}

TEST_F(ShotLamp, HighlightsBloomBeyondTheirShards) {
    const std::string command = fmt::format(
        "black.png --material ceramic --shards 200 --burst 3 --burst-spin 500 --size 400x300 "
        "--fps 10 --seconds 0.6{}",
        kBurst);
    const std::vector<Image> glossy = film(command);
    const std::vector<Image> dull = film(command + " --without glint");
    double halo = 0;
    for (std::size_t i = 1; i < glossy.size(); ++i) {
        halo += cloud_of(glossy[i].size() - 4, [&](Pixel at) {
                    const bool is_lit = brightness_of(glossy[i].row(at.y + 2)[at.x + 2]) > 3;
                    return is_lit && dull[i].row(at.y + 2)[at.x + 2].a == 0 &&
                                   !dull[i].part(at, Pixel(5)).shows_anything()
                               ? 1
                               : 0;
                }).total;
    }
    EXPECT_GT(halo, 100);
}

}  // namespace
}  // namespace shatterbox
