#include <nlohmann/json.hpp>

#include <numeric>

#include "platform/bytes.hpp"
#include "support/clips.hpp"
#include "support/program_test.hpp"
#include "video/video.hpp"

namespace shatterbox {
namespace {

class Exports : public ProgramTest {
public:
    /// Gives what it prints.
    std::string record(const std::string& out, Arguments options) {
        options.insert(options.begin(),
                       {"record", "ring.png", "--size", "48x48", "--shards", "12", "--no-effects",
                        "--background", "transparent", "--force", "--out", out});
        return succeed(options).err;
    }
};

/// In milliseconds, of a WebP or an APNG.
std::vector<double> delays_in(const std::string& bytes) {
    const bool is_webp = bytes.starts_with("RIFF");
    std::vector<double> delays;
    for (std::size_t at = 0;
         (at = bytes.find(is_webp ? "ANMF" : "fcTL", at + 1)) != std::string::npos;) {
        ByteReader reader(bytes, at + (is_webp ? 20 : 24));
        const double count = is_webp ? reader.little(3) : reader.big(2);
        delays.push_back(is_webp ? count : 1000 * count / reader.big(2));
    }
    return delays;
}

TEST_F(Exports, PlayAsOftenAsIsAsked) {
    for (const auto& [out, plays] :
         {std::pair("a.gif", 1), std::pair("a.gif", 3), std::pair("a.gif", 0),
          std::pair("a.webp", 1), std::pair("a.png", 2)}) {
        record(out, {"--seconds", "0.2", "--plays", std::to_string(plays)});
        EXPECT_EQ(probe_animation(files.path(out).string(), files.read(out)).plays, plays) << out;
    }
    EXPECT_EQ(probe_clip(files, "a.png")["streams"][0]["codec_name"], "apng");
}

TEST_F(Exports, HaveNoDelayThatABrowserWouldStretch) {
    for (const auto& [out, fps] :
         {std::pair("a.webp", "120"), std::pair("a.apng", "100"), std::pair("a.webp", "91")}) {
        EXPECT_THAT(record(out, {"--seconds", "0.4", "--fps", fps}),
                    testing::HasSubstr("browsers slow"));
        const std::vector<double> delays = delays_in(files.read(out));
        EXPECT_THAT(delays, testing::Each(testing::Ge(11)));
        EXPECT_NEAR(std::accumulate(delays.begin(), delays.end(), 0.0), 400, 11);
    }
}

TEST_F(Exports, OfALargeSheetArePagedWithNamesOfTheirOwn) {
    const Arguments timing{"--sheet", "--seconds", "1",  "--hold",
                           "0",       "--fps",     "10", "--sheet-size"};
    const auto sheet = [&](const std::string& out, const char* side) {
        Arguments options = timing;
        options.emplace_back(side);
        return record(out, options);
    };
    EXPECT_THAT(sheet("run.png", "100"), testing::HasSubstr("2 columns on 3 pages"));
    sheet("whole.png", "4096");
    const nlohmann::json first = files.read_json("run.json");
    EXPECT_EQ(first["meta"]["related_multi_packs"], nlohmann::json({"run-2.json", "run-3.json"}));
    EXPECT_EQ(first["animations"]["run"].size(), 10U);
    const auto frame_of = [&](const std::string& page, const std::string& name) {
        const nlohmann::json index = files.read_json(page);
        const nlohmann::json& box = index["frames"].at(name)["frame"];
        return files.read_image(index["meta"]["image"])
            .part({box["x"].get<int>(), box["y"].get<int>()}, {48, 48});
    };
    EXPECT_EQ(frame_of("run-2.json", "run_00008"), frame_of("whole.json", "whole_00008"));
    EXPECT_EQ(files.read_image("run-3.png").size(), Pixel(96, 48));

    sheet("run.png", "4096");
    EXPECT_FALSE(files.has("run-2.png") || files.has("run-3.json"));
    files.write("run-2.png", "Another clip.");
    expect_refusal({"record", "ring.png", "--sheet", "--force", "--out", "run.png"}, 1,
                   "page 2 of the sheet would replace it");

    succeed({"split", "ring.png", "--atlas", "--atlas-prefix", "ring/", "--out", "shards"});
    EXPECT_THAT(files.read_json("shards/atlas.json")["frames"].begin().key(),
                testing::StartsWith("ring/shard"));
}

TEST_F(Exports, OfARevealThatLoopsMoveForMostOfTheirLength) {
    EXPECT_THAT(
        record("a.webp", {"--preset", "builtin:reveal", "--loop", "--seconds", "2", "--fps", "15"}),
        testing::Not(testing::HasSubstr("note")));
    const std::vector<Image> frames = decode_clip(files, "a.webp");
    EXPECT_LT(std::ranges::count(frames, frames.front()), 15);
    EXPECT_EQ(count_visible(frames.at(15)), 0);
}

TEST_F(Exports, InWhichNothingHappensSayWhy) {
    for (const auto& [options, cause] :
         {std::pair(Arguments{"--hold", "2"}, "shorten the hold"),
          std::pair(Arguments{"--ramp", "0:0"}, "the ramp stops"),
          std::pair(Arguments{"--offset", "5000,0", "--hold", "0"}, "every frame is empty")}) {
        Arguments all = options;
        all.insert(all.end(), {"--seconds", "1", "--fps", "12"});
        EXPECT_THAT(record("a.gif", all), testing::HasSubstr(cause));
    }
    files.write("still.json", R"({"objects": [{"image": "ring.png", "pinned": true}]})");
    EXPECT_THAT(
        succeed({"record", "still.json", "--size", "64x36", "--seconds", "1", "--out", "b.gif"})
            .err,
        testing::HasSubstr("nothing moves"));
}

}  // namespace
}  // namespace shatterbox
