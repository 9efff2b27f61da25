#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "fracture/run_mask.hpp"
#include "scene/scene.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

/// The real window on an Xvfb screen of its own, driven with xdotool.
class Desktop : public testing::Test {
public:
    static constexpr Pixel kSize{1280, 720};

    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop(Desktop&&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    Desktop& operator=(Desktop&&) = delete;
    ~Desktop() override;

    /// Returns once the first frame is on the screen.
    void open(Arguments arguments, const Arguments& variables = {});

    /// Ends the game with `signal`, and returns its report.
    nlohmann::json close(int signal);
    /// With 0, it only waits for the game to end.
    Finished end(int signal);
    /// Gives the game that input all at once, as it would find it after a slow frame.
    void while_stalled(const Arguments& input);
    [[nodiscard]] bool running() const { return game_ && game_->running(); }
    /// Takes the X server away, and starts another.
    void lose_the_server();

    [[nodiscard]] const std::string& display() const { return display_; }
    /// Runs a program on the display, and returns what it prints.
    std::string run(const Arguments& command);
    std::string xdotool(Arguments arguments);
    void move(Pixel to);
    [[nodiscard]] bool sees_mouse_at(Pixel spot) const;
    void click(Pixel at);
    void drag(Pixel from, Pixel to);
    void key(const std::string& name);
    void type(const std::string& text);
    void drop(const std::string& file);
    void drop(const std::string& text, const char* type);
    /// Another program copies the file's bytes. Returns once they can be pasted.
    void copy_elsewhere(const std::string& file, const std::string& type);

    void resize(Pixel size);

    /// Of the last frame that was drawn, by name, in the window's pixels, as are all points here.
    [[nodiscard]] std::multimap<std::string, PixelBox> controls() const;
    [[nodiscard]] bool shows(const std::string& name) const { return controls().contains(name); }
    /// Waits for it to show, and to lie still. Throws if it never does.
    [[nodiscard]] PixelBox box_of(const std::string& name);
    [[nodiscard]] Pixel centre_of(const std::string& name);
    void press(const std::string& name) { click(centre_of(name)); }
    /// To that share of its length.
    void slide(const std::string& name, double share);

    /// Where a point of the world is. `arena` is the scene's.
    [[nodiscard]] Pixel on_screen(Vec2 point, Vec2 arena = Scene().arena);
    [[nodiscard]] Pixel middle() { return centre_of("Arena"); }
    /// The arena, without the top, where notices come.
    [[nodiscard]] PixelBox world();

    [[nodiscard]] std::string title();
    /// Returns once the game has drawn all the input so far.
    void settle();

    /// The screen, once the game has drawn all the input so far.
    Image screen();

    /// The screen as it is, with the mouse left where it is.
    [[nodiscard]] Image glance() const;

    [[nodiscard]] static bool eventually(const std::function<bool()>& condition);

    Workspace files;
    std::string window;

private:
    void start_server();
    void stop_server();
    TestProcess& game();

    std::optional<TestProcess> server_;
    std::string display_;
    std::optional<TestProcess> game_;
    std::optional<TestProcess> copier_;
    /// The tests poll the controls far more often than they change, and parsing them is slow.
    mutable std::string parsed_text_;
    mutable std::multimap<std::string, PixelBox> parsed_controls_;
};

}  // namespace shatterbox
