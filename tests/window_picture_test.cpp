#include <gmock/gmock.h>

#include <csignal>

#include "formats/scene_file.hpp"
#include "play/handed_text.hpp"
#include "support/desktop.hpp"
#include "support/picture_samples.hpp"

namespace shatterbox {
namespace {

using testing::ElementsAre;

TEST(HandedText, NamesFilesALinkOrADrawing) {
    EXPECT_THAT(read_handed_text(
                    "copy\nfile:///a%20b/100%.png\r\nfile://here/c.png\nfile:/d\n'/e f%20.png' ")
                    .files,
                ElementsAre("/a b/100%.png", "/c.png", "/d", "/e f%20.png"));
    for (const char* link :
         {"https://example.invalid/a.png\nIts title", "www.example.invalid", "data:image/png,"}) {
        EXPECT_TRUE(read_handed_text(link).has_link) << link;
    }
    EXPECT_TRUE(read_handed_text("\n<?xml?>\n<svg>\n/a\n</svg>").is_drawing);
    for (const char* words : {"", "\"\"", "some words", "<p>"}) {
        EXPECT_TRUE(read_handed_text(words).empty()) << words;
    }
}

class WindowPictures : public Desktop {
public:
    WindowPictures() {
        files.write(
            "room.json",
            R"({"objects": [{"image": "builtin:gem", "x": 1, "height": 1, "pinned": true}]})");
        files.write("a sheet.gif", two_frame_sheet());
    }

    /// The scene's newest picture, as saved, once it has so many objects.
    Image newest_of(std::size_t count) {
        Scene scene;
        EXPECT_TRUE(eventually([&] {
            key("ctrl+s");
            scene = load_scene(files.path("room.json"));
            return scene.objects.size() == count;
        }));
        return scene.objects.back().sprite->image();
    }

    void dismiss_notice() {
        press("Notices");
        EXPECT_TRUE(eventually([&] { return !shows("Notices"); }));
    }
};

TEST_F(WindowPictures, ComeFromTheClipboardAndOutliveIt) {
    Image noise({700, 700});  // So large that it is handed over in parts.
    std::ranges::generate(noise.pixels(), [state = 1U]() mutable {
        return std::bit_cast<Rgba>((state = state * 1664525 + 1013904223) >> 8U | 0xff000000);
    });
    files.write("noise.png", noise);
    files.write("path.txt", files.path("a sheet.gif").string());
    files.write("drawing.txt", "<svg width='4' height='2'><circle r='9'/></svg>");
    open({"room.json"});
    key("ctrl+v");
    dismiss_notice();
    copy_elsewhere("noise.png", "image/png");
    key("ctrl+v");
    std::filesystem::remove(files.path("noise.png"));
    EXPECT_EQ(newest_of(2), noise);
    copy_elsewhere("path.txt", "UTF8_STRING");
    key("ctrl+v");
    EXPECT_EQ(newest_of(3), drawn({"RRGG", "RRGG"}));

    xdotool({"key", "ctrl+a", "ctrl+c", "ctrl+v"});  // What was copied last is what is pasted.
    newest_of(6);
    copy_elsewhere("drawing.txt", "UTF8_STRING");
    key("ctrl+v");
    EXPECT_EQ(newest_of(7).size(), Pixel(1024, 512));
    close(SIGTERM);
}

TEST_F(WindowPictures, OpenFromADropOfTextAndALinkOrAWarningGetsANotice) {
    files.write("a.svg", "<svg width='9' height='9'><circle r='9'/><script/></svg>");
    open({"room.json"});
    for (const char* type : {"text/uri-list", "text/plain"}) {
        drop("https://example.invalid/a.png", type);
        dismiss_notice();
    }
    drop("a.svg");
    dismiss_notice();
    EXPECT_TRUE(shows("Picture's warning"));
    drop("file://" + files.path("a%20sheet.gif").string(), "text/plain");
    EXPECT_EQ(newest_of(3), drawn({"RRGG", "RRGG"}));
    close(SIGTERM);
    open({"room.json"});
    dismiss_notice();
    close(SIGTERM);
}

TEST_F(WindowPictures, StaySelectedWhenTheDialogLeavesTheMouseOverAnother) {
    open({"builtin:materials"});
    drop("a sheet.gif");
    press("Crop, frame, colour key...");
    const Pixel other = on_screen(load_scene("builtin:materials").objects.back().centre);
    move(other);
    EXPECT_TRUE(eventually([&] { return sees_mouse_at(other); }));
    key("Escape");
    EXPECT_TRUE(eventually([&] { return !shows("Use it"); }));
    settle();
    EXPECT_TRUE(shows("Crop, frame, colour key..."));
    close(SIGTERM);
}

TEST_F(WindowPictures, AreCroppedToACellOfAFrameAndKeyed) {
    const auto in_picture = [&](double x, double y) {
        const PixelBox box = box_of("Picture to crop");
        return box.min + Pixel(Vec2(box.size()) * Vec2(x, y));
    };
    open({"room.json"});
    drop("a sheet.gif");
    press("Crop, frame, colour key...");
    click(box_of("Frame, of 2").max - 8);  // Its plus.
    drag(in_picture(0.6, 0.2), in_picture(0.9, 0.8));
    press("Clear a colour");
    press("Pick it in the picture");
    click(in_picture(0.6, 0.2));
    press("Use it");
    EXPECT_TRUE(eventually([&] { return !shows("Use it"); }));
    EXPECT_EQ(newest_of(2), drawn({".B", "BB"}));
    close(SIGTERM);

    open({"room.json"});  // The crop tells the sheet's grid, so a click takes another cell.
    move(on_screen(load_scene(files.path("room.json")).objects.back().centre));
    press("Crop, frame, colour key...");
    click(in_picture(0.4, 0.2));
    settle();
    key("Return");
    EXPECT_TRUE(eventually([&] { return !shows("Use it"); }));
    // The file has two objects already, so the save may not have come yet.
    EXPECT_TRUE(eventually([&] { return newest_of(2) == drawn({"BB", "BB"}); }));
    close(SIGTERM);
}

}  // namespace
}  // namespace shatterbox
