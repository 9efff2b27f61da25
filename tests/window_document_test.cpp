#include <csignal>
#include <fstream>

#include <sys/stat.h>
#include "formats/scene_file.hpp"
#include "play/unsaved.hpp"
#include "support/desktop.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

class WindowDocument : public Desktop {
public:
    WindowDocument() {
        files.write("one.json", R"({"objects": [{"image": "builtin:bottle", "pinned": true}]})");
    }

    void place(Vec2 point) {
        press("Place");
        click(on_screen(point));
        settle();
    }

    void be_killed_with_unsaved_work() {
        open({"one.json"});
        place({2, 1});
        ASSERT_TRUE(eventually([&] { return keeps(2); }));
        end(SIGKILL);
    }

    void bring_back(const std::string& name) {
        press("Bring it back");
        EXPECT_TRUE(eventually([&] { return title() == name + "* - Shatterbox"; }));
    }

    void choose(const std::string& menu, const std::string& item) {
        press(menu + " menu");
        press(item);
    }

    [[nodiscard]] std::size_t objects_in(const std::filesystem::path& file) const {
        return load_scene(files.path(file)).objects.size();
    }

    [[nodiscard]] bool keeps(std::size_t objects) const {
        const auto scenes = UnsavedFolder(files.path(".config/shatterbox")).scenes();
        return scenes.size() == 1 && objects_in(scenes[0]) == objects;
    }
};

TEST_F(WindowDocument, BuildsInANewRoomSavesItAndGetsItBack) {
    open({"builtin:materials"});
    choose("File", "New");
    place({3, 1});
    place({6, 1});
    key("ctrl+z");
    key("ctrl+z");
    key("ctrl+shift+z");
    EXPECT_EQ(title(), "Untitled* - Shatterbox");
    xdotool({"key", "ctrl+o", "Escape", "ctrl+shift+s", "a", "b", "c", "Return"});
    EXPECT_TRUE(eventually([&] { return title() == "abc.json - Shatterbox"; }));
    EXPECT_EQ(objects_in("abc.json"), 1U);

    choose("File", "Save replay...");
    press("Save");
    key("ctrl+n");
    key("ctrl+o");
    press("abc.json");
    key("Return");
    EXPECT_TRUE(eventually([&] { return title() == "abc.json - Shatterbox"; }));
    EXPECT_FALSE(shows("Replay bar"));
    drop("abc-replay.json");
    EXPECT_TRUE(eventually([&] { return shows("Replay bar"); }));
    close(SIGTERM);
}

TEST_F(WindowDocument, AReplaySkipsToItsEndAndIsKeptAsAScene) {
    std::filesystem::copy(SHATTERBOX_SAMPLES "/saved_v1.json", files.path("old.json"));
    open({"old.json", "--paused"});
    press("Skip to the end");
    EXPECT_TRUE(eventually([&] { return shows("Ended"); }));
    EXPECT_EQ(close(SIGTERM)["tick"], 90);

    open({"old.json", "--paused"});
    press("Keep as a scene");
    EXPECT_TRUE(eventually([&] { return title() == "Untitled* - Shatterbox"; }));
    EXPECT_EQ(close(SIGTERM)["pieces"].size(), 2U);
}

TEST_F(WindowDocument, EscapeClosesASubmenuWithItsMenuWhileThePointerRestsOnIt) {
    ASSERT_NO_FATAL_FAILURE(be_killed_with_unsaved_work());

    open({});
    press("File menu");
    move(centre_of("Unsaved scenes menu"));
    // The window lists a menu among its controls only while that menu is closed.
    ASSERT_TRUE(eventually([&] { return !shows("Unsaved scenes menu"); }));
    ASSERT_FALSE(shows("File menu"));
    key("Escape");
    EXPECT_TRUE(eventually([&] { return shows("File menu"); }));
    close(SIGTERM);
}

TEST_F(WindowDocument, UnsavedArrangingOutlivesAKillALostServerAndAHangUp) {
    ASSERT_NO_FATAL_FAILURE(be_killed_with_unsaved_work());

    open({});
    bring_back("one.json");
    place({5, 1});
    ASSERT_TRUE(eventually([&] { return keeps(3); }));
    lose_the_server();
    end(0);

    open({});
    bring_back("one.json");
    place({12, 1});
    close(SIGHUP);
    EXPECT_TRUE(keeps(4));

    open({});
    bring_back("one.json");
    key("ctrl+s");
    EXPECT_EQ(title(), "one.json - Shatterbox");
    close(SIGTERM);
    EXPECT_EQ(objects_in("one.json"), 4U);
    open({});
    EXPECT_FALSE(shows("Offer"));
}

TEST_F(WindowDocument, BackspaceRewindsPlayAloneAndDeletesWhatIsPicked) {
    open({"one.json"});
    for (int step = 0; step < 3; ++step) {
        key("period");  // This pauses, and gives the rewind something to go back through.
        settle();
    }
    place({2, 1});
    place({5, 1});
    key("BackSpace");
    settle();
    press("Arrange");
    click(on_screen({8, 4.5}));
    settle();
    key("BackSpace");
    settle();
    const nlohmann::json report = close(SIGTERM);
    EXPECT_EQ(report["pieces"].size(), 2U);
    EXPECT_TRUE(keeps(2));
}

TEST_F(WindowDocument, SaveAsksAboutAChangedFileAndAMissingPictureIsFound) {
    files.write("moved.png", ring_image(32));
    files.write("art.json", R"({"objects": [{"image": "ring.png", "pinned": true}]})");
    open({"art.json"});
    press("Find it...");
    press("moved.png");
    key("Return");
    ASSERT_TRUE(eventually([&] { return title() == "art.json* - Shatterbox"; }));
    files.write("art.json", R"({"objects": []})");
    key("ctrl+s");
    press("Keep both");
    ASSERT_TRUE(eventually([&] { return title() == "art-2.json - Shatterbox"; }));
    close(SIGTERM);
    EXPECT_EQ(objects_in("art.json"), 0U);
    EXPECT_EQ(files.read_json("art-2.json")["objects"][0]["image"], "moved.png");
}

TEST_F(WindowDocument, QuitAsksIfUnsavedWorkCannotBeKept) {
    open({"one.json"});
    place({2, 1});
    ASSERT_TRUE(eventually([&] { return keeps(2); }));
    // A folder in the file's place fails a write as a full disk does, even for root.
    const auto kept = UnsavedFolder(files.path(".config/shatterbox")).scenes().at(0);
    std::filesystem::remove(kept);
    std::filesystem::create_directory(kept);
    place({5, 1});
    key("ctrl+q");
    ASSERT_TRUE(eventually([&] { return shows("Unkept work"); }));
    std::filesystem::remove(kept);
    press("Try again");
    close(0);
    EXPECT_TRUE(keeps(3));
}

TEST_F(WindowDocument, PreferencesOutliveAKill) {
    open({"one.json"});
    key("m");
    EXPECT_TRUE(eventually([&] {
        const std::string file = ".config/shatterbox/preferences.json";
        return files.has(file) && files.read_json(file)["muted"] == true;
    }));
    end(SIGKILL);
}

TEST_F(WindowDocument, ASlowLoadCanBeCancelled) {
    // Reading a pipe lasts until somebody has opened and closed its other end.
    ASSERT_EQ(mkfifo(files.path("slow.level").c_str(), 0600), 0);
    open({"one.json"});
    drop("slow.level");
    press("Cancel");
    EXPECT_TRUE(eventually([&] { return !shows("Loading"); }));
    std::ofstream(files.path("slow.level")) << files.read(SHATTERBOX_SAMPLES "/shared_v4.level");
    place({2, 1});
    EXPECT_EQ(title(), "one.json* - Shatterbox");
    close(SIGTERM);
}

TEST_F(WindowDocument, NoOtherSceneReplacesTheOneThatWasOpened) {
    open({"one.json", "--save", "one.json"});
    key("ctrl+b");
    EXPECT_EQ(title(), "showcase - Shatterbox");
    close(SIGTERM);
    EXPECT_EQ(files.read_json("one.json")["objects"][0]["name"], "bottle");
}

TEST_F(WindowDocument, QuittingOnAWinThatWaitsForItsCardKeepsItsStars) {
    files.write(
        "level.json",
        R"({"objects": [{"image": "builtin:crate", "pinned": true}], "goal": {"kind": "break"}})");
    open({"level.json", "--paused"});
    click(middle());
    key("ctrl+q");
    EXPECT_EQ(close(0)["outcome"], "open");
    EXPECT_EQ(files.read_json(".config/shatterbox/progress.json")["levels"][0]["stars"], 3);
}

}  // namespace
}  // namespace shatterbox
