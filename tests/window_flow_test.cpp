#include <sys/stat.h>
#include <csignal>
#include "formats/builtin_scenes.hpp"
#include "formats/scene_file.hpp"
#include "image/codec.hpp"
#include "levels/level.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using WindowFlow = Desktop;

constexpr Rgba kStar{255, 208, 92, 255};

int count_of(Rgba colour, const Image& screen, const PixelBox& box) {
    std::ptrdiff_t count = 0;
    for (int y = box.min.y; y < box.max.y; ++y) {
        count += std::ranges::count(screen.row(y).subspan(box.min.x, box.size().x), colour);
    }
    return static_cast<int>(count);
}

TEST_F(WindowFlow, WinsLevelOneWithTheMouseAndFindsItsStarsAfterARestart) {
    const std::string first = builtin_levels().front();
    const Scene level = load_scene(first);
    files.write(".config/shatterbox/preferences.json",
                R"({"settings": {"gravity": -5}, "take_format": ".gif"})");
    open({});
    press("Challenges");
    EXPECT_EQ(count_of(kStar, screen(), box_of(first)), 0);
    press(first);
    const auto is_won = [&] { return shows("Next level"); };
    ASSERT_TRUE(eventually([&] { return shows("Goal"); }));
    key("x");  // Delete is not allowed, so the click still shatters.
    click(
        on_screen(std::get<ShatterAction>(level.level->solution.at(0).action).point, level.arena));
    ASSERT_TRUE(eventually(is_won));
    press("Record");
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
    EXPECT_GT(count_of(kStar, screen(), box_of(first)), 30);
    close(SIGTERM);
}

TEST_F(WindowFlow, ALostLevelIsRetriedAtOnce) {
    files.write(
        "mine.json",
        R"({"objects": [{"image": "builtin:crate", "pinned": true}, {"image": "builtin:gem", "x": 2, "pinned": true}],
                                 "goal": {"kind": "break", "keep": ["crate"]}})");
    open({"mine.json"});
    const PixelBox box = world();
    const Image fresh = screen();
    click(middle());
    ASSERT_TRUE(eventually([&] { return shows("Verdict"); }));
    EXPECT_FALSE(shows("Next level"));
    key("r");
    EXPECT_EQ(count_differences(fresh, screen(), box, 8), 0);
    EXPECT_EQ(close(SIGTERM)["level"]["uses"], 0);
}

TEST_F(WindowFlow, StaysAliveWhileAPictureLoadsAndThenCutsItOut) {
    Image logo({90, 90}, {255, 255, 255, 255});
    for (int y = 30; y < 60; ++y) {
        std::ranges::fill(logo.row(y).subspan(30, 30), Rgba{200, 0, 0, 255});
    }
    files.write("empty.json", R"({"objects": []})");
    ASSERT_EQ(mkfifo(files.path("slow.png").c_str(), 0600), 0);
    open({"empty.json"});
    const PixelBox box = world();
    drop("slow.png");
    settle();
    EXPECT_TRUE(shows("Loading"));

    files.write("slow.png", logo);
    const auto white = [&] { return count_of({255, 255, 255, 255}, glance(), box); };
    ASSERT_TRUE(eventually([&] { return white() > 10000; }));
    press("Cut out the background");
    EXPECT_TRUE(eventually([&] { return white() == 0; }));
    EXPECT_EQ(close(SIGTERM)["area"]["initial"], 30 * 30);
}

}  // namespace

}  // namespace shatterbox
