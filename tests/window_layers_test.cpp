#include <gmock/gmock.h>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "record/layers.hpp"
#include "record/storyboard.hpp"
#include "support/clips.hpp"
#include "support/desktop.hpp"
#include "support/shots.hpp"
#include "support/videos.hpp"

namespace shatterbox {
namespace {

class WindowLayers : public Desktop {
public:
    void answer_dialog(const std::string& file) {
        settle();
        type(file);
        key("Return");
    }
};

TEST_F(WindowLayers, ATaglineIsAddedSetInAFontMovedAndExportedForEachName) {
    files.write("red.png", Image({64, 64}, {255, 0, 0, 255}));
    files.write("names.txt", "Ann\r\nBo/b\r\n");
    save_scene(studio_scene(load_sprite(files.path("red.png").string()),
                            {{},
                             shot_of({{"size", "160x90"},
                                      {"seconds", "0.1"},
                                      {"format", "gif"},
                                      {"background", "transparent"}})}),
               files.path("clip.json"));
    open({"clip.json", "--paused"});
    press("Add text");
    type("Hi {}");
    press("Font");
    ASSERT_TRUE(eventually([&] { return shows("Font search"); }));
    settle();
    type("serif bold");
    press("DejaVu Serif Bold");
    const Pixel before = centre_of("Layer");
    drag(before, before - Pixel(120, 0));
    settle();
    key("ctrl+s");
    ASSERT_TRUE(eventually([&] { return title() == "clip.json - Shatterbox"; }));
    const Scene saved = load_scene(files.path("clip.json").string());
    ASSERT_EQ(saved.objects.size(), 2U);
    EXPECT_EQ(saved.objects[0].sprite->source(), "text:#ffffff:Hi {}");
    EXPECT_EQ(saved.objects[0].sprite->extraction().options.font, "DejaVu Serif Bold");
    EXPECT_LT(place_of(saved, 0).centre().x, 0.4);

    press("One clip for each name in a list...");
    answer_dialog("names.txt");
    press("Export");
    ASSERT_TRUE(eventually([&] { return files.has("names-clip/Bo_b.gif"); }));
    EXPECT_NE(decode_clip(files, "names-clip/Ann.gif").at(0),
              decode_clip(files, "names-clip/Bo_b.gif").at(0));
}

TEST_F(WindowLayers, AStingersColourIsPickedAndNewStartsAnotherClip) {
    save_scene(studio_scene(load_sprite("builtin:gem"), load_preset("builtin:stinger")),
               files.path("clip.json"));
    open({"clip.json", "--paused"});
    const Pixel swatch = centre_of("Fill colour");
    click(swatch);
    settle();
    click(swatch + Pixel(90, 60));
    settle();
    click(centre_of("Undo") - Pixel(300, 0));  // This only closes the picker.
    key("ctrl+s");
    ASSERT_TRUE(eventually([&] {
        return load_scene(files.path("clip.json").string()).shot.fill->value_or(Rgba()).a > 0;
    }));

    key("ctrl+n");
    EXPECT_TRUE(eventually([&] { return title().starts_with("Clip of logo"); }));
    EXPECT_TRUE(eventually([&] { return shows("Guide") && !shows("Fill colour"); }));
}

TEST_F(WindowLayers, AVideoPlaysInTheSandboxAndIsScrubbedInTheStudio) {
    write_counting_video(files, "a.mp4", counting_input(2));
    const auto shown_at = [](const Image& image, Pixel at) { return image.row(at.y)[at.x]; };
    open({"a.mp4"});
    const Pixel spot = middle();
    EXPECT_TRUE(
        eventually([&] { return difference(shown_at(glance(), spot), {236, 60, 200, 255}) <= 3; }));

    press("Studio");
    key("space");
    key("r");
    for (int frame = 0; frame < 9; ++frame) {
        key("Right");
    }
    const Pixel centre = centre_of("Guide");
    EXPECT_TRUE(eventually([&] { return count_shown_by(shown_at(screen(), centre)) == 9; }));
    key("Left");
    EXPECT_TRUE(eventually([&] { return count_shown_by(shown_at(screen(), centre)) == 8; }));
}

}  // namespace
}  // namespace shatterbox
