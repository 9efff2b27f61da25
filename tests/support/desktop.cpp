#include "support/desktop.hpp"

#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include "support/x_client.hpp"

namespace shatterbox {
namespace {

constexpr const char* kControlsFile = "controls.json";

std::multimap<std::string, PixelBox> parse_controls(const std::string& text) {
    std::multimap<std::string, PixelBox> boxes;
    const nlohmann::json map = nlohmann::json::parse(text);
    for (const nlohmann::json& control : map["controls"]) {
        const auto box = control["box"].get<std::array<double, 4>>();
        boxes.emplace(control["name"], PixelBox{Pixel(box[0], box[1]), Pixel(box[2], box[3])});
    }
    return boxes;
}

}  // namespace

Desktop::Desktop() {
    start_server();
}

Desktop::~Desktop() {
    game_.reset();
    stop_server();
}

void Desktop::start_server() {
    TestProcess& server =
        server_.emplace(files, Arguments{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24",
                                         "-nolisten", "tcp", "-noreset"});
    if (!eventually([&] { return server.output_so_far().ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start: " + server.wait().err);
    }
    display_ = ":" + std::to_string(std::stoi(server.output_so_far()));
}

void Desktop::stop_server() {
    if (server_) {
        server_->send(SIGTERM);  // So that it removes its socket.
        server_->wait();
    }
}

void Desktop::lose_the_server() {
    stop_server();
    start_server();
}

bool Desktop::eventually(const std::function<bool()>& condition) {
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::seconds(HasFailure() ? 2 : 120);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

void Desktop::open(Arguments arguments, const Arguments& variables) {
    window.clear();
    move(kSize - 1);
    std::filesystem::remove(files.path(kControlsFile));
    arguments.insert(arguments.begin(), {"env", std::string("SHATTERBOX_CONTROLS=") + kControlsFile,
                                         SHATTERBOX_PROGRAM, "--report", "report.json", "--force"});
    arguments.insert(arguments.begin() + 1, variables.begin(), variables.end());
    game_.emplace(files, std::move(arguments), display_);
    if (!eventually([&] { return shows("Arena") || shows("Guide"); })) {
        throw std::runtime_error("the window did not open: " + end(SIGKILL).err);
    }
    window = std::to_string(std::stoul(xdotool({"search", "--name", "Shatterbox"})));
    xdotool({"windowfocus", window});
    settle();
}

TestProcess& Desktop::game() {
    if (!game_) {
        throw std::logic_error("no window is open");
    }
    return *game_;
}

Finished Desktop::end(int signal) {
    game().send(signal);
    return game().wait();
}

void Desktop::while_stalled(const Arguments& input) {
    game().send(SIGSTOP);
    xdotool(input);
    game().send(SIGCONT);
}

nlohmann::json Desktop::close(int signal) {
    const Finished finished = end(signal);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return files.read_json("report.json");
}

std::string Desktop::xdotool(Arguments arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    return run(arguments);
}

std::string Desktop::run(const Arguments& command) {
    const Finished finished = TestProcess(files, command, display_).wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

void Desktop::move(Pixel to) {
    Arguments arguments{"mousemove", std::to_string(to.x), std::to_string(to.y)};
    if (!window.empty()) {
        arguments.insert(arguments.begin() + 1, {"--window", window});
    }
    xdotool(arguments);
}

void Desktop::click(Pixel at) {
    move(at);
    xdotool({"click", "1"});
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
    drop("file://" + files.path(file).string() + "\r\n", "text/uri-list");
}

void Desktop::drop(const std::string& text, const char* type) {
    EXPECT_TRUE(drop_text(display_, std::stoul(window), text, type));
}

void Desktop::copy_elsewhere(const std::string& file, const std::string& type) {
    Arguments xclip{"xclip", "-quiet", "-selection", "clipboard", "-target", type, file};
    copier_.emplace(files, xclip, display_);
    xclip.back() = "-out";
    EXPECT_TRUE(eventually(
        [&] { return TestProcess(files, xclip, display_).wait().out == files.read(file); }));
    settle();
}

void Desktop::resize(Pixel size) {
    xdotool({"windowsize", window, std::to_string(size.x), std::to_string(size.y)});
    settle();
}

std::multimap<std::string, PixelBox> Desktop::controls() const {
    if (!files.has(kControlsFile)) {
        return {};
    }
    if (std::string text = files.read(kControlsFile); text != parsed_text_) {
        parsed_controls_ = parse_controls(text);
        parsed_text_ = std::move(text);
    }
    return parsed_controls_;
}

PixelBox Desktop::box_of(const std::string& name) {
    EXPECT_TRUE(eventually([&] { return shows(name); })) << name;
    settle();
    const std::multimap<std::string, PixelBox> boxes = controls();
    if (!boxes.contains(name)) {
        throw std::runtime_error("the window has no " + name);
    }
    return boxes.lower_bound(name)->second;
}

Pixel Desktop::centre_of(const std::string& name) {
    const PixelBox box = box_of(name);
    return (box.min + box.max) / 2;
}

void Desktop::slide(const std::string& name, double share) {
    const PixelBox box = box_of(name);
    const int y = (box.min.y + box.max.y) / 2;
    drag({box.min.x + 2, y}, {box.min.x + static_cast<int>(share * box.size().x), y});
}

Pixel Desktop::on_screen(Vec2 point, Vec2 arena) {
    const PixelBox box = box_of("Arena");
    return Pixel(box.min.x, box.max.y) + Pixel(point / arena * Vec2(box.size()) * Vec2(1, -1));
}

PixelBox Desktop::world() {
    const PixelBox arena = box_of("Arena");
    return {arena.min + arena.size() / Pixel(20, 8), arena.max - arena.size() / 20};
}

std::string Desktop::title() {
    settle();
    const std::string line = xdotool({"getwindowname", window});
    return line.substr(0, line.size() - 1);
}

// Each frame says where it saw the mouse.
bool Desktop::sees_mouse_at(Pixel spot) const {
    const std::multimap<std::string, PixelBox> boxes = controls();
    return boxes.contains("Mouse") && boxes.find("Mouse")->second.min == spot;
}

// The window's corner has no control and no tooltip.
void Desktop::settle() {
    for (const Pixel spot : {Pixel(1, 0), Pixel(0, 1), Pixel(0, 0)}) {
        move(spot);
        if (!eventually([&] { return sees_mouse_at(spot) || !running(); }) || !running()) {
            throw std::runtime_error("the window stopped drawing: " + end(SIGKILL).err);
        }
    }
}

Image Desktop::glance() const {
    return grab_screen(display_);
}

Image Desktop::screen() {
    settle();
    return glance();
}

}  // namespace shatterbox
