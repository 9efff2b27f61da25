#include <nlohmann/json.hpp>

#include <numeric>
#include "platform/embedded.hpp"
#include "support/clips.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

constexpr Rgba kTeal{30, 170, 160, 255};

/// The options and formats of `record`.
class Clip : public ProgramTest {
public:
    Clip() { files.write("bar.png", Image({40, 20}, kTeal)); }

    static Arguments command(const std::string& out, Arguments options,
                             const std::string& file = "bar.png") {
        options.insert(options.begin(),
                       {"record", file, "--out", out, "--force", "--size", "120x90", "--fps", "10",
                        "--seconds", "1", "--hold", "0.1", "--preset", "builtin:play",
                        "--background", "transparent"});
        return options;
    }

    std::vector<Image> make(const std::string& out, const Arguments& options,
                            const std::string& file = "bar.png") {
        succeed(command(out, options, file));
        return decode_clip(files, out);
    }

    /// With an ffmpeg that lacks the encoders that the pattern matches.
    Finished without_encoders(const std::string& pattern, const std::string& out) {
        files.write(
            "bin/ffmpeg",
            "#!/bin/sh\nPATH=${PATH#*:}\ncase \"$*\" in *-encoders*) ffmpeg \"$@\" | grep -Ev \" "
            "($LACKS) \"; exit;; esac\n"
            "if echo \"$* \" | grep -Eq \" ($LACKS) \"; then exit 1; fi\nexec ffmpeg \"$@\"\n");
        std::filesystem::permissions(files.path("bin/ffmpeg"), std::filesystem::perms::owner_all);
        Arguments arguments = command(out, {"--background", "#000000"});
        arguments.insert(
            arguments.begin(),
            {"sh", "-c", R"(PATH=$PWD/bin:$PATH LACKS=$0 exec "$@")", pattern, SHATTERBOX_PROGRAM});
        return TestProcess(files, arguments).wait();
    }
};

TEST_F(Clip, FitZoomAndOffsetPutThePictureWhereTheySay) {
    const auto place = [&](Arguments options) {
        options.insert(options.end(), {"--seconds", "0.1"});
        const PixelBox box = box_of_opaque(make("a", options).at(0));
        return std::array{box.min.x, box.min.y, box.max.x, box.max.y};
    };
    EXPECT_EQ(place({"--fit", "contain"}), (std::array{0, 15, 120, 75}));
    EXPECT_EQ(place({"--fit", "cover"}), (std::array{0, 0, 120, 90}));
    EXPECT_EQ(place({"--fit", "native"}), (std::array{40, 35, 80, 55}));
    EXPECT_EQ(place({"--fit", "native", "--zoom", "2", "--offset", "10,-20"}),
              (std::array{30, 5, 110, 45}));
    const Image odd = make("a", {"--fit", "native", "--size", "51x33", "--seconds", "0.1"}).at(0);
    EXPECT_EQ(std::ranges::count(odd.pixels(), kTeal), 800);
    EXPECT_EQ(count_visible(odd), 800);
}

TEST_F(Clip, AShotInASceneOrAPresetIsAsItsFlagsAndAFlagWins) {
    const std::vector<Image> flagged =
        make("a", {"--ramp", "0.3:1,0.6:0.2", "--zoom", "0.8", "--at", "5,5", "--trim", "0.2,0.9"});
    EXPECT_EQ(flagged.size(), 7U);
    nlohmann::json preset = nlohmann::json::parse(R"({
        "shot": {"size": [120, 90], "fps": 10, "seconds": 1, "hold": 0.1, "background": "transparent", "out": "b",
                 "ramp": [[0.3, 1], [0.6, 0.2]], "zoom": 3, "at": [5, 5], "trim": "0.2,0.9"}})");
    preset.update(nlohmann::json::parse(find_embedded("assets/presets/play.json").value_or("")));
    files.write("mine.json", preset.dump());
    succeed({"record", "bar.png", "--preset", "mine.json", "--zoom", "0.8"});
    EXPECT_TRUE(decode_clip(files, "b") == flagged);

    preset["objects"] = {{{"image", "bar.png"}, {"pinned", true}}};
    files.write("scene.json", preset.dump());
    succeed({"record", "scene.json", "--out", "c", "--fps", "20"});
    const std::vector<Image> of_scene = decode_clip(files, "c");
    ASSERT_EQ(of_scene.size(), 14U);
    EXPECT_GT(count_differences(of_scene[0], of_scene[13]), 1000);
    expect_refusal({"record", "scene.json", "--out", "scene.png", "--sheet", "--force"}, 2,
                   "would replace it");
}

TEST_F(Clip, AnAutomaticLengthEndsWhenAllIsStill) {
    const std::vector<Image> frames = make("a", {"--seconds", "auto", "--floor", "--no-effects"});
    const std::vector<Image> longer = make("b", {"--seconds", "9", "--floor", "--no-effects"});
    ASSERT_LT(frames.size(), longer.size());
    EXPECT_GT(count_visible(frames.back()), 100);
    EXPECT_TRUE(frames.back() == longer.back());
    EXPECT_GT(frames.size(), 10U);
    EXPECT_THAT(succeed(command("c", {"--seconds", "auto", "--floor", "--gravity", "0", "--fps",
                                      "1", "--effect", "crumble", "--frag-rate", "0"}))
                    .err,
                HasSubstr("still moving 30 s"));
}

TEST_F(Clip, BlurSmearsWhatMovesAndKeepsItsWeight) {
    const Arguments fast{"--burst", "8",   "--shards",  "60", "--no-effects",
                         "--zoom",  "0.5", "--seconds", "0.4"};
    Arguments blurred = fast;
    blurred.insert(blurred.end(), {"--blur", "360"});
    const std::vector<Image> sharp = make("a", fast);
    const std::vector<Image> soft = make("b", blurred);
    const auto weight = [](const Image& image) {
        return std::accumulate(image.pixels().begin(), image.pixels().end(), 0.0,
                               [](double sum, Rgba pixel) { return sum + pixel.a; });
    };
    EXPECT_TRUE(soft.at(0) == sharp.at(0));
    EXPECT_GT(count_visible(soft.at(3)), 1.3 * count_visible(sharp.at(3)));
    EXPECT_NEAR(weight(soft.at(3)) / weight(sharp.at(3)), 1, 0.2);
}

TEST_F(Clip, BroadcastRatesAreExactFractions) {
    for (const auto& [file, fps, fraction] : {std::tuple("a.mp4", "23.976", "24000/1001"),
                                              {"a.mov", "29.97", "30000/1001"},
                                              {"b.mp4", "59.94", "60000/1001"}}) {
        succeed(command(file, {"--fps", fps, "--background", "#000000", "--seconds", "0.3"}));
        EXPECT_EQ(probe_clip(files, file)["streams"][0]["r_frame_rate"], std::string(fraction));
    }
    succeed(command("a.apng", {"--fps", "59.94", "--seconds", "0.1"}));
    EXPECT_THAT(files.read("a.apng"), HasSubstr("\x03\xe9\xea\x60"));  // A delay of 1001 / 60000.
    expect_refusal(command("a", {"--fps", "12.5"}), 2, "29.97");
}

TEST_F(Clip, AnimationsNeedNoFfmpegAndWebPAndApngLoseNothing) {
    for (const std::string background : {"transparent", "room"}) {
        const std::vector<Image> frames =
            make("a", {"--background", background, "--without", "shake"});
        for (const std::string out : {"a.webp", "a.apng", "a.gif"}) {
            Arguments arguments = command(out, {"--background", background});
            arguments.insert(arguments.begin(), {"env", "PATH=/nowhere", SHATTERBOX_PROGRAM});
            output_of(files, arguments);
            const std::vector<Image> decoded = decode_clip(files, out);
            ASSERT_EQ(decoded.size(), frames.size()) << out;
            if (!out.ends_with(".gif")) {
                EXPECT_TRUE(decoded == frames) << out << background;
            } else if (background == "room") {
                EXPECT_LT(count_differences(decoded[5], frames[5], 20), 30);
            }
        }
    }
}

TEST_F(Clip, AGifKeepsAFlatBackgroundFlatAndGlassVisible) {
    constexpr Rgba kPaper{0xe7, 0xdd, 0xc9, 255};
    for (const Arguments& limit : {Arguments{}, {"--max-bytes", "7k"}}) {
        Arguments options{"--background", "#e7ddc9", "--seconds", "0.5"};
        options.insert(options.end(), limit.begin(), limit.end());
        for (const Image& frame : make("a.gif", options, "builtin:window")) {
            EXPECT_EQ(count_differences(frame, Image(frame.size(), kPaper), {{0, 0}, {12, 90}}), 0);
        }
    }
    files.write("glass.png", Image({40, 20}, {200, 220, 255, 102}));
    const Image first = make("b.gif", {"--fit", "cover"}, "glass.png").at(0);
    EXPECT_NEAR(count_visible(first), 0.4 * 120 * 90, 400);
}

TEST_F(Clip, AVideoIsSqueezedToItsLimit) {
    succeed(command("a.mp4", {"--background", "room"}));
    const std::size_t limit = files.read("a.mp4").size() * 2 / 3;
    EXPECT_THAT(
        succeed(command("a.mp4", {"--background", "room", "--max-bytes", std::to_string(limit)}))
            .err,
        HasSubstr("less quality"));
    EXPECT_LE(files.read("a.mp4").size(), limit);
    EXPECT_EQ(decode_clip(files, "a.mp4").size(), 10U);
}

#ifndef _WIN32
TEST_F(Clip, AnotherEncoderStandsInOrTheErrorSaysWhatToDo) {
    EXPECT_THAT(without_encoders("libx264|libopenh264", "a.mp4").err, HasSubstr("no libx264"));
    EXPECT_EQ(probe_clip(files, "a.mp4")["streams"][0]["codec_name"], "mpeg4");
    EXPECT_EQ(without_encoders("libopus|libvpx-vp9", "a.webm").status, 0);
    EXPECT_EQ(probe_clip(files, "a.webm")["streams"][0]["codec_name"], "vp8");
    EXPECT_EQ(probe_clip(files, "a.webm")["streams"][1]["codec_name"], "vorbis");
    const Finished refused = without_encoders("prores_ks", "a.mov");
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("(prores_ks). Install a fuller build"));
}
#endif

TEST_F(Clip, EveryProResFrameSaysBitstreamVersion1) {
    const std::size_t count = make("a.mov", {"--size", "400x300"}).size();
    const std::string bytes = files.read("a.mov");
    std::size_t headers = 0;
    for (std::size_t at = 0; (at = bytes.find("icpf", at + 1)) != std::string::npos; ++headers) {
        EXPECT_EQ(bytes[at + 7], 1);
        EXPECT_EQ(bytes[at + 21], 2);  // 16-bit alpha, and no reserved bit.
    }
    EXPECT_EQ(headers, count);
    EXPECT_EQ(count, 10U);
}

TEST_F(Clip, ACrumbleStartsAtTheFragPoint) {
    const auto eaten = [&](const std::string& point, const PixelBox& half) {
        const std::vector<Image> frames =
            make("a", {"--effect", "crumble", "--frag-point", point, "--frag-health", "0",
                       "--seconds", "0.6", "--fit", "cover"});
        return count_differences(frames.front(), frames.back(), half);
    };
    const PixelBox left{{0, 0}, {60, 90}};
    EXPECT_GT(eaten("0,4", left), 500);
    EXPECT_EQ(eaten("100,4", left), 0);
}

TEST_F(Clip, AFlagThatDoesNothingIsWarnedOf) {
    const auto said = [&](const Arguments& options) { return succeed(command("a", options)).err; };
    EXPECT_THAT(
        said({"--frag-rate", "5", "--columns", "3"}),
        testing::AllOf(HasSubstr("--frag-rate does nothing"), HasSubstr("--columns does nothing")));
    EXPECT_THAT(said({"--effect", "crumble", "--depth", "2"}), HasSubstr("--depth does nothing"));
    EXPECT_THAT(said({"--burst", "3", "--depth", "2"}), testing::Not(HasSubstr("warning")));
    EXPECT_THAT(succeed({"split", "bar.png", "--out", "shards", "--gravity", "3"}).err,
                HasSubstr("--gravity does nothing in split"));
}

TEST_F(Clip, ACrackMapGivesTheShards) {
    Image map({4, 2});
    for (int i = 0; i < 8; ++i) {
        map.pixels()[i] = (i + i / 4) % 2 == 0 ? Rgba{0, 0, 0, 255} : Rgba{1, 0, 0, 255};
    }
    files.write("map.png", map);
    succeed({"split", "bar.png", "--out", "shards", "--crack-map", "map.png", "--shards", "50"});
    const nlohmann::json shards = files.read_json("shards/shards.json")["shards"];
    ASSERT_EQ(shards.size(), 8U);
    for (const nlohmann::json& shard : shards) {
        EXPECT_EQ(files.read_image("shards/" + shard["file"].get<std::string>()),
                  Image({10, 10}, kTeal));
    }
    files.write(
        "scene.json",
        R"({"objects": [{"image": "bar.png", "crack_map": "map.png"}], "actions": [{"do": "shatter", "x": 8, "y": 4.5}]})");
    EXPECT_EQ(
        nlohmann::json::parse(succeed({"run", "scene.json", "--ticks", "0"}).out)["pieces"].size(),
        8U);
    EXPECT_FALSE(make("a", {"--crack-map", "map.png"}) == make("b", {}));
    expect_refusal({"run", "scene.json", "--crack-map", "map.png"}, 2, "\"crack_map\"");
}

}  // namespace
}  // namespace shatterbox
