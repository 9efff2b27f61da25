#include <csignal>

#include "formats/scene_file.hpp"
#include "support/desktop.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;

class WindowEditor : public Desktop {
public:
    void drag_in_world(Vec2 from, Vec2 to) { drag(on_screen(from), on_screen(to)); }

    void cut_the_short_rope() {
        press("Slice");
        drag_in_world({1.6, 6.4}, {2.6, 8.2});
        ASSERT_TRUE(eventually([&] { return shows("Verdict"); }));
    }

    void fill_in(const std::string& field, const std::string& words) {
        press(field);
        settle();
        key("ctrl+a");
        type(words);
        key("Return");
        settle();
    }
};

TEST_F(WindowEditor, BuildsAWreckingBallMakesItALevelAndAFriendWinsItFromOneFile) {
    files.write("mine.png", ring_image(96));
    files.write(
        "start.json",
        R"({"objects": [{"image": "mine.png", "x": 8.6, "y": 2, "height": 2, "material": "glass", "pinned": true}]})");
    open({"start.json"});
    press("Place");
    press("builtin:wrecker");
    press("Pinned");
    click(on_screen({3, 6}));
    press("Join");
    drag_in_world({3, 6.3}, {8, 8.5});
    key("space");
    key("r");
    drag_in_world({3, 6.2}, {1, 8});
    press("Editor");
    fill_in("Title", "Swing");
    fill_in("Clue", "Cut the short rope, and let it swing.");
    press("Test");
    cut_the_short_rope();
    press("Share...");
    settle();
    key("Return");
    ASSERT_TRUE(eventually([&] { return files.has("swing.level"); }));
    key("l");
    EXPECT_TRUE(eventually(
        [&] { return shows(files.path(".config/shatterbox/levels/swing.level").string()); }));
    close(SIGTERM);

    EXPECT_EQ(files.read_json("swing.level")["clue"], "Cut the short rope, and let it swing.");

    std::filesystem::remove(files.path("mine.png"));
    std::filesystem::remove_all(files.path(".config"));
    open({});
    drop("swing.level");
    ASSERT_TRUE(eventually([&] { return shows("Retry"); }));
    cut_the_short_rope();
    const json report = close(SIGTERM);
    EXPECT_EQ(report["outcome"], "won");
    EXPECT_EQ(
        report["joints"],
        json::parse(R"([{"kind": "rope", "broken": false}, {"kind": "rope", "broken": true}])"));
    EXPECT_EQ(files.read_json(".config/shatterbox/progress.json")["levels"].size(), 1U);
}

TEST_F(WindowEditor, DrawsSelectsCopiesTypesAndDeletes) {
    files.write("room.json", R"({"objects": []})");
    open({"room.json"});
    press("Shape");
    drag_in_world({2, 2}, {3, 3});
    press("Arrange");
    drag_in_world({1, 1}, {4, 4});
    key("ctrl+d");
    fill_in("Y", "6.25");
    key("ctrl+a");
    key("ctrl+c");
    const Pixel target = on_screen({11, 4});
    move(target);
    ASSERT_TRUE(eventually([&] {
        const auto boxes = controls();
        return boxes.contains("Mouse") && boxes.find("Mouse")->second.min == target;
    }));
    key("ctrl+v");
    click(on_screen({2.5, 2.5}));
    settle();
    key("Delete");
    fill_in("Room width", "24");
    key("ctrl+s");
    settle();
    close(SIGTERM);
    const Scene saved = load_scene(files.path("room.json"));
    ASSERT_EQ(saved.objects.size(), 3U);
    EXPECT_NEAR(saved.objects[0].centre.y, 6.25, 1e-6);
    EXPECT_NEAR(saved.objects[1].centre.x + saved.objects[2].centre.x, 22, 0.1);
    EXPECT_EQ(saved.arena.x, 24);
}

TEST_F(WindowEditor, DeleteAfterAnUndoTakesNoJointThatWasNotPicked) {
    files.write(
        "two.json",
        R"({"objects": [{"image": "builtin:crate", "name": "a", "x": 8, "y": 2, "pinned": true}],
        "joints": [{"kind": "rope", "a": "a", "x": 8, "y": 2, "x2": 2, "y2": 8},
                   {"kind": "rope", "a": "a", "x": 8, "y": 2, "x2": 14, "y2": 8}]})");
    open({"two.json"});
    press("Join");
    for (const auto& [x, then] : {std::pair(3.0, "Delete"), {13.0, "ctrl+z"}}) {
        click(on_screen({x, 7}));
        settle();
        key(then);
        settle();
    }
    key("Delete");
    settle();
    EXPECT_EQ(close(SIGTERM)["joints"].size(), 2U);
}

TEST_F(WindowEditor, SuggestsARetryThoughNothingMovesAnyMore) {
    files.write(
        "dud.json",
        R"({"objects": [{"image": "builtin:crate", "name": "a", "x": 8, "y": 2, "height": 1, "pinned": true}],
        "joints": [{"kind": "rope", "a": "a", "x": 8, "y": 2, "x2": 8, "y2": 8}],
        "goal": {"kind": "break"}, "tools": {"slice": 2}, "par": 1})");
    open({"dud.json"});
    const auto hint_row = [](const Image& image) {
        const auto row = image.pixels().subspan(std::size_t{kSize.x} * (kSize.y - 18), kSize.x);
        return std::vector(row.begin(), row.end());
    };
    const auto before = hint_row(screen());
    drag_in_world({7, 6}, {9, 6});
    EXPECT_TRUE(eventually([&] { return hint_row(glance()) != before; }));
    close(SIGTERM);
}

TEST_F(WindowEditor, OffersAHintAfterThreeFailuresAndHurriesAVerdict) {
    files.write(
        "hard.json",
        R"({"objects": [{"image": "builtin:crate", "pinned": true}, {"image": "builtin:gem", "x": 2, "pinned": true}],
        "goal": {"kind": "break"}, "tools": {"shatter": 1}, "clue": "There is no way."})");
    open({"hard.json"});
    for (int attempt = 0; attempt < 3; ++attempt) {
        EXPECT_FALSE(shows("Show a hint"));
        key("r");
        settle();
        key("space");  // So that only hurrying can bring the verdict.
        click(middle());
        settle();
        key("Return");
        ASSERT_TRUE(eventually([&] { return shows("Verdict"); }));
    }
    press("Show a hint");
    settle();
    EXPECT_FALSE(shows("Show a hint"));
    close(SIGTERM);
}

}  // namespace
}  // namespace shatterbox
