// The sound of the files that `record` writes.

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "record/sound_player.hpp"
#include "record/wav_file.hpp"
#include "support/clips.hpp"
#include "support/listening.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

class ClipSounds : public ProgramTest {
public:
    [[nodiscard]] static Arguments recording(const std::string& out, const Arguments& flags) {
        Arguments arguments{"record", "ring.png", "--out",    out, "--force",
                            "--size", "64x36",    "--shards", "60"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return arguments;
    }

    Heard record_wav(const Arguments& flags) {
        succeed(recording("a.wav", flags));
        return read_wav();
    }

    [[nodiscard]] Heard read_wav() const {
        std::vector<Stereo> samples((std::filesystem::file_size(files.path("a.wav")) - 44) / 4);
        std::ifstream file(files.path("a.wav"), std::ios::binary);
        read_wav_samples(file, 0, samples);
        Heard heard;
        heard.add(samples);
        return heard;
    }

    /// The loudness and the true peak, by ffmpeg's own meter.
    [[nodiscard]] std::pair<double, double> metered(const std::string& name) const {
        const std::string log = TestProcess(files, {"ffmpeg", "-nostats", "-i", name, "-af",
                                                    "ebur128=peak=true", "-f", "null", "-"})
                                    .wait()
                                    .err;
        return {std::stod(log.substr(log.rfind("I:") + 2)),
                std::stod(log.substr(log.rfind("Peak:") + 5))};
    }
};

TEST_F(ClipSounds, AreTheSameAtAnyFrameRate) {
    for (Arguments flags : std::vector<Arguments>{{"--preset", "builtin:sting"},
                                                  {"--seconds", "1.52", "--reverse"},
                                                  {"--seconds", "2.1", "--loop"},
                                                  {"--seconds", "2", "--trim", "0.61,1.5"},
                                                  {"--preset", "builtin:transition"}}) {
        flags.insert(flags.end(), {"--fps", "12"});
        const Heard slow = record_wav(flags);
        for (const char* fps : {"50", "29.97"}) {
            flags.back() = fps;
            EXPECT_GT(correlation_of(slow.left, record_wav(flags).left), 0.995) << flags[1] << fps;
        }
    }
}

TEST_F(ClipSounds, HaveTheLoudnessThatIsAskedForAndATruePeakUnderMinusOne) {
    for (const auto& [out, loudness, flags] :
         std::vector<std::tuple<std::string, double, Arguments>>{
             {"a.wav", -16, {}},
             {"a.wav", -16, {"--power", "0.2"}},
             {"a.wav", -16, {"--effect", "crumble"}},
             {"a.wav", -23, {"--loudness", "-23", "--material", "stone"}},
             {"a.wav", -60, {"--loudness", "-60"}},
             {"a.wav", -16, {"--preset", "builtin:emoji"}},
             {"a.wav", -11, {"--loudness", "-11", "--material", "glass"}},
             {"a.mp4", -16, {"--material", "glass", "--fps", "2"}},
             {"a.webm", -14, {"--loudness", "-14", "--material", "ice", "--fps", "2"}},
             {"a.mov", -16, {"--reverse", "--fps", "2"}}}) {
        succeed(recording(out, flags));
        const auto [lufs, peak] = metered(out);
        EXPECT_NEAR(lufs, loudness, loudness < -50 ? 1.5 : 0.5)
            << out << testing::PrintToString(flags);
        EXPECT_LT(peak, -1) << out << testing::PrintToString(flags);
    }
}

TEST_F(ClipSounds, ThatCannotBeMadeSoLoudSaySoAndStillDoNotClip) {
    const Finished finished =
        succeed(recording("a.wav", {"--loudness", "-5", "--material", "stone", "--power", "0.1"}));
    EXPECT_THAT(finished.err, testing::HasSubstr("too sharp to be made louder than"));
    EXPECT_LT(metered("a.wav").second, -1);
}

TEST_F(ClipSounds, ThatMustFitASizeKeepTheirPeakToo) {
    EXPECT_THAT(succeed(recording("a.webm", {"--max-bytes", "20k", "--fps", "2"})).err,
                testing::HasSubstr("to fit in"));
    EXPECT_LT(metered("a.webm").second, -1);
    expect_refusal(recording("b.wav", {"--max-bytes", "20k"}), 1, "lower the length");
    EXPECT_FALSE(files.has("b.wav"));
}

TEST_F(ClipSounds, FadeWhereTheyAreCut) {
    const Mono sound = record_wav({"--trim", "1,1.3"}).left;
    ASSERT_EQ(sound.size(), 14400U);
    EXPECT_EQ(sound.front(), 0);
    EXPECT_EQ(sound.back(), 0);
    EXPECT_LT(rms_of(between(sound, 0, 0.0005)), rms_of(between(sound, 0.005, 0.015)) / 4);
    EXPECT_LT(rms_of(between(sound, 0.2995, 0.3)), rms_of(between(sound, 0.285, 0.295)) / 4);
    EXPECT_GT(rms_of(between(sound, 0.285, 0.295)), 0.02);
}

TEST_F(ClipSounds, WithNothingToHearAreSilent) {
    EXPECT_EQ(rms_of(record_wav({"--hold", "2", "--seconds", "1.9"}).left), 0);
    succeed({"record", "builtin:showcase", "--seconds", "1", "--out", "a.wav", "--force"});
    EXPECT_EQ(rms_of(read_wav().left), 0);
}

TEST_F(ClipSounds, OfWhatStartsInMotionWaitForTheHold) {
    files.write("thrown.json",
                R"({"objects": [{"image": "ring.png", "x": 4, "y": 3, "height": 1, "vx": 9}]})");
    succeed({"record", "thrown.json", "--hold", "0.5", "--seconds", "2", "--out", "a.wav"});
    const Mono sound = read_wav().left;
    EXPECT_EQ(rms_of(between(sound, 0, 0.5)), 0);
    EXPECT_GT(rms_of(between(sound, 0.5, 0.8)), 0);
}

TEST_F(ClipSounds, AreNeverSilentInSlowMotionAndAreLowerThereAndInStereo) {
    const Heard sting = record_wav({"--preset", "builtin:sting"});
    EXPECT_EQ(rms_of(between(sting.left, 0, 0.5)), 0);
    EXPECT_GT(std::ranges::min(envelope_of(between(sting.left, 1, 2.3), kSampleRate / 20)), 0.005);
    EXPECT_LT(figures_of(between(sting.left, 1.4, 2)).centroid,
              0.7 * figures_of(between(sting.left, 0.95, 1.1)).centroid);
    EXPECT_LT(correlation_of(sting.left, sting.right), 0.8);
    for (const char* ramp : {"0:0.02", "1.1:1,1.2:0"}) {
        const Mono slowest = record_wav({"--seconds", "5", "--ramp", ramp}).left;
        EXPECT_GT(std::ranges::min(envelope_of(between(slowest, 0.55, 4.9), kSampleRate / 10)),
                  0.001)
            << ramp;
    }
}

TEST_F(ClipSounds, ThatAreReversedSwellIntoTheirHit) {
    const Mono sound = record_wav({"--preset", "builtin:play", "--floor", "--background", "room",
                                   "--seconds", "3", "--hold", "0.5", "--reverse"})
                           .left;
    const auto level = [&](double from, double to) { return rms_of(between(sound, from, to)); };
    EXPECT_GT(level(2.05, 2.2), 1.5 * level(0, 0.5));
    EXPECT_GT(level(2.35, 2.5), 1.5 * level(2.05, 2.2));
    // The hit then leaves an echo.
    EXPECT_LT(level(2.6, 2.7), level(2.35, 2.5) / 2);
    EXPECT_GT(level(2.6, 2.7), level(2.35, 2.5) / 100);
}

TEST_F(ClipSounds, EchoInTheRoomThatIsAskedFor) {
    const auto decay_in = [&](const std::string& room) {
        const Finished finished = succeed(
            recording("a.wav", {"--material", "wood", "--power", "0.2", "--room", room,
                                "--background", "#000000", "--ramp", "none", "--seconds", "3"}));
        EXPECT_THAT(finished.err, testing::Not(testing::HasSubstr("does nothing")));
        return rms_of(between(read_wav().left, 1.3, 1.6));
    };
    EXPECT_GT(decay_in("cellar"), 3 * decay_in("terrace"));
}

TEST_F(ClipSounds, AloneNeedNoFfmpegAndNoOpenGl) {
    const Arguments bare{"env",
                         "PATH=",
                         "SDL_VIDEODRIVER=none",
                         "__EGL_VENDOR_LIBRARY_FILENAMES=none",
                         SHATTERBOX_PROGRAM,
                         "record",
                         "ring.png",
                         "--seconds",
                         "1.5",
                         "--out",
                         "A.WAV"};
    const Finished finished = TestProcess(files, bare).wait();
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, testing::HasSubstr("wrote A.WAV: 1.50 s of sound"));
    const nlohmann::json stream = nlohmann::json::parse(output_of(
        files, {"ffprobe", "-v", "error", "-show_streams", "-of", "json", "A.WAV"}))["streams"][0];
    EXPECT_EQ(stream["codec_name"], "pcm_s16le");
    EXPECT_EQ(stream["channels"], 2);
    EXPECT_EQ(stream["duration_ts"], 72000);
    EXPECT_EQ(TestProcess(files, bare).wait().status, 1);  // It exists now.
}

TEST_F(ClipSounds, AreLeftOutByMute) {
    for (const char* out : {"a.webm", "a.mp4", "a.mov"}) {
        succeed(recording(out, {"--mute", "--fps", "2"}));
        EXPECT_EQ(output_of(files, {"ffprobe", "-v", "error", "-show_entries", "stream=codec_type",
                                    "-of", "default=nw=1:nk=1", out})
                      .substr(0, 5),
                  "video");
        EXPECT_EQ(output_of(files, {"ffprobe", "-v", "error", "-select_streams", "a",
                                    "-show_streams", out}),
                  "");
    }
    expect_refusal(recording("a.wav", {"--mute"}), 2, "--mute would leave nothing");
    expect_refusal(recording("a.wav", {"--loudness", "3"}), 2, "--loudness");
    EXPECT_THAT(succeed(recording("a.gif", {"--loudness", "-20", "--fps", "2"})).err,
                testing::HasSubstr("--loudness does nothing in a file with no sound"));
}

TEST(SoundPlayer, HearsEachStrikeOfAPausedTakeWhenItIsShown) {
    Take take{
        scene_of({object_of(square_sprite(40))}, {{Setting::Material, material_named("metal")}})};
    take.scene.actions = {{0, ShatterAction{.point = kMiddle}},
                          {0, ShatterAction{.point = kMiddle}}};
    const auto cue = [](double seconds, std::size_t actions) {
        return Cue{seconds, 0, kMiddle, {16, 9}, actions};
    };
    take.scene.shot.cues = std::vector{cue(0, 0), cue(0.3, 1), cue(1.5, 2), cue(2, 2)};
    SoundPlayer player(take, Schedule(take, spec_of(take)));
    Heard heard;
    while (std::ssize(heard.left) < std::ptrdiff_t{2} * kSampleRate) {
        if (const std::optional<Block> block = player.next()) {
            heard.add(*block);
        }
    }
    EXPECT_EQ(rms_of(between(heard.left, 0, 0.29)), 0);
    EXPECT_GT(rms_of(between(heard.left, 0.3, 0.35)), 0.01);
    EXPECT_GT(rms_of(between(heard.left, 1.5, 1.55)), 3 * rms_of(between(heard.left, 1.44, 1.49)));
}

}  // namespace
}  // namespace shatterbox
