#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "support/desktop.hpp"

namespace shatterbox {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kOldOpenGl = "MESA_GL_VERSION_OVERRIDE=2.1";
constexpr const char* kNoEgl = "__EGL_VENDOR_LIBRARY_FILENAMES=missing.json";

/// The first one that is not black.
std::optional<Pixel> lit_pixel(const Image& screen) {
    const std::span<const Rgba> pixels = screen.pixels();
    const auto lit =
        std::ranges::find_if(pixels, [](Rgba pixel) { return pixel != Rgba{0, 0, 0, 255}; });
    if (lit == pixels.end()) {
        return std::nullopt;
    }
    const auto index = static_cast<int>(lit - pixels.begin());
    return Pixel(index % screen.size().x, index / screen.size().x);
}

/// Starts the game on a working display, with something taken away through the environment.
class Startup : public Desktop {
public:
    [[nodiscard]] TestProcess start(Arguments variables, const Arguments& arguments = {}) const {
        variables.insert(variables.begin(), "env");
        // A window that does open would otherwise stay open.
        variables.insert(variables.end(), {"timeout", "60", SHATTERBOX_PROGRAM});
        variables.insert(variables.end(), arguments.begin(), arguments.end());
        return {files, variables, display()};
    }

    /// The message.
    [[nodiscard]] std::string refusal(const Arguments& variables,
                                      const Arguments& arguments = {}) const {
        const Finished finished = start(variables, arguments).wait();
        EXPECT_EQ(finished.status, 1) << variables[0];
        return finished.err;
    }
};

TEST_F(Startup, NeverOpensAWindowThatNobodyCanSee) {
    for (const std::string& variable : Arguments{
             "DISPLAY=", "DISPLAY=nonsense", "DISPLAY=" + display() + ".7",
             "SDL_VIDEODRIVER=offscreen", "SDL_VIDEODRIVER=dummy", "SDL_VIDEODRIVER=nonsense"}) {
        EXPECT_THAT(refusal({variable}),
                    AllOf(HasSubstr("cannot open a display"), HasSubstr("check DISPLAY")))
            << variable;
    }
}

TEST_F(Startup, SaysWhatToInstallWithoutOpenGl33) {
    const Arguments no_library{"SDL_OPENGL_LIBRARY=missing.so", "SDL_VIDEO_GL_DRIVER=missing.so",
                               "SDL_VIDEO_EGL_DRIVER=missing.so"};
    const auto advice = AllOf(HasSubstr("OpenGL 3.3"), HasSubstr("libgl1-mesa-dri"));
    for (const Arguments& variables : {Arguments{kOldOpenGl}, no_library}) {
        EXPECT_THAT(refusal(variables), advice);
    }
    for (const Arguments& variables : {Arguments{kOldOpenGl}, {kNoEgl, "DISPLAY="}}) {
        EXPECT_THAT(refusal(variables, {"record", "builtin:vase", "--out", "vase.gif"}), advice);
        EXPECT_FALSE(files.has("vase.gif"));
    }
}

TEST_F(Startup, RecordsOnTheNextDeviceOrInAHiddenWindow) {
    const auto record = [&](const Arguments& variables) {
        const Finished finished =
            start(variables, {"record", "builtin:vase", "--out", "a", "--force", "--seconds", "0.1",
                              "--size", "160x90"})
                .wait();
        EXPECT_EQ(finished.status, 0) << finished.err;
        return std::pair(files.read_image("a/frame_00001.png"), finished.err);
    };
    const Image usual = record({"DISPLAY="}).first;
    const auto [on_second, said] =
        record({"DISPLAY=", "SDL_VIDEO_EGL_DRIVER=" SHATTERBOX_OLD_FIRST_DEVICE});
    EXPECT_THAT(said, HasSubstr("the first device refuses"));
    EXPECT_EQ(on_second, usual);
    EXPECT_EQ(record({kNoEgl}).first, usual);
    EXPECT_FALSE(lit_pixel(glance()));
}

TEST_F(Startup, ShowsTheMessageInABoxWhenStartedFromTheDesktop) {
    TestProcess game = start({kOldOpenGl, "SHATTERBOX_ERROR_BOX=1"});
    std::optional<Pixel> corner;
    ASSERT_TRUE(eventually([&] { return (corner = lit_pixel(glance())).has_value(); }));
    // xdotool cannot find the box by its name in every version of SDL.
    move(corner.value_or(Pixel()) + 4);
    const std::string under_mouse = xdotool({"getmouselocation"});
    xdotool({"windowfocus",
             std::to_string(std::stoul(under_mouse.substr(under_mouse.rfind(':') + 1)))});
    ASSERT_TRUE(eventually([&] {
        key("Return");
        return !lit_pixel(glance());
    }));
    const Finished finished = game.wait();
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("OpenGL 3.3"));
}

TEST_F(Startup, TheWindowHasTheClassOfTheDesktopEntry) {
    open({"builtin:vase"});
    EXPECT_EQ(xdotool({"search", "--class", "^shatterbox$"}), window + "\n");
    close(SIGTERM);
}

}  // namespace
}  // namespace shatterbox
