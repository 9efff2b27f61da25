#include <csignal>
#include <cstdlib>

#include "fracture/random.hpp"
#include "support/desktop.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

int number_from(const char* variable, int usual) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::stoi(text) : usual;
}

/// Works the real window at random. The seed fixes its draws; what they land on also depends on how
/// fast the machine is. scripts/monkey runs it for longer, under the sanitizers.
class WindowMonkey : public Desktop {
public:
    template <class List>
    auto any_of(const List& list) {
        return *std::next(list.begin(), random.below(static_cast<int>(list.size())));
    }

    Pixel anywhere() { return {random.below(size.x), random.below(size.y)}; }

    /// Anywhere but on Quit, whose menu may lie over another control.
    void click_safely(Pixel at) {
        const std::multimap<std::string, PixelBox> boxes = controls();
        const auto quit = boxes.find("Quit");
        if (PixelBox{{0, 0}, size}.contains(at) &&
            (quit == boxes.end() ||
             !PixelBox{quit->second.min - 9, quit->second.max + 9}.contains(at))) {
            click(at);
        }
    }

    void press_any_control() {
        const PixelBox box = any_of(controls()).second;
        click_safely((box.min + box.max) / 2);
    }

    void use_mouse() {
        constexpr Pixel kBelowTheMenus{0, 30};
        if (const int draw = random.below(6); draw == 0) {
            move(anywhere());
            xdotool({"click", random.below(2) == 0 ? "4" : "5"});
        } else if (draw < 3 && !shows("Quit")) {
            const Pixel from = glm::max(anywhere(), kBelowTheMenus);
            drag(from, glm::max(anywhere(), kBelowTheMenus));
        } else {
            click_safely(anywhere());
        }
    }

    void take_step(int step) {
        static const Arguments keys{
            "1",      "2",        "3",      "4",      "5",      "6",
            "7",      "8",        "9",      "0",      "x",      "space",
            "period", "s",        "r",      "t",      "l",      "n",
            "h",      "k",        "e",      "Home",   "End",    "Escape",
            "Escape", "F1",       "F3",     "F5",     "F6",     "F10",
            "F12",    "ctrl+z",   "ctrl+z", "ctrl+y", "ctrl+s", "ctrl+shift+s",
            "ctrl+o", "ctrl+n",   "ctrl+b", "ctrl+e", "ctrl+d", "F8",
            "Left",   "BackSpace"};
        const int draw = random.below(20);
        if (shows("File name")) {  // A click might lead the dialog out of the workspace.
            type(any_of(Arguments{"a", "b.json", "ring.png", "one.json"}));
            xdotool({"key", draw < 15 ? "Return" : "Escape"});
        } else if (step % 50 == 5 || step % 50 == 12) {
            xdotool({"key", "Escape", "F9"});
        } else if (step % 25 == 8 || draw == 0) {
            resize(size = {480 + random.below(800), 320 + random.below(400)});
        } else if (draw == 1) {
            drop(any_of(Arguments{"ring.png", "one.json", "old.json", "bad.json"}));
        } else if (draw < 8) {
            key(any_of(keys));
        } else if (draw < 13) {
            press_any_control();
        } else {
            use_mouse();
        }
        settle();
    }

    Random random{static_cast<std::uint64_t>(number_from("MONKEY_SEED", 1))};
    Pixel size = kSize;
};

TEST_F(WindowMonkey, CannotCrashTheWindow) {
    files.write("ring.png", ring_image(64));
    files.write("one.json", R"({"objects": [{"image": "builtin:bottle"}]})");
    files.write("bad.json", R"({"objects": 3})");
    files.write(".config/shatterbox/preferences.json", R"({"take_format": ".gif"})");
    std::filesystem::copy(SHATTERBOX_SAMPLES "/saved_v1.json", files.path("old.json"));
    open({"--save", "replay.json"});
    bool rendered = false;
    const int steps = number_from("MONKEY_STEPS", 100);
    for (int step = 0; step < steps; ++step) {
        take_step(step);
        rendered = rendered || shows("Rendering");
    }
    EXPECT_TRUE(rendered);
    close(SIGTERM);
    const Finished run = files.shatterbox({"run", "replay.json", "--ticks", "0"});
    EXPECT_EQ(run.status, 0) << run.err;
}

}  // namespace
}  // namespace shatterbox
