#include <fmt/core.h>

#include "support/footage.hpp"

namespace shatterbox {
namespace {

/// A pale picture breaks before a pale background. A shader's NaN would show there as black.
class ExtremeShot : public Footage {
public:
    static constexpr Rgba kPale{200, 200, 200, 255};

    ExtremeShot() {
        write_square("pale.png", {250, 225, 200, 255});
        files.write("dot.png", Image({1, 1}, {250, 225, 200, 255}));
    }

    void expect_sound_frames(const std::string& picture, const std::string& flags) {
        SCOPED_TRACE(picture + " " + flags);
        const std::vector<Image> frames = film(fmt::format(
            "{} --material ceramic --background #c8c8c8 --size 128x96 --shards 60 --tumble 1 "
            "--burst-spin 300 --crack-time 0.1 --crack-hold 0.15 --focus 0.7 --blur 180 --fps 5 "
            "--seconds 1 {}",
            picture, flags));
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        EXPECT_FALSE(frames.front() == Image(frames[0].size(), kPale));
        EXPECT_FALSE(frames.front() == frames.back());
        for (const Image& frame : frames) {
            EXPECT_EQ(count_in(frame, [](Rgba pixel) { return pixel.r < 3 || pixel.a < 255; }), 0);
        }
    }
};

TEST_F(ExtremeShot, TheCameraMayBeAnywhereAndShardsMayPassIt) {
    for (const char* flags :
         {"--push 0,0,100 --gravity 0 --fps 30 --seconds 0.7", "--camera 0:0:0:0.2 --push 0,0,10",
          "--camera 0:75:0:1", "--camera 0:-75:75:0.2 --extrude 10", "--camera 0:75:-75:5",
          "--camera 0:-75:75:0.2", "--camera 0:-75:0:0.2,0.4:75:0:5 --blur 360 --push 30,0,30"}) {
        expect_sound_frames("pale.png", flags);
    }
}

TEST_F(ExtremeShot, TheLampMayBeAnywhereAndCracksOfAnyWidth) {
    for (const char* flags : {"--light 0,90", "--light 0,-90", "--light 180,0", "--light 0,0",
                              "--light 90,0", "--crack-width 0.1 --glow #ffffff",
                              "--crack-width 20", "--crack-width 20 --glow #ff0000"}) {
        expect_sound_frames("pale.png", flags);
    }
}

TEST_F(ExtremeShot, TheFrameAndThePictureMayBeOfAnySize) {
    expect_sound_frames("pale.png", "--size 2x2");
    expect_sound_frames("pale.png", "--zoom 100");
    expect_sound_frames("pale.png", "--zoom 100 --extrude 1 --push 0,0,10");
    expect_sound_frames("dot.png", "--extrude 1");
    expect_sound_frames("dot.png", "--effect crumble --seconds 4");
}

TEST_F(ExtremeShot, TheLargestFrameShowsWhatASmallOneDoes) {
    const auto shown_at = [&](const char* size) {
        return still(fmt::format("pale.png --shards 60 --tumble 1 --push 0,0,8 --focus 0.5 "
                                 "--blur 180 --without dust --size {}",
                                 size),
                     0.3);
    };
    const Image large = shown_at("3840x2160");
    const Image small = shown_at("240x135");
    const auto unlike = [&](Pixel at) {
        return std::abs(large.row(16 * at.y + 8)[16 * at.x + 8].a - small.row(at.y)[at.x].a) > 128;
    };
    EXPECT_LT(cloud_of(small.size(), unlike).total, 0.1 * cloud_of_alpha(small).total);
}

}  // namespace
}  // namespace shatterbox
