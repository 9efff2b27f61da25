#include <csignal>

#include "image/codec.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using Window = Desktop;

constexpr Pixel kCrackSlider{152, 57};

std::ptrdiff_t pieces_of_depth(const json& report, int depth) {
    return std::ranges::count_if(report["pieces"],
                                 [&](const json& piece) { return piece["depth"] == depth; });
}

TEST_F(Window, ClickThenSliderThenShard) {
    files.write("square.png", square_sprite(512)->image());
    open({"square.png", "--paused", "--bend", "0", "--cracks", "3", "--seed", "1"});
    const Image whole = screen();
    click(kCentre);
    EXPECT_EQ(count_differences(whole, screen(), kWorldBox), 0);
    drag(kCrackSlider, kCrackSlider + Pixel(10, 0));
    click(kCentre + Pixel(70, 20));
    for (int step = 0; step < 5; ++step) {
        key("period");
    }
    EXPECT_GT(count_differences(whole, screen(), kWorldBox), 5000);

    const json report = close(SIGTERM);
    const int cracks = report["settings"]["cracks"];
    EXPECT_GE(cracks, 8);
    EXPECT_EQ(report["tick"], 5);
    EXPECT_EQ(pieces_of_depth(report, 1), 2);
    EXPECT_EQ(pieces_of_depth(report, 2), cracks);
    EXPECT_EQ(report["area"]["pieces"], 512 * 512);
}

TEST_F(Window, AClickOnThePanelNeverReachesTheWorld) {
    files.write(
        "wall.json",
        R"({"objects": [{"image": "builtin:crate", "x": 0, "y": 8, "height": 5, "pinned": true}]})");
    open({"wall.json"});
    for (const Pixel point : {Pixel(60, 57), Pixel(18, 120), Pixel(200, 142)}) {
        click(point);
        move(kCentre);
    }
    screen();
    EXPECT_EQ(close(SIGINT)["pieces"].size(), 1U);
}

TEST_F(Window, HoverAndOverlaysShowAndResetRestores) {
    open({"builtin:plate", "--paused"});
    const Image whole = screen();
    move(kCentre);
    EXPECT_TRUE(eventually([&] { return count_differences(whole, glance(), kWorldBox) > 1000; }));
    click(kCentre);
    for (const std::string overlay : {"F1", "F2", "F3", "F4", "F5"}) {
        key(overlay);
        EXPECT_GT(count_differences(whole, screen(), kWorldBox), 400) << overlay;
        key(overlay);
    }
    key("space");
    EXPECT_TRUE(eventually([&] { return count_differences(whole, glance(), kWorldBox) > 60000; }));
    key("r");
    EXPECT_EQ(count_differences(whole, screen(), kWorldBox), 0);
    EXPECT_EQ(close(SIGTERM)["pieces"].size(), 1U);
}

TEST_F(Window, TakesADroppedPictureAndShowsANoticeForABadOne) {
    constexpr PixelBox kNoticeBox{{900, 10}, {1270, 60}};
    files.write("ring.png", ring_image(64));
    files.write("cut.png", encode_png(ring_image(64)).substr(0, 100));
    open({"builtin:bottle"});
    const Image before = screen();
    drop("cut.png");
    const Image noticed = screen();
    EXPECT_GT(count_differences(before, noticed, kNoticeBox), 1000);
    EXPECT_EQ(count_differences(before, noticed, kWorldBox), 0);

    move(on_screen({12, 4}));
    xdotool({"mousemove_relative", "1", "1"});  // SDL notices a real move, but not a jump.
    drop("ring.png");
    screen();
    const json report = close(SIGTERM);
    ASSERT_EQ(report["pieces"].size(), 2U);
    EXPECT_EQ(report["pieces"][1]["object"], "ring");
    EXPECT_NEAR(report["pieces"][1]["x"].get<double>(), 12, 0.1);
}

TEST_F(Window, FollowsAResize) {
    open({"builtin:bottle"});
    xdotool({"windowsize", "--sync", window, "900", "500"});
    screen();
    click({450, 280});
    screen();
    EXPECT_GT(close(SIGTERM)["pieces"].size(), 1U);
}

}  // namespace
}  // namespace shatterbox
