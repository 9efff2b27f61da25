#include <sys/stat.h>
#include <csignal>
#include "formats/scene_file.hpp"
#include "image/codec.hpp"
#include "play/camera.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using WindowFlow = Desktop;

constexpr Pixel kChallengesButton{735, 46};
constexpr Pixel kRecordButton{865, 249};
constexpr PixelBox kFirstCard{{30, 90}, {260, 300}};
constexpr Rgba kAmber{255, 183, 77, 255};
constexpr Rgba kStar{255, 208, 92, 255};

int count_of(Rgba colour, const Image& screen, const PixelBox& box) {
    std::ptrdiff_t count = 0;
    for (int y = box.min.y; y < box.max.y; ++y) {
        count += std::ranges::count(screen.row(y).subspan(box.min.x, box.size().x), colour);
    }
    return static_cast<int>(count);
}

TEST_F(WindowFlow, WinsLevelOneWithTheMouseAndFindsItsStarsAfterARestart) {
    const auto shows_menu = [&] { return count_of(kStar, glance(), {{100, 40}, {300, 75}}) > 0; };
    const auto has_a_tool = [&] {
        return count_of(kAmber, glance(), {{20, 100}, {240, 300}}) > 4000;
    };
    const auto is_won = [&] { return count_of(kStar, glance(), {{650, 90}, {900, 220}}) > 200; };
    const Scene level = load_scene(builtin_levels().front());
    const Pixel vase = pixel_at(
        Camera()
            .view(level.arena, Vec2(kSize), {{255, 66}, Vec2(kSize)})
            .world_to_screen()(std::get<ShatterAction>(level.level->solution.at(0).action).point));

    files.write(".config/shatterbox/preferences.json",
                R"({"settings": {"gravity": -5}, "take_format": ".gif"})");
    open({});
    click(kChallengesButton);
    ASSERT_TRUE(eventually(shows_menu));
    EXPECT_EQ(count_of(kStar, glance(), kFirstCard), 0);
    click((kFirstCard.min + kFirstCard.max) / 2);
    ASSERT_TRUE(eventually(has_a_tool));
    key("x");  // Delete is not allowed, so the click still shatters.
    click(vase);
    ASSERT_TRUE(eventually(is_won));
    click(kRecordButton);
    EXPECT_TRUE(eventually([&] {
        return std::ranges::any_of(
            std::filesystem::directory_iterator(files.path()),
            [](const auto& entry) { return entry.path().extension() == ".gif"; });
    }));
    key("F10");
    ASSERT_TRUE(eventually([&] { return !is_won(); }));
    ASSERT_TRUE(eventually(is_won));
    const json report = close(SIGTERM);
    EXPECT_EQ(report["outcome"], "won");
    EXPECT_EQ(report["level"]["uses"], 1);
    EXPECT_EQ(files.read_json(".config/shatterbox/progress.json")["levels"],
              json::array({{{"id", "first-crack"}, {"stars", report["level"]["stars"]}}}));

    open({});
    key("l");
    EXPECT_TRUE(
        eventually([&] { return shows_menu() && count_of(kStar, glance(), kFirstCard) > 30; }));
    close(SIGTERM);
}

TEST_F(WindowFlow, ALostLevelIsRetriedAtOnce) {
    files.write(
        "mine.json",
        R"({"objects": [{"image": "builtin:crate", "pinned": true}, {"image": "builtin:gem", "x": 2, "pinned": true}],
                                 "goal": {"kind": "break", "keep": ["crate"]}})");
    open({"mine.json"});
    const Image fresh = glance();
    click(on_screen({8, 4.5}));
    ASSERT_TRUE(
        eventually([&] { return count_of(kAmber, glance(), {{600, 90}, {900, 260}}) > 1500; }));
    key("r");
    move({1270, 700});
    EXPECT_TRUE(eventually(
        [&] { return count_differences(fresh, glance(), {{640, 250}, {900, 520}}, 8) == 0; }));
    EXPECT_EQ(close(SIGTERM)["level"]["uses"], 0);
}

TEST_F(WindowFlow, AnUnsavedArrangementOutlivesLoadingAndQuitting) {
    files.write("one.json", R"({"objects": [{"image": "builtin:bottle", "pinned": true}]})");
    files.write("bad.json", R"({"objects": 3})");
    const auto kept = [&] {
        return std::vector<std::filesystem::path>(
            std::filesystem::directory_iterator(files.path(".config/shatterbox/unsaved")), {});
    };
    open({"one.json"});
    key("7");
    click(on_screen({3, 1}));
    screen();
    drop("bad.json");
    screen();
    drop("one.json");
    ASSERT_TRUE(eventually([&] { return files.has(".config/shatterbox/unsaved"); }));
    screen();
    EXPECT_EQ(load_scene(kept().at(0)).objects.size(), 2U);
    key("ctrl+b");
    click(on_screen({13, 1}));
    screen();
    EXPECT_EQ(close(SIGTERM)["pieces"].size(), 3U);
    EXPECT_EQ(std::ranges::count(kept(), 3U,
                                 [](const auto& file) { return load_scene(file).objects.size(); }),
              1);
}

TEST_F(WindowFlow, ALevelNeverReplacesTheSceneThatWasOpened) {
    files.write("one.json", R"({"objects": [{"image": "builtin:bottle", "pinned": true}]})");
    files.write(
        "level.json",
        R"({"objects": [{"image": "builtin:gem", "pinned": true}], "goal": {"kind": "break"}})");
    open({"one.json", "--save", "one.json"});
    drop("level.json");
    EXPECT_TRUE(
        eventually([&] { return count_of(kAmber, glance(), {{20, 100}, {240, 300}}) > 4000; }));
    EXPECT_EQ(close(SIGTERM)["outcome"], "open");
    EXPECT_EQ(files.read_json("one.json")["objects"][0]["name"], "bottle");
}

TEST_F(WindowFlow, StaysAliveWhileAPictureLoadsAndThenCutsItOut) {
    constexpr Pixel kCutoutBox{22, 432};
    Image logo({90, 90}, {255, 255, 255, 255});
    for (int y = 30; y < 60; ++y) {
        std::ranges::fill(logo.row(y).subspan(30, 30), Rgba{200, 0, 0, 255});
    }
    files.write("empty.json", R"({"objects": []})");
    ASSERT_EQ(mkfifo(files.path("slow.png").c_str(), 0600), 0);
    open({"empty.json"});
    const Image before = screen();
    drop("slow.png");
    EXPECT_GT(count_differences(before, screen(), {{500, 630}, {780, 680}}), 500);  // The card.

    files.write("slow.png", logo);
    const auto white = [&] { return count_of({255, 255, 255, 255}, glance(), kWorldBox); };
    ASSERT_TRUE(eventually([&] { return white() > 10000; }));
    click(kCutoutBox);
    EXPECT_TRUE(eventually([&] { return white() == 0; }));
    EXPECT_EQ(close(SIGTERM)["area"]["initial"], 30 * 30);
}

}  // namespace

}  // namespace shatterbox
