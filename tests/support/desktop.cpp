#include "support/desktop.hpp"

#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include "play/camera.hpp"
#include "scene/scene.hpp"
#include "support/x_client.hpp"

namespace shatterbox {
namespace {

/// A slider, whose tooltip shows that the game has caught up, and a spot that the tooltip covers.
constexpr Pixel kSentinel{60, 76};
constexpr Pixel kInTooltip{90, 116};
constexpr Rgba kTooltipColour{24, 29, 47, 255};
constexpr Pixel kParked{1270, 400};

}  // namespace

Desktop::Desktop()
    : server_(files, {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
                      "-noreset"}) {
    if (!eventually([&] { return server_.output_so_far().ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start: " + server_.wait().err);
    }
    display_ = ":" + std::to_string(std::stoi(server_.output_so_far()));
}

Desktop::~Desktop() {
    game_.reset();
    server_.send(SIGTERM);  // So that it removes its socket.
    server_.wait();
}

bool Desktop::eventually(const std::function<bool()>& condition) {
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::seconds(HasFailure() ? 2 : 45);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return true;
}

void Desktop::open(Arguments arguments) {
    move(kParked);
    arguments.insert(arguments.begin(), {SHATTERBOX_PROGRAM, "--report", "report.json", "--force"});
    game_.emplace(files, std::move(arguments), display_);
    if (!eventually([&] { return glance().row(kCentre.y)[kCentre.x] != Rgba{0, 0, 0, 255}; })) {
        game_->send(SIGKILL);
        throw std::runtime_error("the window did not open: " + game_->wait().err);
    }
    window = std::to_string(std::stoul(xdotool({"search", "--name", "Shatterbox"})));
    xdotool({"windowfocus", window});
}

nlohmann::json Desktop::close(int signal) {
    if (!game_) {
        throw std::logic_error("no window is open");
    }
    game_->send(signal);
    const Finished finished = game_->wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return files.read_json("report.json");
}

std::string Desktop::xdotool(Arguments arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    const Finished finished = TestProcess(files, std::move(arguments), display_).wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

void Desktop::move(Pixel to) {
    xdotool({"mousemove", std::to_string(to.x), std::to_string(to.y)});
}

void Desktop::click(Pixel at) {
    xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "click", "1"});
}

void Desktop::drag(Pixel from, Pixel to) {
    move(from);
    xdotool({"mousedown", "1"});
    move((from + to) / 2);
    move(to);
    xdotool({"mouseup", "1"});
}

void Desktop::key(const std::string& name) {
    xdotool({"key", name});
}

void Desktop::type(const std::string& text) {
    xdotool({"type", text});
}

void Desktop::drop(const std::string& file) {
    EXPECT_TRUE(drop_file(display_, std::stoul(window), files.path(file).string()));
}

Pixel Desktop::on_screen(Vec2 point) {
    return pixel_at(Camera()
                        .view(Scene().arena, Vec2(kSize), {{255, 68}, Vec2(kSize)})
                        .world_to_screen()(point));
}

Image Desktop::glance() const {
    return grab_screen(display_);
}

Image Desktop::screen() {
    const auto tooltip_shows = [&] {
        return glance().row(kInTooltip.y)[kInTooltip.x] == kTooltipColour;
    };
    move(kSentinel);
    EXPECT_TRUE(eventually(tooltip_shows));
    move(kParked);
    EXPECT_TRUE(eventually([&] { return !tooltip_shows(); }));
    return glance();
}

}  // namespace shatterbox
