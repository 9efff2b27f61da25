#include <csignal>
#include <set>

#include "image/codec.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using Window = Desktop;

std::ptrdiff_t pieces_of_depth(const json& report, int depth) {
    return std::ranges::count_if(report["pieces"],
                                 [&](const json& piece) { return piece["depth"] == depth; });
}

TEST_F(Window, ClickThenSliderThenShard) {
    files.write("square.png", square_sprite(512)->image());
    open({"square.png", "--no-effects", "--paused", "--bend", "0", "--cracks", "3", "--seed", "1",
          "--preset", "builtin:classic"});
    const PixelBox box = world();
    const Image whole = screen();
    click(middle());
    EXPECT_EQ(count_differences(whole, screen(), box), 0);
    slide("Cracks", 0.15);
    click(middle() + Pixel(70, 20));
    for (int step = 0; step < 5; ++step) {
        key("period");
    }
    EXPECT_GT(count_differences(whole, screen(), box), 5000);

    const json report = close(SIGTERM);
    const int cracks = report["settings"]["cracks"];
    EXPECT_GE(cracks, 8);
    EXPECT_EQ(report["tick"], 5);
    EXPECT_EQ(pieces_of_depth(report, 1), 2);
    EXPECT_EQ(pieces_of_depth(report, 2), cracks);
    EXPECT_EQ(report["area"]["pieces"], 512 * 512);
}

TEST_F(Window, WeakClicksAreCountedAndTheReachGoesBackToTheWholePiece) {
    files.write("square.png", square_sprite(128)->image());
    open({"square.png", "--no-effects", "--paused"});
    EXPECT_LT(box_of("Power").max.y, kSize.y);
    press("Crack");
    click(middle());
    EXPECT_TRUE(eventually([&] { return shows("Only cracks it: from 34% to 68%"); }));
    slide("Reach", 0.3);
    slide("Power", 0.999);
    move(middle());
    EXPECT_TRUE(eventually([&] { return shows("Knocks out only a part"); }));
    slide("Reach", 0.999);
    click(middle());
    settle();
    const json report = close(SIGTERM);
    EXPECT_GT(report["pieces"].size(), 2U);
    EXPECT_EQ(pieces_of_depth(report, 0), 0);
}

TEST_F(Window, APictureThatHangsCanBeStoodOnTheFloor) {
    files.write("square.png", square_sprite(128)->image());
    open({"square.png", "--no-effects"});
    press("Stand it on the floor");
    EXPECT_TRUE(eventually([&] { return !shows("Stand it on the floor"); }));
    const json pieces = close(SIGTERM)["pieces"];
    ASSERT_EQ(pieces.size(), 1U);
    EXPECT_NEAR(pieces[0]["y"].get<double>(), 2, 0.02);
}

TEST_F(Window, StressShowsInColourOnlyWhileItIsOn) {
    files.write("block.json", R"({"settings": {"stress": true}, "objects": [
        {"image": "builtin:block", "x": 8, "y": 2, "height": 4, "material": "stone"}]})");
    open({"block.json", "--no-effects"});
    const PixelBox block{on_screen({7, 3}), on_screen({9, 1})};
    const Image plain = screen();
    key("v");
    EXPECT_TRUE(eventually([&] { return count_differences(plain, screen(), block, 10) > 5000; }));
    EXPECT_TRUE(shows("Stress legend"));
    press("Classic");
    EXPECT_TRUE(eventually([&] { return shows("No stress"); }));
}

TEST_F(Window, AClickOnThePanelNeverReachesTheWorld) {
    files.write(
        "wall.json",
        R"({"objects": [{"image": "builtin:plank", "x": 0, "y": 6, "height": 12, "pinned": true}]})");
    open({"wall.json"});
    const PixelBox panel = box_of("Panel");
    for (const Pixel point : {centre_of("Cracks"), centre_of("Shatter"), panel.min + 3,
                              panel.max - 3, centre_of("Panel")}) {
        click(point);
        move(middle());
    }
    settle();
    EXPECT_EQ(close(SIGINT)["pieces"].size(), 1U);
}

TEST_F(Window, HoverAndOverlaysShowAndResetRestores) {
    open({"builtin:plate", "--paused", "--no-effects"});
    const PixelBox box = world();
    const Image whole = screen();
    move(middle());
    EXPECT_TRUE(eventually([&] { return count_differences(whole, glance(), box) > 1000; }));
    click(middle());
    for (const std::string overlay : {"F1", "F2", "F3", "F4", "F5"}) {
        key(overlay);
        EXPECT_GT(count_differences(whole, screen(), box), 400) << overlay;
        key(overlay);
    }
    key("space");
    EXPECT_TRUE(eventually([&] { return count_differences(whole, glance(), box) > 60000; }));
    key("r");
    EXPECT_EQ(count_differences(whole, screen(), box), 0);
    EXPECT_EQ(close(SIGTERM)["pieces"].size(), 1U);
}

TEST_F(Window, TakesADroppedPictureAndShowsANoticeForABadOne) {
    files.write("ring.png", ring_image(64));
    files.write("cut.png", encode_png(ring_image(64)).substr(0, 100));
    files.write("one.json", R"({"objects": [{"image": "builtin:bottle", "pinned": true}]})");
    open({"one.json"});
    const Image before = screen();
    drop("cut.png");
    EXPECT_GT(count_differences(before, screen(), box_of("Notices")), 1000);

    move(on_screen({12, 4}));
    xdotool({"mousemove_relative", "1", "1"});  // SDL notices a real move, but not a jump.
    drop("ring.png");
    settle();
    const json report = close(SIGTERM);
    ASSERT_EQ(report["pieces"].size(), 2U);
    EXPECT_EQ(report["pieces"][1]["object"], "ring");
    EXPECT_NEAR(report["pieces"][1]["x"].get<double>(), 12, 0.1);
    EXPECT_EQ(report["pieces"][1]["material"], "ceramic");
}

TEST_F(Window, APictureTumblesUntilClassicIsPressedAndASeededSceneStaysFlat) {
    const auto loose_after_a_click = [&] {
        click(middle());
        for (int tick = 0; tick < 10; ++tick) {
            key("period");
            settle();
        }
        const json pieces = close(SIGTERM)["pieces"];
        EXPECT_GT(pieces.size(), 1U);
        return std::ranges::count_if(pieces, [](const json& piece) { return !piece["in_plane"]; });
    };
    open({"builtin:plate", "--paused"});
    EXPECT_FALSE(shows("Seed"));
    press("Classic");
    EXPECT_EQ(loose_after_a_click(), 0);
    open({"builtin:plate", "--paused"});
    slide("Tumble", 0.9);
    EXPECT_GT(loose_after_a_click(), 10);
    files.write("seeded.json", R"({"settings": {"seed": 1},
                                   "objects": [{"image": "builtin:plate", "pinned": true}]})");
    open({"seeded.json", "--paused"});
    EXPECT_EQ(loose_after_a_click(), 0);
}

TEST_F(Window, ThePalettePlacesThingsInTheirNaturalMaterial) {
    files.write("empty.json", R"({"objects": []})");
    open({"empty.json"});
    key("7");
    press("builtin:ball");
    click(middle());
    settle();
    EXPECT_EQ(close(SIGTERM)["pieces"][0]["material"], "metal");
}

TEST_F(Window, FollowsAResizeAndRemembersItAndTheSliders) {
    open({"builtin:crate"});
    resize({900, 500});
    click(middle());
    settle();
    slide("Cracks", 0.5);
    settle();
    const json first = close(SIGTERM);
    EXPECT_GT(first["pieces"].size(), 1U);

    open({"builtin:bottle"});
    EXPECT_NE(xdotool({"getwindowgeometry", window}).find("900x500"), std::string::npos);
    EXPECT_EQ(close(SIGTERM)["settings"]["cracks"], first["settings"]["cracks"]);
    EXPECT_EQ(
        json::parse(
            files.shatterbox({"run", "builtin:bottle", "--ticks", "0"}).out)["settings"]["cracks"],
        5);
}

TEST_F(Window, EveryToolActsAndTheSavedSceneReachesTheSameHash) {
    files.write("row.json", R"({"objects": [
        {"image": "builtin:crate", "x": 2, "y": 7, "height": 2, "pinned": true}, {"image": "builtin:crate", "x": 6, "y": 7, "height": 2, "pinned": true},
        {"image": "builtin:crate", "x": 10, "y": 7, "height": 2, "pinned": true}, {"image": "builtin:crate", "x": 14, "y": 7, "height": 2, "pinned": true}]})");
    open({"row.json", "--save", "saved.json", "--gravity", "0", "--burst", "0"});
    const auto click_with = [&](const std::string& tool, Vec2 at) {
        key(tool);
        click(on_screen(at));
    };
    const auto drag_with = [&](const std::string& tool, Vec2 from, Vec2 to) {
        key(tool);
        drag(on_screen(from), on_screen(to));
        settle();
    };
    click_with("0", {2, 7});
    drag_with("8", {2, 7}, {2, 6});
    drag_with("8", {3, 7}, {3.4, 7.4});
    click_with("9", {6, 7});
    drag_with("6", {6, 7}, {6, 6.9});
    drag_with("3", {10, 8.5}, {10, 5});
    click_with("2", {14.5, 7.5});
    click_with("7", {8, 1});
    click_with("x", {8, 1});
    slide("Cracks", 0.15);
    click_with("1", {2, 6});
    drag_with("5", {1, 1}, {3, 1});
    click_with("4", {10, 7});
    settle();
    press("Undo");
    press("Redo");
    settle();
    const json report = close(SIGINT);

    const json saved = files.read_json("saved.json");
    std::set<std::string> done;
    for (const json& action : saved["actions"]) {
        done.insert(action["do"].get<std::string>() +
                    (action.value("height", 0.0) > 2.5 ? " height" : ""));
    }
    EXPECT_EQ(done, (std::set<std::string>{"blast", "crumble", "delete", "drag", "edit",
                                           "edit height", "grab", "pin", "place", "release", "set",
                                           "shatter", "slice", "throw", "undo", "redo"}));
    const Finished replayed = files.shatterbox({"run", "saved.json"});
    EXPECT_EQ(replayed.err, "");
    EXPECT_EQ(json::parse(replayed.out)["hash"], report["hash"]);
}

TEST_F(Window, OpensAFileByNameAndRecordsATakeAndAScreenshot) {
    files.write("ring.png", ring_image(64));
    files.write(".config/shatterbox/preferences.json", R"({"take_format": ".gif"})");
    const auto written = [&](std::string_view extension) {
        return std::ranges::any_of(
            std::filesystem::directory_iterator(files.path()), [&](const auto& entry) {
                return entry.path().stem().string().starts_with("shatterbox-") &&
                       entry.path().extension() == extension;
            });
    };
    open({"builtin:bottle"});
    key("ctrl+o");
    type("ring.png");
    key("Return");
    settle();
    key("F9");
    click(middle());
    settle();
    key("F9");
    key("F12");
    key("ctrl+s");
    key("ctrl+e");
    for (const std::string_view extension : {".gif", ".png", ".json", ""}) {
        EXPECT_TRUE(eventually([&] { return written(extension); })) << extension;
    }
    EXPECT_EQ(close(SIGTERM)["pieces"][0]["object"], "ring");
}

}  // namespace
}  // namespace shatterbox
