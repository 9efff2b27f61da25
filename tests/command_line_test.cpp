#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/codec.hpp"
#include "support/program_test.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class CommandLine : public ProgramTest {
public:
    /// Lays the folder's PNGs together. No two may have a pixel in the same place.
    [[nodiscard]] Image reassemble(const std::string& folder) const {
        json index = files.read_json(folder + "/shards.json");
        Image whole({index["width"].get<int>(), index["height"].get<int>()});
        index["shards"].push_back(index["dust"]);
        for (const json& entry : index["shards"]) {
            const Image part = files.read_image(folder + "/" + entry["file"].get<std::string>());
            for (int y = 0; y < part.size().y; ++y) {
                const auto row =
                    whole.row(entry["y"].get<int>() + y).subspan(entry["x"].get<int>());
                for (int x = 0; x < part.size().x; ++x) {
                    if (part.row(y)[x].a > 0) {
                        EXPECT_EQ(std::exchange(row[x], part.row(y)[x]).a, 0);
                    }
                }
            }
        }
        return whole;
    }
};

TEST_F(CommandLine, SplitGivesBackEveryPixelOfASoftEdgedPictureWithASpeck) {
    Image glow({96, 96});
    for (int y = 0; y < 96; ++y) {
        for (int x = 0; x < 96; ++x) {
            const double alpha = 255 * std::exp(-length_squared(Vec2(x, y) - 48.0) / 400);
            glow.row(y)[x] =
                alpha < 1 ? Rgba() : Rgba{200, 90, 30, static_cast<std::uint8_t>(alpha)};
        }
    }
    glow.row(1)[1] = {255, 255, 255, 255};
    files.write("a 100% {glow}.png", glow);
    succeed({"split", "a 100% {glow}.png", "--out", "out", "--depth", "2"});
    EXPECT_EQ(reassemble("out"), glow);

    const json index = files.read_json("out/shards.json");
    const auto solid =
        std::ranges::count_if(glow.pixels(), [](Rgba pixel) { return pixel.a >= 32; });
    std::int64_t area = index["dust"]["area"];
    EXPECT_GE(area, 1);
    for (const json& shard : index["shards"]) {
        area += shard["area"].get<int>();
        EXPECT_EQ(shard["depth"], 2);
        EXPECT_NEAR(shard["mass"].get<double>() / index["mass"].get<double>(),
                    shard["area"].get<double>() / static_cast<double>(solid), 1e-9);
    }
    EXPECT_EQ(area, solid);
    EXPECT_TRUE(index["settings"]["segment"].is_number());
}

TEST_F(CommandLine, SplitGivesTheSameBytesForTheSameSeed) {
    for (const auto& [folder, seed] : {std::pair("a", "7"), {"b", "7"}, {"c", "8"}}) {
        succeed({"split", "ring.png", "--out", folder, "--seed", seed});
    }
    for (const std::string name : {"shards.json", "shard_0002.png", "dust.png"}) {
        EXPECT_EQ(files.read("a/" + name), files.read("b/" + name));
    }
    EXPECT_NE(files.read_json("a/shards.json")["shards"],
              files.read_json("c/shards.json")["shards"]);
}

TEST_F(CommandLine, SplitTimesEachPointAndWarnsOfAMiss) {
    const Finished finished = succeed({"split", "--at", "10,48", "--at", "48,48", "--at", "85,48",
                                       "ring.png", "--out", "out", "--timing"});
    EXPECT_EQ(json::parse(finished.out)["click_ms"].size(), 3U);
    EXPECT_THAT(finished.err, HasSubstr("no piece at 48,48"));
    EXPECT_EQ(files.read_json("out/shards.json")["shards"].back()["depth"], 2);
}

TEST_F(CommandLine, SplitReplacesOnlyItsOwnFilesAndOnlyWhenForced) {
    files.write("out/notes.txt", "mine");
    succeed({"split", "ring.png", "--out", "out", "--depth", "2"});
    files.write("out/shard_9999.png", "mine too");
    ASSERT_TRUE(files.has("out/shard_0015.png"));
    expect_refusal({"split", "ring.png", "--out", "out"}, 1, "--force");
    succeed({"split", "ring.png", "--out", "out", "--force", "--cracks", "2"});
    EXPECT_FALSE(files.has("out/shard_0015.png"));
    EXPECT_EQ(files.read("out/notes.txt"), "mine");
    EXPECT_EQ(files.read("out/shard_9999.png"), "mine too");
}

TEST_F(CommandLine, AnAtlasPutsEachShardBackInPlace) {
    succeed({"split", "ring.png", "--out", "out", "--atlas", "--pattern", "web"});
    const json index = files.read_json("out/atlas.json");
    const Image atlas = files.read_image("out/" + index["meta"]["image"].get<std::string>());
    Image whole({96, 96});
    for (const auto& [name, entry] : index["frames"].items()) {
        const Pixel from(entry["frame"]["x"].get<int>(), entry["frame"]["y"].get<int>());
        const Image shard = files.read_image("out/" + name);
        EXPECT_EQ(atlas.part(from, shard.size()), shard);
        const Pixel to(entry["spriteSourceSize"]["x"].get<int>(),
                       entry["spriteSourceSize"]["y"].get<int>());
        for (int y = 0; y < entry["frame"]["h"]; ++y) {
            const auto row = atlas.row(from.y + y);
            EXPECT_EQ(row[from.x - 1], row[from.x]);
            EXPECT_EQ(row[from.x - 2].a, 0);
            for (int x = 0; x < entry["frame"]["w"]; ++x) {
                Rgba& pixel = whole.row(to.y + y)[to.x + x];
                pixel = row[from.x + x].a > 0 ? row[from.x + x] : pixel;
            }
        }
    }
    EXPECT_GT(index["frames"].size(), 5U);
    EXPECT_EQ(whole, ring_image(96));
}

TEST_F(CommandLine, APictureStaysFlatUnlessABuiltInPresetIsNamed) {
    const auto tumble_of = [&](const Arguments& arguments) {
        return nlohmann::json::parse(succeed(arguments).out)["settings"]["tumble"];
    };
    EXPECT_EQ(tumble_of({"run", "ring.png", "--ticks", "0"}), 0);
    EXPECT_GT(tumble_of({"run", "ring.png", "--ticks", "0", "--preset", "builtin:play"}), 0);
    expect_refusal({"run", "ring.png", "--preset", "builtin:plya"}, 1, "there are classic, emoji");
}

TEST_F(CommandLine, APresetRanksBetweenTheMaterialAndTheFlags) {
    files.write("preset.json", R"({"settings": {"cracks": 3, "bend": 7}})");
    succeed({"split", "ring.png", "--out", "out", "--material", "glass", "--preset", "preset.json",
             "--bend", "9"});
    const json settings = files.read_json("out/shards.json")["settings"];
    EXPECT_EQ(settings["pattern"], "web");
    EXPECT_EQ(settings["cracks"], 3);
    EXPECT_EQ(settings["bend"], 9);
}

TEST_F(CommandLine, ReachesEveryCrumbleParameter) {
    const json report =
        json::parse(succeed({"run", "ring.png", "--ticks", "30", "--play-on-start", "--frag-point",
                             "0,4.5", "--frag-rate", "100", "--frag-health", "5", "--frag-speed",
                             "2", "--fragment-type", "ember"})
                        .out);
    EXPECT_EQ(report["fragments"], 50);
    EXPECT_GT(report["pieces"][0]["x"], 5.8);
}

TEST_F(CommandLine, RunAppliesTheActionsOfItsLastTick) {
    files.write("scene.json", R"({"ticks": 40, "objects": [{"image": "ring.png", "pinned": true}],
                                  "actions": [{"tick": 0, "do": "shatter", "x": 9.5, "y": 4.5},
                                              {"tick": 40, "do": "shatter", "x": 1, "y": 8}]})");
    const json start = json::parse(succeed({"run", "scene.json", "--ticks", "0"}).out);
    EXPECT_EQ(start["tick"], 0);
    EXPECT_GE(start["pieces"].size(), 2U);
    EXPECT_EQ(start["pieces"][0]["object"], "ring");
    EXPECT_EQ(start["pieces"][0]["angle"], 0);

    const Finished whole = succeed({"run", "scene.json"});
    const json end = json::parse(whole.out);
    EXPECT_THAT(whole.err, HasSubstr("tick 40 hits no piece"));
    EXPECT_EQ(end["tick"], 40);
    EXPECT_EQ(end["area"]["initial"],
              end["area"]["pieces"].get<int>() + end["area"]["gone"].get<int>());
    EXPECT_GE(end["step_ms"]["max"], end["step_ms"]["median"]);
    EXPECT_NE(end["hash"], start["hash"]);
    EXPECT_EQ(end["hash"], json::parse(succeed({"run", "scene.json"}).out)["hash"]);
    EXPECT_NE(end["hash"],
              json::parse(succeed({"run", "scene.json", "--gravity", "-1"}).out)["hash"]);
}

TEST_F(CommandLine, RefusesABadPictureWithItsNameAndTheCause) {
    const std::string png = encode_png(ring_image(96));
    files.write("cut.png", png.substr(0, png.size() / 2));
    files.write("nearly.png", png.substr(0, png.size() - 13));
    files.write("clear.png", Image({8, 8}));
    files.write("words.png", "not a picture");
    for (const auto& [file, cause] :
         {std::pair<std::string, std::string>("gone.png", "No such file"),
          {"cut.png", "truncated"},
          {"nearly.png", "truncated"},
          {"clear.png", "no visible pixel"},
          {"words.png", "format"}}) {
        expect_refusal({"split", file, "--out", "out"}, 1, cause);
        expect_refusal({file}, 1, file + ": ");
    }
    EXPECT_FALSE(files.has("out"));
}

TEST_F(CommandLine, RefusesBadUsageWithStatus2) {
    const std::vector<std::pair<Arguments, std::string>> faults{
        {{"--cracks", "0"}, "from 1 to 64"},
        {{"--bend", "nan"}, "from 0 to 45"},
        {{"--seed", "-1"}, "to 4294967295"},
        {{"--pattern", "plaid"}, "one of radial, web, cells, splinter"},
        {{"--at", "96,0"}, "outside"},
        {{"--at", "-1,5"}, "outside"},
        {{"--at", "5"}, "X,Y"},
        {{"--depth", "0"}, "from 1 to 16"},
        {{"--sparkle"}, "--sparkle"},
    };
    for (auto [arguments, message] : faults) {
        arguments.insert(arguments.begin(), {"split", "ring.png", "--out", "out"});
        expect_refusal(arguments, 2, message);
    }
    expect_refusal({"split", "ring.png"}, 2, "--out");
    EXPECT_FALSE(files.has("out"));
}

#ifndef _WIN32
TEST_F(CommandLine, SaysSoWhenThereIsNoDisplay) {
    expect_refusal({"ring.png"}, 1, "display");
}
#endif

TEST_F(CommandLine, ChecksTheReportsPathBeforeOpeningAWindow) {
    expect_refusal({"--report", "ring.png"}, 1, "--force");
    expect_refusal({"--report", "nowhere/report.json"}, 1, "nowhere/report.json");
}

TEST_F(CommandLine, HelpListsTheSettings) {
    EXPECT_THAT(succeed({"--help"}).out, HasSubstr("--min-area"));
    EXPECT_THAT(succeed({"split", "--help"}).out, HasSubstr("--at"));
}

}  // namespace
}  // namespace shatterbox
