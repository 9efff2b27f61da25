#include <chrono>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/clips.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr Pixel kSize{160, 96};
constexpr Rgba kOrange{240, 120, 30, 255};

class Record : public ProgramTest {
public:
    Record() { files.write("block.png", Image({64, 64}, kOrange)); }

    /// 1.2 seconds at 10 frames a second, with the break after frame 5.
    static Arguments clip(const std::string& out, const Arguments& options = {}) {
        Arguments arguments{"record",         "block.png", "--out=" + out, "--size", "160x96",
                            "--fps",          "10",        "--seconds",    "1.2",    "--preset",
                            "builtin:classic"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return arguments;
    }

    [[nodiscard]] Image frame(const std::string& folder, int number) const {
        return files.read_image(folder + (number < 10 ? "/frame_0000" : "/frame_000") +
                                std::to_string(number) + ".png");
    }

    [[nodiscard]] bool has_scratch() const {
        return std::ranges::any_of(
            std::filesystem::directory_iterator(files.path()), [](const auto& entry) {
                return entry.path().filename().string().starts_with(".shatterbox");
            });
    }
};

TEST_F(Record, EachFormatHasTheSizeLengthAndColours) {
    for (const auto& [file, codec] :
         {std::pair("a.mp4", "h264"), {"a.webm", "vp9"}, {"a.mov", "prores"}, {"a.gif", "gif"}}) {
        SCOPED_TRACE(file);
        succeed(clip(file));
        const json info = probe_clip(files, file);
        EXPECT_EQ(info["streams"][0]["codec_name"], codec);
        EXPECT_EQ(info["streams"][0]["width"], kSize.x);
        EXPECT_NEAR(std::stod(info["format"]["duration"].get<std::string>()), 1.2, 0.06);
        const std::vector<Image> frames = decode_clip(files, file);
        ASSERT_EQ(frames.size(), 12U);
        EXPECT_LE(difference(frames[0].row(40)[80], kOrange), 4);
        EXPECT_GT(count_differences(frames[0], frames[11], 60), 1000);
    }
    const json video = probe_clip(files, "a.mp4")["streams"][0];
    EXPECT_EQ(video["pix_fmt"], "yuv420p");
    EXPECT_EQ(video["color_space"], "bt709");
    EXPECT_THAT(files.read("a.gif"), HasSubstr("NETSCAPE2.0"));
}

TEST_F(Record, TransparencyHasNoDarkFringeAndLeavesNoTrails) {
    for (const std::string file : {"a.mov", "a.webm", "a.gif", "a.webp", "a.apng", "a"}) {
        SCOPED_TRACE(file);
        succeed(clip(file, {"--background", "transparent", "--no-effects", "--seconds", "3"}));
        const std::vector<Image> frames = decode_clip(files, file);
        ASSERT_EQ(frames.size(), 30U);
        EXPECT_GE(frames[0].row(48)[80].a, 250);
        EXPECT_LE(frames[0].row(2)[2].a, 5);
        EXPECT_EQ(
            std::ranges::count_if(frames[8].pixels(), [](Rgba p) { return p.a > 50 && p.r < 190; }),
            0);
        EXPECT_EQ(std::ranges::count_if(frames[29].pixels(), [](Rgba p) { return p.a > 20; }), 0);
    }
}

TEST_F(Record, TheSoundComesAtTheBreak) {
    succeed(clip("a.mp4"));
    const std::string bytes = output_of(files, {"ffmpeg", "-v", "error", "-i", "a.mp4", "-ac", "1",
                                                "-ar", "8000", "-f", "f32le", "-"});
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    const auto first =
        std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.05F; });
    EXPECT_NEAR(static_cast<double>(first - samples.begin()) / 8000, 0.5, 0.03);
}

TEST_F(Record, FramesRepeatReverseLoopSlowDownAndFillASheet) {
    succeed(clip("a"));
    succeed(clip("again"));
    succeed(clip("back", {"--reverse"}));
    succeed(clip("loop", {"--loop", "--seconds", "2.2"}));
    succeed(clip("slow", {"--speed", "0.5"}));
    succeed(clip("sheet.png", {"--sheet"}));
    for (int number = 1; number <= 12; ++number) {
        EXPECT_EQ(frame("a", number), frame("again", number));
        EXPECT_EQ(frame("a", number), frame("back", 13 - number));
    }
    EXPECT_EQ(frame("loop", 12), frame("a", 12));
    EXPECT_EQ(frame("loop", 15), frame("a", 9));
    EXPECT_EQ(frame("loop", 22), frame("a", 2));
    EXPECT_LT(count_differences(frame("slow", 12), frame("a", 9), 100), 300);
    const json last = files.read_json("sheet.json")["frames"]["sheet_00012"]["frame"];
    EXPECT_EQ(
        files.read_image("sheet.png").row(last["y"].get<int>() + 70)[last["x"].get<int>() + 80],
        frame("a", 12).row(70)[80]);
}

TEST_F(Record, ABackgroundReplacesTheBackdropAndAFloorCanStay) {
    files.write("blue.png", Image({5, 3}, {0, 0, 255, 255}));
    succeed(clip("bare", {"--background", "#102030", "--seconds", "3"}));
    succeed(clip("floor", {"--background", "blue.png", "--seconds", "3", "--floor"}));
    succeed(clip("crumbled", {"--background", "#102030", "--effect", "crumble", "--seconds", "2"}));
    EXPECT_EQ(frame("bare", 30), Image(kSize, {16, 32, 48, 255}));
    EXPECT_EQ(frame("floor", 30).row(2)[2], (Rgba{0, 0, 255, 255}));
    EXPECT_GT(count_differences(frame("floor", 30), Image(kSize, {0, 0, 255, 255})), 2000);
    EXPECT_GT(count_differences(frame("crumbled", 1), frame("crumbled", 20)), 1500);
}

TEST_F(Record, TumblingShardsLandWithinTheFrame) {
    const auto cut_by_the_bottom = [&](const std::string& file) {
        succeed({"record",   file,           "--out",    "landed",    "--force",
                 "--preset", "builtin:play", "--shards", "300",       "--background",
                 "#0000ff",  "--floor",      "--size",   "320x180",   "--seconds",
                 "4",        "--fps",        "1",        "--without", "dust"});
        const Image bare({320, 180}, {0, 0, 255, 255});
        EXPECT_GT(count_differences(frame("landed", 4), bare, {{0, 168}, {320, 179}}), 100);
        return count_differences(frame("landed", 4), bare, {{0, 179}, {320, 180}});
    };
    files.write("pane.json", R"({"version": 2, "actions": [{"do": "shatter", "x": 8, "y": 5}],
        "objects": [{"image": "builtin:pane", "x": 8, "y": 5, "height": 4, "pinned": true}]})");
    constexpr int kSixthOfARow = 53;  // By the seed, a few shards reach the edge.
    EXPECT_LT(cut_by_the_bottom("pane.json"), kSixthOfARow);
    EXPECT_LT(cut_by_the_bottom("builtin:pane"), kSixthOfARow);
}

TEST_F(Record, TakesAwkwardNamesAndRoundsAnOddSize) {
#ifdef _WIN32
    const Arguments names{"-a b.mp4", "it's ^100%d&.gif", "Łódź 東京.webm"};
#else
    const Arguments names{"-a b.mp4", "it's \"100%d\".gif", "http:x.webm"};
#endif
    for (const std::string& name : names) {
        const Finished finished = succeed(clip(name, {"--size", "51x91", "--seconds", "0.2"}));
        EXPECT_TRUE(files.has(name));
        EXPECT_EQ(finished.err.find("52x92") != std::string::npos, !name.ends_with(".gif"));
    }
}

#ifndef _WIN32
TEST_F(Record, MesaFreesNoFenceThatOneOfItsThreadsStillHolds) {
    const Finished finished =
        TestProcess(files,
                    {"env", std::string("LD_PRELOAD=") + SHATTERBOX_SLOW_FENCES,
                     "ASAN_OPTIONS=verify_asan_link_order=0", "LIBGL_ALWAYS_SOFTWARE=1",
                     "LP_NUM_THREADS=2", SHATTERBOX_PROGRAM, "record", "builtin:vase", "--out",
                     "frames", "--seconds", "3", "--fps", "60", "--hold", "0", "--size", "160x90"})
            .wait();
    EXPECT_EQ(finished.status, 0);
    EXPECT_TRUE(finished.err.find("stalled") != std::string::npos);
    EXPECT_TRUE(finished.err.find("destroyed while held") == std::string::npos);
}
#endif

TEST_F(Record, RefusesWhatItCannotDo) {
    files.write("old.gif", "precious");
    expect_refusal(clip("a.mp4", {"--background", "transparent"}), 2, ".mov");
    expect_refusal(clip("a.avi"), 2, ".webm");
    expect_refusal(clip("a.gif", {"--size", "4000x100"}), 2, "3840x2160");
    expect_refusal(clip("a.gif", {"--background", "#12"}), 2, "#rrggbb");
    expect_refusal(clip("a.gif", {"--reverse", "--loop"}), 2, "excludes");
    expect_refusal(clip("old.gif"), 1, "--force");
    expect_refusal(clip("nowhere/a.gif"), 1, "nowhere/a.gif");
}

#ifndef _WIN32
TEST_F(Record, AFailureLeavesTheOldFileAndNothingElse) {
    files.write("old.mp4", "precious");
    files.write("bin/ffmpeg", "#!/bin/sh\necho half > clip\nkill -9 $$\n");
    std::filesystem::permissions(files.path("bin/ffmpeg"), std::filesystem::perms::owner_all);
    const auto run_under = [&](Arguments prefix, const std::string& out) {
        prefix.emplace_back(SHATTERBOX_PROGRAM);
        std::ranges::copy(clip(out, {"--force"}), std::back_inserter(prefix));
        return TestProcess(files, prefix).wait();
    };
    EXPECT_THAT(run_under({"env", "PATH=" + files.path("bin").string()}, "old.mp4").err,
                HasSubstr("signal 9"));
    EXPECT_THAT(run_under({"env", "PATH=/nowhere"}, "old.mp4").err,
                HasSubstr("apt-get install ffmpeg"));
    EXPECT_EQ(run_under({"env", "PATH=/nowhere"}, "frames").status, 0);
    EXPECT_EQ(run_under({"prlimit", "--fsize=20000"}, "old.mp4").status, 1);

    TestProcess endless(files, {SHATTERBOX_PROGRAM, "record", "block.png", "--out", "old.mp4",
                                "--force", "--seconds", "3000"});
    for (int waits = 0; waits < 3000 && !has_scratch(); ++waits) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    endless.send(SIGINT);
    EXPECT_THAT(endless.wait().err, HasSubstr("interrupted"));
    EXPECT_EQ(files.read("old.mp4"), "precious");
    EXPECT_FALSE(has_scratch());
}
#endif

}  // namespace
}  // namespace shatterbox
