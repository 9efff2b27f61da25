#include <nlohmann/json.hpp>

#include <csignal>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "geometry/lens.hpp"
#include "record/framing.hpp"
#include "record/storyboard.hpp"
#include "support/clips.hpp"
#include "support/desktop.hpp"
#include "support/shots.hpp"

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

    void hover(Pixel at) {
        move(at);
        EXPECT_TRUE(eventually([&] { return sees_mouse_at(at); }));
    }

    void drag_by(const std::string& name, Pixel way) { drag_by(centre_of(name), way); }

    /// Each step is seen before the next, as a hand's would be.
    void drag_by(Pixel from, Pixel way) {
        for (const Pixel at : {from, from + way / 2, from + way}) {
            hover(at);
            if (at == from) {
                xdotool({"mousedown", "1"});
            }
        }
        xdotool({"mouseup", "1"});
        settle();
    }

    /// Opens a small clip of a square, paused at its start.
    Scene open_clip(const Shot& shot = {}) {
        files.write("red.png", Image({64, 64}, {255, 0, 0, 255}));
        Scene scene = studio_scene(
            load_sprite(files.path("red.png").string()),
            {{}, shot.over(shot_of({{"size", "320x180"}, {"background", "#000000"}}))});
        save_scene(scene, files.path("clip.json"));
        open({"clip.json", "--paused"});
        return scene;
    }

    /// The clip as it now is.
    Scene saved_clip() {
        key("ctrl+s");
        EXPECT_TRUE(eventually([&] { return title() == "clip.json - Shatterbox"; }));
        return load_scene(files.path("clip.json").string());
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
    // The marks move whenever the clip's length has been found again.
    for (const auto& [mark, way] :
         {std::pair("Strike 1", Pixel(-60, 0)), std::pair("Speed point 2", Pixel(20, -8)),
          std::pair("Out point", Pixel(-300, 0))}) {
        settle();
        ASSERT_TRUE(eventually([&] { return shows("Clip length"); }));
        drag_by(mark, way);
    }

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

TEST_F(WindowStudio, TheClipsSoundIsShownPlayedAndExported) {
    open({}, {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=heard.raw"});
    settle();
    EXPECT_FALSE(files.has("heard.raw"));
    press("Studio");
    const PixelBox lane = box_of("Waveform");
    EXPECT_TRUE(eventually([&] {
        return files.has("heard.raw") &&
               files.read("heard.raw").find_first_not_of('\0') != std::string::npos;
    }));
    key("space");
    const Image loud = screen();
    press("Sound...");
    press("No sound track");
    EXPECT_GT(count_differences(loud, screen(), lane, 60), 1000);
    EXPECT_FALSE(shows("Loudness"));
    press("Export...");
    enter("Export path", "sound.wav");
    EXPECT_TRUE(eventually([&] { return shows("Expected size") && shows("Loudness"); }));
    press("Export");
    ASSERT_TRUE(eventually([&] { return files.has("sound.wav"); }));
    EXPECT_NE(files.read("sound.wav").find_first_not_of('\0', 44), std::string::npos);
}

TEST_F(WindowStudio, TheLampIsDraggedInOneStepAndReset) {
    open_clip();
    press("Lamp tool");
    const PixelBox guide = box_of("Guide");
    drag_by(centre_of("Guide"), guide.size() / Pixel(-3, -6));
    const Heading front = saved_clip().shot.light->value_or(Heading());
    EXPECT_TRUE(front.azimuth < -30 && front.azimuth > -90 && front.elevation > 10);
    const Pixel sun = centre_of("Sun");
    EXPECT_LT(glm::distance(Vec2(sun), Vec2(centre_of("Guide") + guide.size() / Pixel(-3, -6))), 3);

    drag_by("Sun", {guide.max.x - 20 - sun.x, 0});
    EXPECT_GT(saved_clip().shot.light->value_or(Heading()).azimuth, 90);
    key("ctrl+z");
    EXPECT_EQ(*saved_clip().shot.light, front);
    press("Reset tool");
    EXPECT_EQ(*saved_clip().shot.light, std::nullopt);
    press("Strike tool");
    EXPECT_TRUE(eventually([&] { return !shows("Sun"); }));
    close(SIGTERM);
}

TEST_F(WindowStudio, ThePushIsDraggedFromTheStrikeWithoutMovingIt) {
    const Scene before = open_clip();
    press("Push tool");
    drag_by("Push tip", {80, -40});
    drag_by("Push depth", {0, 50});
    const Scene pushed = saved_clip();
    EXPECT_GT(pushed.settings[Setting::PushX], 5);
    EXPECT_NEAR(pushed.settings[Setting::PushY], pushed.settings[Setting::PushX] / 2, 0.4);
    EXPECT_LT(pushed.settings[Setting::PushZ], -5);
    EXPECT_EQ(struck_pixel(pushed), struck_pixel(before));
    key("ctrl+z");
    const Settings undone = saved_clip().settings;
    EXPECT_EQ(undone[Setting::PushZ], 0);
    EXPECT_EQ(undone[Setting::PushX], pushed.settings[Setting::PushX]);
    press("Reset tool");
    EXPECT_EQ(saved_clip().settings[Setting::PushX], 0);
    close(SIGTERM);
}

TEST_F(WindowStudio, TheCameraIsKeyedInTheFrameAndTimedOnItsLane) {
    open_clip();
    const auto keys = [&] { return saved_clip().shot.camera->keys; };
    press("Ruler");
    press("Camera tool");
    drag_by("Guide", {-100, 40});
    const Pixel middle_of_frame = centre_of("Guide");
    hover(middle_of_frame);
    xdotool({"click", "4"});
    hover(middle_of_frame + 9);
    const std::vector<CameraMove::Key> first = keys();
    ASSERT_EQ(first.size(), 2U);
    EXPECT_EQ(first[0], CameraMove::Key());
    EXPECT_NEAR(first[1].seconds, 2, 0.1);
    EXPECT_TRUE(first[1].orbit.yaw > 10 && first[1].orbit.pitch > 4 && first[1].orbit.dolly < 1);
    drag_by("Focus", {0, -80});
    EXPECT_GT(*saved_clip().shot.focus, 0.2);

    const PixelBox lane = box_of("Camera lane");
    drag_by("Camera key 2", {lane.size().x / 4, 0});
    EXPECT_NEAR(keys().at(1).seconds, 3, 0.15);
    EXPECT_EQ(keys().at(1).orbit, first[1].orbit);
    key("ctrl+z");
    EXPECT_EQ(keys(), first);

    click(lane.min + lane.size() / Pixel(4, 2));
    EXPECT_NEAR(keys().at(1).orbit.yaw, first[1].orbit.yaw / 2, 1);
    hover(centre_of("Camera key 1"));
    xdotool({"click", "3"});
    settle();
    EXPECT_EQ(keys().size(), 2U);
    EXPECT_NEAR(keys().at(0).seconds, 1, 0.1);
    close(SIGTERM);
}

TEST_F(WindowStudio, AClickAimsThroughTheLens) {
    const Scene scene = open_clip(shot_of({{"camera", "0:40:20:0.7"}}));
    const PixelBox guide = box_of("Guide");
    const View view = Framing({scene}, {320, 180}).view_at(0).resized(guide.size());
    const Lens lens(Space::of_arena(scene.arena), view.orbit);
    const auto place_of = [&](Vec2 pixel) {
        const Vec2 seen = lens.see({scene.objects[0].placement()(pixel), 0});
        return Pixel(Vec2(guide.min) + view.world_to_screen()(seen));
    };
    const auto is_red_at = [&](Vec2 pixel) {
        return screen().row(place_of(pixel).y)[place_of(pixel).x].r > 128;
    };
    EXPECT_TRUE(eventually([&] { return is_red_at({2, 54}); }));
    EXPECT_FALSE(is_red_at({-2, 54}));
    const Pixel place = place_of({8.5, 54.5});
    click(place);
    EXPECT_EQ(struck_pixel(saved_clip()), Pixel(8, 54));
    hover(place + 30);
    const std::multimap<std::string, PixelBox> boxes = controls();
    ASSERT_TRUE(boxes.contains("Sight"));
    const PixelBox sight = boxes.find("Sight")->second;
    EXPECT_LT(glm::distance(Vec2(sight.min + sight.max) / 2.0, Vec2(place)), 3);
    close(SIGTERM);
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

TEST_F(WindowStudio, ADoubleClickOnExportReplacesNoFile) {
    files.write("gem.gif", "mine");
    open({"builtin:gem", "--preset", "builtin:emoji"});
    press("Export...");
    enter("Export path", "gem");
    const Pixel button = centre_of("Export");
    move(button);
    xdotool({"click", "--repeat", "2", "--delay", "40", "1"});
    settle();
    ASSERT_TRUE(shows("Replace it"));
    EXPECT_EQ(files.read("gem.gif"), "mine");
    click(button + Pixel(20, 0));
    EXPECT_TRUE(eventually([&] { return files.read("gem.gif").starts_with("GIF"); }));
    close(SIGTERM);
}

TEST_F(WindowStudio, WhatAPictureFellAwayToComesBackWithItsCard) {
    files.write("next.png", Image({64, 64}, {0, 0, 255, 255}));
    save_scene(with_background(studio_scene(load_sprite("builtin:box:64x36:#406080"),
                                            load_preset("builtin:screen")),
                               load_sprite(files.path("next.png").string())),
               files.path("clip.json"));
    open({"clip.json", "--paused"});
    press("Sting");
    settle();
    EXPECT_FALSE(saved_clip().shot.background->picture);
    press("Screen");
    settle();
    EXPECT_TRUE(saved_clip().shot.background->picture);
    close(SIGTERM);
}

TEST_F(WindowStudio, AChosenSizeOutlastsEveryCardThatIsNotMadeForOne) {
    open_clip();
    enter("Size", "180x320");
    for (const char* card : {"Screen", "Transition", "Stinger"}) {
        press(card);
        settle();
    }
    EXPECT_EQ(saved_clip().shot.size->pixels, Pixel(180, 320));
    press("Emoji");
    settle();
    EXPECT_EQ(saved_clip().shot.size->pixels, Pixel(128, 128));
    press("Sting");
    settle();
    EXPECT_EQ(saved_clip().shot.size->pixels, Pixel(180, 320));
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
