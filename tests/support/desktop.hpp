#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>

#include "fracture/run_mask.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

/// The real window on an Xvfb screen of its own, driven with xdotool.
class Desktop : public testing::Test {
public:
    static constexpr Pixel kSize{1280, 720};
    static constexpr Pixel kCentre{640, 360};
    /// Clear of the panel and the status line.
    static constexpr PixelBox kWorldBox{{330, 170}, {1200, 640}};

    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop(Desktop&&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    Desktop& operator=(Desktop&&) = delete;
    ~Desktop() override;

    /// Returns once the first frame is on the screen.
    void open(Arguments arguments);

    /// Ends the game with `signal`, and returns its report.
    nlohmann::json close(int signal);

    std::string xdotool(Arguments arguments);
    void move(Pixel to);
    void click(Pixel at);
    void drag(Pixel from, Pixel to);
    void key(const std::string& name);
    void type(const std::string& text);
    void drop(const std::string& file);

    /// Where a point of the default arena is on the screen.
    static Pixel on_screen(Vec2 point);

    /// The screen, once the game has drawn all the input so far.
    Image screen();

    /// The screen as it is, with the mouse left where it is.
    [[nodiscard]] Image glance() const;

    [[nodiscard]] static bool eventually(const std::function<bool()>& condition);

    Workspace files;
    std::string window;

private:
    TestProcess server_;
    std::string display_;
    std::optional<TestProcess> game_;
};

}  // namespace shatterbox
