#include <nlohmann/json.hpp>

#include <cstring>
#include <numeric>

#include "support/clips.hpp"
#include "support/program_test.hpp"
#include "support/sound_figures.hpp"
#include "support/videos.hpp"

namespace shatterbox {
namespace {

/// Clips of two counting videos: a blue one with a low tone, and a green one with a high tone.
class FootageClip : public ProgramTest {
public:
    FootageClip() {
        write_counting_video(files, "blue.mp4", counting_input(4, "15", 0, 220, "320x180"),
                             "-f lavfi -i sine=f=375:d=4");
        write_counting_video(files, "green.mp4", counting_input(4, "15", 220, 0),
                             "-f lavfi -i sine=f=750:d=4");
    }

    std::vector<Image> make(Arguments options) {
        options.insert(options.begin(), {"record", "--out", "frames"});
        succeed(options);
        return decode_clip(files, "frames");
    }

    /// The share of the power between those seconds that is at that pitch.
    [[nodiscard]] double share_of_tone(const std::string& file, int hertz, double from,
                                       double to) const {
        const std::string bytes =
            output_of(files, {"ffmpeg", "-v", "error", "-i", file, "-ac", "1", "-f", "f64le", "-"});
        Mono sound(bytes.size() / sizeof(double));
        std::memcpy(sound.data(), bytes.data(), bytes.size());
        const Mono powers = power_spectrum(between(sound, from, to), 1024);
        const int step = hertz * 1024 / 48000;
        return (powers[step - 1] + powers[step] + powers[step + 1]) /
               std::accumulate(powers.begin(), powers.end(), 1e-12);
    }
};

bool is_of_blue_video(Rgba pixel) {
    return pixel.b > 60 && pixel.b > 2 * pixel.g;
}

TEST_F(FootageClip, IsTheFootageInItsSizeAndRateUntilItIsStruck) {
    const std::vector<Image> frames =
        make({"blue.mp4", "--start", "1", "--seconds", "1", "--no-effects"});
    ASSERT_EQ(frames.size(), 15U);
    ASSERT_EQ(frames[0].size(), Pixel(320, 180));
    // The strike comes after frame 7, and the shards keep still until the end.
    for (int frame = 0; frame < 14; ++frame) {
        const Image right({320, 180}, {static_cast<std::uint8_t>(4 * (15 + frame)), 0, 220, 255});
        EXPECT_EQ(count_differences(frames[frame], right, 2), 0) << frame;
    }
}

TEST_F(FootageClip, GoesOnPlayingOnEveryShard) {
    const std::vector<Image> frames =
        make({"blue.mp4", "--preset", "builtin:classic", "--gravity", "0", "--burst", "0.5",
              "--zoom", "0.5", "--seconds", "3", "--no-effects"});
    EXPECT_GT(box_of_opaque(frames[44]).size().x, box_of_opaque(frames[0]).size().x + 20);
    const auto is_stale = [](Rgba pixel) { return pixel.a == 255 && count_shown_by(pixel) != 44; };
    EXPECT_EQ(count_in(frames[44], is_stale), 0);
}

TEST_F(FootageClip, PlaysForwardBehindARevealAndHoldsItsLastFrame) {
    const std::vector<Image> frames =
        make({"ring.png", "--preset", "builtin:reveal", "--background", "green.mp4", "--start", "2",
              "--no-effects"});
    ASSERT_EQ(frames.size(), 45U);
    EXPECT_EQ(count_shown_by(frames[0].row(0)[0]), 30);
    EXPECT_EQ(count_shown_by(frames[25].row(0)[0]), 55);
    EXPECT_EQ(count_shown_by(frames[44].row(0)[0]), 59);
}

TEST_F(FootageClip, OfAScreenHasThreeHitsThatStayAndFallsAwayToTheSecondVideo) {
    succeed({"record", "blue.mp4", "--preset", "builtin:screen", "--background", "green.mp4",
             "--out", "a.mp4"});
    const std::vector<Image> frames = decode_clip(files, "a.mp4");
    ASSERT_GT(frames.size(), 40U);
    const auto cracked = [&](int frame) {
        const Image plain({320, 180}, {static_cast<std::uint8_t>(4 * frame), 0, 220, 255});
        return count_differences(frames[frame], plain, 24);
    };
    // The hits come at frames 11, 19 and 27.
    EXPECT_EQ(cracked(10), 0);
    EXPECT_GT(cracked(14), 100);
    EXPECT_NEAR(cracked(18), cracked(14), 0.2 * cracked(14));
    EXPECT_GT(cracked(22), 1.3 * cracked(18));
    EXPECT_NEAR(cracked(26), cracked(22), 0.2 * cracked(22));
    EXPECT_GT(cracked(29), 1.3 * cracked(26));
    EXPECT_GT(count_in(frames[29], is_of_blue_video), 0.8 * 320 * 180);
    // The second video is seen clear for the last second.
    for (const std::size_t frame : {frames.size() - 15, frames.size() - 1}) {
        const auto count = static_cast<std::uint8_t>(4 * std::min<std::size_t>(frame, 59));
        EXPECT_EQ(count_differences(frames[frame], Image({320, 180}, {count, 220, 0, 255}), 12), 0);
    }

    EXPECT_GT(share_of_tone("a.mp4", 375, 0.1, 0.6), 0.95);
    const double end = static_cast<double>(frames.size()) / 15 - 1;  // Of the fall.
    EXPECT_GT(share_of_tone("a.mp4", 750, end - 0.25, end - 0.05), 0.5);
    EXPECT_LT(share_of_tone("a.mp4", 375, end - 0.25, end - 0.05), 0.02);
}

}  // namespace
}  // namespace shatterbox
