#include <nlohmann/json.hpp>

#include <csignal>

#include "support/clips.hpp"
#include "support/desktop.hpp"

namespace shatterbox {
namespace {

class WindowStudio : public Desktop {
public:
    void enter(const std::string& field, const std::string& words) {
        press(field);
        settle();
        type(words);
        key("Return");
        settle();
    }

    /// Each step is seen before the next, as a hand's would be.
    void drag_by(const std::string& name, Pixel way) {
        const Pixel from = centre_of(name);
        for (const Pixel at : {from, from + way / 2, from + way}) {
            move(at);
            EXPECT_TRUE(eventually([&] {
                const auto boxes = controls();
                return boxes.contains("Mouse") && boxes.find("Mouse")->second.min == at;
            }));
            if (at == from) {
                xdotool({"mousedown", "1"});
            }
        }
        xdotool({"mouseup", "1"});
        settle();
    }

    /// The first file of a name that the window made up.
    std::string made(const std::string& extension) {
        std::string name;
        EXPECT_TRUE(eventually([&] {
            for (const auto& entry : std::filesystem::directory_iterator(files.path())) {
                const bool fits = entry.path().filename().string().starts_with("shatterbox-") &&
                                  entry.path().extension() == extension;
                name = fits ? entry.path().filename().string() : name;
            }
            return !name.empty();
        }));
        return name;
    }
};

TEST_F(WindowStudio, AStingIsMadeSavedAndRecordedAgainFrameForFrame) {
    open({});
    press("Studio");
    enter("Text", "Hello");
    press("Snap");
    press("Sting");
    enter("Size", "320x180");
    key("space");
    const PixelBox guide = box_of("Guide");
    click(guide.min + guide.size() * Pixel(3, 5) / 10);
    drag_by("Strike 1", {-60, 0});
    drag_by("Speed point 2", {20, -8});
    ASSERT_TRUE(eventually([&] { return shows("Clip length"); }));
    drag_by("Out point", {-300, 0});

    // Scrubbing goes both ways, and always to the same picture.
    const PixelBox ruler = box_of("Ruler");
    const auto picture_at = [&](int tenths) {
        click({ruler.min.x + ruler.size().x * tenths / 10, ruler.min.y + 4});
        return screen();
    };
    const Image late = picture_at(5);
    EXPECT_GT(count_differences(late, picture_at(2), guide, 40), 3000);
    EXPECT_EQ(count_differences(late, picture_at(5), guide), 0);

    press("Export...");
    enter("Frame rate", "12");
    enter("Export path", "hello.apng");
    EXPECT_TRUE(eventually([&] { return shows("Expected size"); }));
    press("Export");
    ASSERT_TRUE(eventually([&] { return files.has("hello.apng") && shows("Notices"); }));
    const PixelBox notice = box_of("Notices");
    for (const std::string button : {"Export...", "Sandbox"}) {
        move(centre_of(button));
        ASSERT_TRUE(eventually(
            [&] { return shows("Tooltip") && controls().find("Tooltip")->second.size().x > 99; }));
        const PixelBox tip = controls().find("Tooltip")->second;
        EXPECT_FALSE((Bounds{tip.min, tip.max}.overlaps({notice.min, notice.max}))) << button;
    }
    EXPECT_EQ(title(), "Studio* - Shatterbox");
    key("ctrl+s");
    const std::string saved = made(".json");
    close(SIGTERM);

    const nlohmann::json scene = files.read_json(saved);
    EXPECT_LT(scene["shot"]["hold"], 0.4);
    EXPECT_TRUE(scene["shot"].contains("trim"));
    EXPECT_LT(scene["actions"][0]["x"], 0.4 * scene["arena"]["width"].get<double>());
    EXPECT_EQ(files.shatterbox({"record", saved, "--out", "again"}).status, 0);
    const std::vector<Image> frames = decode_clip(files, "hello.apng");
    ASSERT_GT(frames.size(), 20U);
    EXPECT_TRUE(frames == decode_clip(files, "again"));
    EXPECT_GT(count_differences(frames[0], frames[20]), 3000);

    open({saved});
    EXPECT_TRUE(shows("Timeline"));
    close(SIGTERM);
}

TEST_F(WindowStudio, ATakeHoldsWhatItsGuideShowsAndIsRecordedAgainFromTheReplay) {
    constexpr Rgba kRed{255, 0, 0, 255};
    files.write("red.png", Image({64, 64}, kRed));
    files.write(".config/shatterbox/preferences.json", R"({"take_format": ".apng"})");
    open({"red.png", "--save", "replay.json", "--paused"});
    key("F9");
    const PixelBox guide = box_of("Guide");
    const Image seen = screen();
    click(middle());
    key("s");
    key("space");
    xdotool({"click", "4"});
    settle();
    key("F9");
    const std::vector<Image> frames = decode_clip(files, made(".apng"));
    close(SIGTERM);

    const auto red_corner = [&](const Image& image) {
        const auto index =
            static_cast<int>(std::ranges::find(image.pixels(), kRed) - image.pixels().begin());
        return Vec2(index % image.size().x, std::floor(1.0 * index / image.size().x));
    };
    ASSERT_GT(frames.size(), 2U);
    EXPECT_LT(glm::distance((red_corner(seen) - Vec2(guide.min)) / Vec2(guide.size()) *
                                Vec2(frames[0].size()),
                            red_corner(frames[0])),
              2.5);
    EXPECT_EQ(files.shatterbox({"record", "replay.json", "--out", "again.apng"}).status, 0);
    EXPECT_TRUE(frames == decode_clip(files, "again.apng"));
    EXPECT_FALSE(frames.front() == frames.back());
}

TEST_F(WindowStudio, AFailedExportIsTriedAgain) {
    std::filesystem::create_directory(files.path("clips"));
    open({"builtin:gem", "--preset", "builtin:emoji"});
    press("Export...");
    enter("Size limit", "100");
    press("Export");
    press("Change it");
    press("Export...");
    enter("Size limit", "none");
    enter("Export path", "nowhere/gem");
    press("Export");
    EXPECT_TRUE(eventually([&] { return shows("Export problem"); }));
    enter("Export path", "clips/gem");
    press("Export");
    EXPECT_TRUE(eventually([&] { return files.has("clips/gem.gif"); }));
    close(SIGTERM);
}

TEST_F(WindowStudio, HoldingBackspaceRewindsAndPlayGoesOn) {
    open({"builtin:gem"});
    const PixelBox box = world();
    const Image whole = screen();
    click(middle());
    ASSERT_TRUE(eventually([&] { return count_differences(whole, screen(), box, 30) > 5000; }));
    xdotool({"keydown", "BackSpace"});
    EXPECT_TRUE(eventually([&] { return count_differences(whole, screen(), box, 30) == 0; }));
    xdotool({"keyup", "BackSpace"});
    EXPECT_TRUE(eventually([&] { return shows("Arena"); }));
    EXPECT_EQ(close(SIGTERM)["pieces"].size(), 1U);
}

TEST_F(WindowStudio, ACardFilmsTheUsersSceneAndLeavesItTheirs) {
    files.write("mine.json", R"({"studio": true, "objects": [
        {"image": "builtin:vase", "x": 4, "height": 2}, {"image": "builtin:crate", "x": 9, "height": 1}]})");
    open({"mine.json"});
    press("Reveal");
    press("Sting");
    settle();
    key("ctrl+s");
    EXPECT_TRUE(eventually([&] { return files.read_json("mine.json").contains("shot"); }));
    close(SIGTERM);
    const nlohmann::json saved = files.read_json("mine.json");
    EXPECT_EQ(saved["objects"].size(), 2U);
    EXPECT_EQ(saved["settings"]["shards"], 420);
    EXPECT_FALSE(saved["settings"].contains("gravity") || saved["shot"].contains("reverse"));
}

}  // namespace
}  // namespace shatterbox
