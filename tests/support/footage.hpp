#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "record/frame_composer.hpp"
#include "render/gl_window.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

constexpr Rgba kOpaqueWhite{255, 255, 255, 255};
constexpr Rgba kOpaqueBlack{0, 0, 0, 255};

/// Makes the frames that `record` would write, but in this process, so that the shaders are
/// compiled once. A command is a file and flags, with spaces between. Unless it says otherwise, the
/// break is the classic one, with no hold, and the frame is 240x180 and transparent.
class Footage : public testing::Test {
public:
    /// Writes a square of one colour, which is too large to be taken for pixel art.
    void write_square(const std::string& name, Rgba colour) const;

    [[nodiscard]] Take take(const std::string& command) const;
    std::vector<Image> film(const std::string& command);
    /// The frame that is nearest to that time. No other is drawn.
    Image still(const std::string& command, double seconds);

    Workspace files;
    GlWindow context{GlWindow::Kind::Offscreen};
    FrameComposer composer;
};

/// The mean of a pixel's levels, as it shows on black.
double brightness_of(Rgba pixel);

/// How an amount is laid out over a picture.
struct Cloud {
    double total = 0;
    Vec2 centre{};
    double radius = 0;  ///< The root mean square of the distance from the centre.
};

Cloud cloud_of(Pixel size, const std::function<double(Pixel)>& amount);
/// An opaque pixel counts as 1.
Cloud cloud_of_alpha(const Image& image);

}  // namespace shatterbox
