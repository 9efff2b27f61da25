#include <gmock/gmock.h>

#include <csignal>

#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/x_client.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

constexpr const char* kDesktopsDialog = "SHATTERBOX_FILE_DIALOG=desktop";

class AnyDesk : public Desktop {
public:
    AnyDesk() {
        files.write(
            "one.json",
            R"({"objects": [{"image": "builtin:pane", "x": 8, "y": 4.5, "pinned": true}]})");
    }

    bool comes_to_be_called(const std::string& name) {
        return eventually([&] { return title() == name + " - Shatterbox"; });
    }

    bool comes_to_show(const std::string& name) { return box_of(name).size().x > 0; }

    int menu_height() { return box_of("File menu").size().y; }

    /// 4 and 5 are up and down, and 6 and 7 left and right.
    PixelBox arena_after_scrolling(const std::string& button, const std::string& held = "Super_R") {
        move(kSize / 2);
        xdotool({"keydown", held, "sleep", "0.1", "click", button});
        settle();
        xdotool({"keyup", held});
        return box_of("Arena");
    }
};

// xdotool takes a number for the key in that place.
TEST_F(AnyDesk, ShortcutsWorkOnRussianAndFrenchKeyboards) {
    struct Layout {
        std::string name, a, r, s, z, minus;
        Arguments steps;
    };
    for (const Layout& keys : {Layout{"ru", "38", "27", "39", "52", "20", {"60", "61"}},
                               Layout{"fr", "24", "27", "39", "25", "15", {"shift+59", "60"}}}) {
        SCOPED_TRACE(keys.name);
        run({"setxkbmap", keys.name});
        open({"one.json", "--paused"});
        click(middle());
        settle();
        key(keys.r);
        for (const std::string& step : keys.steps) {
            key(step);
            settle();
        }
        press("Place");
        click(on_screen({3, 1}));
        click(on_screen({13, 1}));
        key("ctrl+" + keys.z);
        key("ctrl+shift+" + keys.s);
        EXPECT_TRUE(comes_to_show("File name"));
        xdotool({"key", "shift+10", "keydown", "ctrl", "key", keys.a});
        settle();
        xdotool({"keyup", "ctrl", "key", "shift+14", "Return"});
        const std::string name = keys.name == "ru" ? "%.json" : "5.json";
        EXPECT_TRUE(comes_to_be_called(name));
        EXPECT_EQ(files.read_json(name)["objects"].size(), 2U);
        const int usual = menu_height();
        key("ctrl+" + keys.minus);
        EXPECT_LT(menu_height(), usual);
        const nlohmann::json report = close(SIGTERM);
        EXPECT_EQ(report["tick"], 2);
        EXPECT_EQ(report["pieces"].size(), 2U);
    }
}

TEST_F(AnyDesk, TheUiFollowsTheDesktopsScaleAndRemembersItsOwn) {
    open({"one.json"});
    const int usual = menu_height();
    xdotool(
        {"key", "ctrl+equal", "ctrl+plus", "ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+minus"});
    EXPECT_NEAR(menu_height(), 1.5 * usual, 2);
    close(SIGTERM);

    open({"one.json"});
    EXPECT_NEAR(menu_height(), 1.5 * usual, 2);
    key("ctrl+0");
    EXPECT_EQ(menu_height(), usual);
    close(SIGTERM);

    set_resources(display(), "Xft.dpi:\t192\n");
    open({"one.json"});
    EXPECT_NEAR(menu_height(), 2 * usual, 2);
    close(SIGTERM);
}

TEST_F(AnyDesk, ScrollingPansAndZooms) {
    open({"one.json"});
    const PixelBox start = box_of("Arena");
    const PixelBox aside = arena_after_scrolling("7");
    EXPECT_NEAR(aside.min.x, start.min.x - 45, 1);
    EXPECT_NEAR(arena_after_scrolling("4", "shift").min.y, start.min.y + 45, 1);
    EXPECT_NEAR(arena_after_scrolling("4").size().x, 1.2 * start.size().x, 2);

    key("Home");
    press("View menu");
    press("Touchpad: scroll pans, Ctrl zooms");
    EXPECT_NEAR(arena_after_scrolling("5").min.y, start.min.y - 45, 1);
    EXPECT_NEAR(arena_after_scrolling("4", "ctrl").size().x, 1.2 * start.size().x, 2);
    close(SIGTERM);
}

TEST_F(AnyDesk, TheWheelActsWhereItWasTurnedEvenInASlowFrame) {
    open({"one.json"});
    const PixelBox start = box_of("Arena");
    move(kSize / 2);
    while_stalled({"click", "4", "mousemove", "--window", window, "1", "1"});
    EXPECT_NEAR(box_of("Arena").size().x, 1.2 * start.size().x, 2);
    close(SIGTERM);
}

TEST_F(AnyDesk, EachScriptHasLettersOfItsOwn) {
    const auto as_shown = [&](const std::string& name) {
        files.write("shown/" + name + ".json", files.read("one.json"));
        key("ctrl+o");
        const PixelBox row = box_of(name + ".json");
        const Image image = screen().part(row.min, row.size());
        key("Escape");
        std::filesystem::remove(files.path("shown/" + name + ".json"));
        return image;
    };
    files.write("shown/~.json", files.read("one.json"));
    open({"shown/~.json"});
    const Image unknown = as_shown("\U0010fffd");
    for (const std::string letter : {"Ł", "ệ", "Ω", "Ж", "א", "ა"}) {
        EXPECT_GT(count_differences(as_shown(letter), unknown, 40), 10) << letter;
    }
    EXPECT_EQ(count_differences(as_shown("\U0010fffc"), unknown, 40), 0);
    close(SIGTERM);
}

TEST_F(AnyDesk, AsksThePortalForFiles) {
    files.write("bus.conf",
                "<busconfig><listen>unix:tmpdir=/tmp</listen><policy context='default'>"
                "<allow own='*'/><allow send_destination='*'/><allow "
                "receive_sender='*'/></policy></busconfig>");
    const TestProcess bus(files, {"dbus-daemon", "--config-file=bus.conf", "--print-address"});
    ASSERT_TRUE(eventually([&] { return bus.output_so_far().ends_with('\n'); }));
    const std::string said = bus.output_so_far();
    const std::string address = "DBUS_SESSION_BUS_ADDRESS=" + said.substr(0, said.size() - 1);
    const std::string folder = "file://" + files.path().string();
    TestProcess portal(files, {"env", address, SHATTERBOX_MOCK_PORTAL, "", folder + "one.json",
                               folder + "%C5%81%20a", folder + "one"});
    ASSERT_TRUE(eventually([&] { return portal.output_so_far() == "ready\n"; }));

    open({"builtin:vase"}, {address, kDesktopsDialog, "LSAN_OPTIONS=detect_leaks=0"});
    key("ctrl+o");
    EXPECT_TRUE(eventually([&] { return portal.output_so_far().ends_with("}\n"); }));
    EXPECT_TRUE(eventually([&] { return settle(), !shows("Cancel"); }));
    key("ctrl+o");
    EXPECT_TRUE(comes_to_be_called("one.json"));
    key("ctrl+shift+s");
    EXPECT_TRUE(comes_to_be_called("Ł a.json"));

    // The desktop has not asked about the name with its extension.
    key("ctrl+shift+s");
    EXPECT_TRUE(comes_to_show("Replace it"));
    key("Escape");
    EXPECT_EQ(portal.wait().out,
              "ready\nOpenFile ssa{sv}\nOpenFile ssa{sv}\nSaveFile ssa{sv}\nSaveFile ssa{sv}\n");
    close(SIGTERM);
}

TEST_F(AnyDesk, AsksZenityWithNoPortalAndThenShowsItsOwnDialog) {
    files.write("bin/zenity",
                "#!/bin/sh\necho \"$*\" > \"$HOME/asked\"\n"
                "echo 'Gtk-WARNING: a theme' >&2\necho \"$HOME/one.json\"\n");
    std::filesystem::permissions(files.path("bin/zenity"), std::filesystem::perms::owner_all);
    open({"builtin:vase"}, {"PATH=" + files.path("bin").string(), kDesktopsDialog});
    key("ctrl+o");
    EXPECT_TRUE(comes_to_be_called("one.json"));
    EXPECT_THAT(files.read("asked"), HasSubstr("*.png"));

    std::filesystem::remove(files.path("bin/zenity"));
    key("ctrl+o");
    EXPECT_TRUE(comes_to_show("File name"));
    close(SIGTERM);
}

TEST_F(AnyDesk, ATakeAndAnExportAreGifsWhereThereIsNoFfmpeg) {
    const auto gifs = [&] {
        return std::ranges::count_if(
            std::filesystem::directory_iterator(files.path()),
            [](const auto& entry) { return entry.path().extension() == ".gif"; });
    };
    open({"one.json"}, {"PATH=/nowhere"});
    xdotool({"key", "F9", "sleep", "0.3", "key", "F9"});
    EXPECT_TRUE(eventually([&] { return gifs() == 1; }));
    close(SIGTERM);

    files.write("small.json",
                R"({"version": 3, "shot": {"format": "mov", "size": "64x36", "seconds": 0.2}})");
    open({"builtin:vase", "--preset", "small.json"}, {"PATH=/nowhere"});
    key("ctrl+e");
    press("Export");
    EXPECT_TRUE(eventually([&] { return gifs() == 2; }));
    close(SIGTERM);
}

}  // namespace
}  // namespace shatterbox
