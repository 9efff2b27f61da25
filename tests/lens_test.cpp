#include <fmt/core.h>

#include "support/clips.hpp"
#include "support/footage.hpp"

namespace shatterbox {
namespace {

class ShotLens : public Footage {
public:
    static constexpr const char* kSquare = "red.png --fit contain --zoom 0.5";
    static constexpr const char* kCalm = " --tumble 1 --burst 0.5 --gravity 0 --no-effects";

    ShotLens() { write_square("red.png", {230, 20, 20, 255}); }

    Image whole_with(const std::string& flags) {
        return still(fmt::format("{} {}", kSquare, flags), 0);
    }
};

int count_half_clear(const Image& image) {
    return count_in(image, [](Rgba pixel) { return pixel.a > 25 && pixel.a < 230; });
}

TEST_F(ShotLens, APushSendsTheCloudItsWay) {
    const auto cloud_with = [&](const char* push) {
        return cloud_of_alpha(
            still(fmt::format("{} --shards 80 --push {}{}", kSquare, push, kCalm), 0.4));
    };
    const Cloud plain = cloud_with("0,0,0");
    for (const auto& [push, way] :
         {std::pair("8,0,0", Vec2(1, 0)), {"-8,0,0", Vec2(-1, 0)}, {"0,8,0", Vec2(0, -1)}}) {
        const Vec2 moved = cloud_with(push).centre - plain.centre;
        EXPECT_GT(glm::dot(moved, way), 8) << push;
        EXPECT_GT(glm::dot(glm::normalize(moved), way), 0.9) << push;
    }
    EXPECT_GT(cloud_with("0,0,12").total, 1.15 * plain.total);
    EXPECT_LT(cloud_with("0,0,-12").total, 0.9 * plain.total);
}

TEST_F(ShotLens, AYawMakesTheNearSideTaller) {
    for (const int yaw : {-40, 40}) {
        const Image shown = whole_with(fmt::format("--camera 0:{}:0:1", yaw));
        const PixelBox box = box_of_opaque(shown);
        const auto height_at = [&](int x) {
            return cloud_of_alpha(shown.part({x, 0}, {1, shown.size().y})).total;
        };
        const double left = height_at(box.min.x + box.size().x / 4);
        const double right = height_at(box.max.x - box.size().x / 4);
        EXPECT_GT(yaw > 0 ? right / left : left / right, 1.07) << yaw;
        EXPECT_LT(box.size().x, 0.9 * 90) << yaw;
    }
}

TEST_F(ShotLens, ADollyOfTwoHalvesThePictureOnNothingAndInARoom) {
    for (const char* background : {"transparent", "room"}) {
        const auto side_at = [&](double dolly) {
            return std::sqrt(count_in(
                whole_with(fmt::format("--background {} --camera 0:0:0:{}", background, dolly)),
                [](Rgba pixel) { return pixel.a > 127 && pixel.r > pixel.g + 130; }));
        };
        EXPECT_NEAR(side_at(1), 90, 2) << background;
        EXPECT_NEAR(side_at(2), 45, 2) << background;
    }
}

TEST_F(ShotLens, FocusBlursOnlyWhatIsOffThePlane) {
    const auto shards_with = [&](const char* flags, double focus) {
        return still(fmt::format("{} --size 480x360 --shards 30{} {} --focus {}", kSquare, kCalm,
                                 flags, focus),
                     0.4);
    };
    EXPECT_TRUE(shards_with("--tumble 0", 1) == shards_with("--tumble 0", 0));
    for (const char* push : {"--push 0,0,8", "--push 0,0,-8"}) {
        const Image sharp = shards_with(push, 0);
        const Image soft = shards_with(push, 1);
        EXPECT_GT(count_half_clear(soft), 1.6 * count_half_clear(sharp)) << push;
        EXPECT_NEAR(cloud_of_alpha(soft).total / cloud_of_alpha(sharp).total, 1, 0.1) << push;
    }
}

TEST_F(ShotLens, AnExtrudedPictureShowsTheSideThatTheCameraIsOn) {
    for (const int yaw : {-40, 40}) {
        const auto box_with = [&](double depth) {
            return box_of_opaque(
                whole_with(fmt::format("--camera 0:{}:0:1 --extrude {}", yaw, depth)));
        };
        const PixelBox flat = box_with(0);
        const PixelBox slab = box_with(1.5);
        const int left = flat.min.x - slab.min.x;
        const int right = slab.max.x - flat.max.x;
        EXPECT_GT(yaw > 0 ? right : left, 10) << yaw;
        EXPECT_NEAR(yaw > 0 ? left : right, 0, 1) << yaw;
    }
}

TEST_F(ShotLens, AVeryFastThingLeavesAnEvenTrailThatWeighsWhatItDoes) {
    // The bar is 6 pixels wide, and crosses 200 while the shutter is open.
    files.write("bar.png", Image({60, 600}, kOpaqueWhite));
    for (const char* actions : {"", R"({"do": "shatter", "object": "bar", "x": 1, "y": 4.5})"}) {
        SCOPED_TRACE(actions);
        files.write("fast.json", fmt::format(R"({{"version": 6, "actions": [{}],
            "objects": [{{"image": "bar.png", "x": 1, "y": 4.5, "height": 1.5, "vx": 50}}]}})",
                                             actions));
        const std::string command =
            fmt::format("fast.json --size 640x360 --fps 10{} --burst 0 --cracks 1", kCalm);
        const Cloud sharp = cloud_of_alpha(still(command, 0.2));
        const Image blurred = still(command + " --blur 360", 0.2);
        EXPECT_NEAR(cloud_of_alpha(blurred).total / sharp.total, 1, 0.2);
        std::vector<double> columns;
        for (int behind = 30; behind < 170; ++behind) {
            const int x = static_cast<int>(sharp.centre.x) - behind;
            columns.push_back(cloud_of_alpha(blurred.part({x, 0}, {1, 360})).total);
        }
        const auto [faintest, densest] = std::ranges::minmax(columns);
        EXPECT_GT(faintest, 0.6 * sharp.total / 200);
        EXPECT_LT(densest, 1.4 * sharp.total / 200);
    }
}

}  // namespace
}  // namespace shatterbox
