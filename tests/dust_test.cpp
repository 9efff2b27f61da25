#include <fmt/core.h>

#include "support/clips.hpp"
#include "support/footage.hpp"

namespace shatterbox {
namespace {

class ShotDust : public Footage {
public:
    /// The shards fade at once, which leaves their dust alone in the frame.
    static constexpr const char* kDustAlone =
        " --material stone --shards 60 --tumble 1 --gravity 0 --life 0.02 --fit contain --zoom 0.4 "
        "--without flash";

    ShotDust() { write_square("grey.png", {150, 150, 150, 255}); }
};

TEST_F(ShotDust, HasTheColoursOfWhereItComesFrom) {
    Image halves({520, 520}, {20, 20, 230, 255});
    std::ranges::fill(halves.pixels().first(520 * 260), Rgba{230, 20, 20, 255});
    files.write("halves.png", halves);
    const Image shown = still(fmt::format("halves.png{}", kDustAlone), 0.2);
    const auto redness_of = [](const Image& part) {
        const auto redness = [&](Pixel at) {
            const Rgba pixel = part.row(at.y)[at.x];
            return (pixel.r - pixel.b) * pixel.a / 255.0;
        };
        return cloud_of(part.size(), redness).total / cloud_of_alpha(part).total;
    };
    EXPECT_GT(redness_of(shown.part({0, 0}, {240, 75})), 30);
    EXPECT_LT(redness_of(shown.part({0, 105}, {240, 75})), -30);
    EXPECT_EQ(count_visible(still(fmt::format("halves.png --without dust{}", kDustAlone), 0.2)), 0);
}

TEST_F(ShotDust, LeavesFromAllOverThePictureAndThenSpreadsAndThins) {
    constexpr double kRadiusOfPicture = 29;  // Pixels, as a Cloud has it.
    const auto density_of = [](const Cloud& cloud) {
        return cloud.total / (cloud.radius * cloud.radius);
    };
    for (int seed = 1; seed <= 10; ++seed) {
        SCOPED_TRACE(seed);
        const std::string command = fmt::format("grey.png --seed {}{}", seed, kDustAlone);
        const Cloud early = cloud_of_alpha(still(command, 0.15));
        const Cloud late = cloud_of_alpha(still(command, 1));
        EXPECT_GT(early.radius, 0.6 * kRadiusOfPicture);
        EXPECT_GT(late.radius, 1.1 * early.radius);
        EXPECT_LT(density_of(late), 0.8 * density_of(early));
    }
    EXPECT_EQ(count_visible(still(fmt::format("grey.png{}", kDustAlone), 3.9)), 0);
}

TEST_F(ShotDust, RisesFromALanding) {
    // The shards fall so slowly that the dust of their break has gone before they land.
    files.write("drop.json", R"({"version": 6, "actions": [{"do": "shatter", "x": 8, "y": 10}],
        "objects": [{"image": "grey.png", "x": 8, "y": 10, "height": 3, "pinned": true}]})");
    const std::string command =
        "drop.json --material stone --shards 12 --tumble 1 --burst 0 --gravity 1.5 --floor "
        "--size 320x180 --fps 5 --seconds 4.6";
    const std::vector<Image> dusty = film(command);
    const std::vector<Image> clean = film(command + " --without dust");
    const auto dust_in = [&](std::size_t number) {
        return cloud_of(dusty[number].size(), [&](Pixel at) {
            return std::max(0, dusty[number].row(at.y)[at.x].a - clean[number].row(at.y)[at.x].a) /
                   255.0;
        });
    };
    const Cloud landed = dust_in(20);
    EXPECT_EQ(dust_in(15).total, 0);
    EXPECT_GT(landed.total, 3);
    EXPECT_GT(landed.centre.y, 130);
    EXPECT_NEAR(landed.centre.x, 160, 60);
}

TEST_F(ShotDust, FadesBeforeTheEdgeAsShardsAndTheirLightDo) {
    const auto count_on_edge = [&](const char* fade) {
        int count = 0;
        for (const Image& frame : film(fmt::format(
                 "grey.png --material ceramic --shards 150 --tumble 1 --burst 7 --burst-spin 400 "
                 "--push 0,0,3 --focus 0.5 --blur 180 --glow #ffa040 --fit contain --zoom 0.6 "
                 "--fps 12 --seconds 1.2 --fade {}",
                 fade))) {
            count += count_visible(frame) - count_visible(frame.part(Pixel(1), frame.size() - 2));
        }
        return count;
    };
    EXPECT_GT(count_on_edge("0"), 500);
    EXPECT_EQ(count_on_edge("0.15"), 0);
}

}  // namespace
}  // namespace shatterbox
