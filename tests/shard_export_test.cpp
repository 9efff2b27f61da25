#include <nlohmann/json.hpp>

#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;

using ShardExport = ProgramTest;

Vec2 vec_of(const json& pair) {
    return {pair[0].get<double>(), pair[1].get<double>()};
}

/// The clear pixels beside a visible one, corners included, that are black.
int dark_neighbours(const Image& image) {
    int count = 0;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            for (int i = 0; i < 9 && image.row(y)[x].a > 0; ++i) {
                const Pixel at =
                    glm::clamp(Pixel(x + i % 3 - 1, y + i / 3 - 1), Pixel(0), image.size() - 1);
                count += image.row(at.y)[at.x] == Rgba() ? 1 : 0;
            }
        }
    }
    return count;
}

TEST_F(ShardExport, BleedsColourIntoClearPixels) {
    ASSERT_GT(dark_neighbours(ring_image(96)), 0);
    succeed({"split", "ring.png", "--out", "out", "--atlas"});
    EXPECT_EQ(dark_neighbours(files.read_image("out/atlas.png")), 0);
    const json index = files.read_json("out/shards.json");
    for (const json& shard : index["shards"]) {
        EXPECT_EQ(dark_neighbours(files.read_image("out/" + shard["file"].get<std::string>())), 0);
    }
}

TEST_F(ShardExport, HasTheStrikeTheScaleAndTheMotionThatTheGameGives) {
    files.write("square.png", Image({100, 100}, {9, 9, 9, 255}));
    succeed({"split", "square.png", "--out", "out", "--at", "30,60", "--burst", "4", "--burst-spin",
             "200"});
    const json index = files.read_json("out/shards.json");
    EXPECT_EQ(vec_of(index["strike"]), Vec2(30.5, 60.5));
    EXPECT_DOUBLE_EQ(index["scale"].get<double>(), 0.04);
    files.write("same.json", R"({"settings": {"burst": 4, "burst_spin": 200},
        "objects": [{"image": "square.png", "pinned": true}],
        "actions": [{"do": "shatter", "x": 7.22, "y": 4.08}]})");
    const json pieces = json::parse(succeed({"run", "same.json", "--ticks", "0"}).out)["pieces"];
    ASSERT_EQ(pieces.size(), index["shards"].size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const json& shard = index["shards"][i];
        const Vec2 velocity = vec_of(shard["velocity"]);
        EXPECT_GT(glm::dot(velocity, vec_of(shard["centroid"]) - vec_of(index["strike"])), 0);
        EXPECT_NEAR(0.04 * velocity.x, pieces[i]["vx"].get<double>(), 0.01);
        EXPECT_NEAR(-0.04 * velocity.y, pieces[i]["vy"].get<double>(), 0.01);
        EXPECT_NEAR(-shard["spin"].get<double>(), pieces[i]["spin"].get<double>(), 0.1);
        EXPECT_NE(shard["spin"], 0);
    }
}

TEST_F(ShardExport, PutsEachShardOnOnePageAndLeavesNoStalePage) {
    succeed({"split", "ring.png", "--out", "out", "--depth", "2", "--atlas-size", "64"});
    json pages = files.read_json("out/atlas.json")["meta"]["related_multi_packs"];
    ASSERT_GE(pages.size(), 2U);
    pages.push_back("atlas.json");
    std::multiset<std::string> names;
    for (const json& page : pages) {
        const json index = files.read_json("out/" + page.get<std::string>());
        const Image atlas = files.read_image("out/" + index["meta"]["image"].get<std::string>());
        EXPECT_LE(std::max(atlas.size().x, atlas.size().y), 64);
        for (const auto& [name, entry] : index["frames"].items()) {
            const Image shard = files.read_image("out/" + name);
            const Image packed = atlas.part(
                {entry["frame"]["x"].get<int>(), entry["frame"]["y"].get<int>()}, shard.size());
            EXPECT_TRUE(std::ranges::equal(shard.pixels(), packed.pixels(), [](Rgba a, Rgba b) {
                return a == b || a.a + b.a == 0;
            }));
            names.insert(name);
        }
    }
    const json shards = files.read_json("out/shards.json")["shards"];
    for (const json& shard : shards) {
        EXPECT_EQ(names.count(shard["file"]), 1U);
    }
    succeed({"split", "ring.png", "--out", "out", "--atlas", "--force"});
    EXPECT_FALSE(files.has("out/atlas-2.png") || files.has("out/atlas-2.json"));
    EXPECT_THAT(succeed({"split", "ring.png", "--out", "small", "--atlas-size", "16"}).err,
                HasSubstr("too large for a page"));
}

TEST_F(ShardExport, KeepsTheAtlasTo4096OrWarns) {
    files.write("strip.png", Image({6000, 8}, {9, 9, 9, 255}));
    EXPECT_EQ(succeed({"split", "strip.png", "--out", "out", "--atlas"}).err, "");
    EXPECT_LE(files.read_image("out/atlas.png").size().x, 4096);
    EXPECT_THAT(
        succeed({"split", "strip.png", "--out", "long", "--atlas", "--material", "metal"}).err,
        testing::AllOf(HasSubstr("over 4096 a side"), HasSubstr("--atlas-size")));
}

TEST_F(ShardExport, GivesEachOfSeveralImagesAFolderAndGoesOnPastABadOne) {
    files.write("more/Ring.png", ring_image(48));
    files.write("bad.png", "words");
    expect_refusal({"split", "ring.png", "bad.png", "more/Ring.png", "builtin:gem", "--out", "out"},
                   1, "1 of 4 images could not be split");
    EXPECT_EQ(files.read_json("out/Ring-2/shards.json")["width"], 48);
    EXPECT_TRUE(files.has("out/gem/shards.json"));
    EXPECT_FALSE(files.has("out/bad"));
    succeed({"split", "ring.png", "--out", "alone"});
    EXPECT_EQ(files.read("out/ring/shards.json"), files.read("alone/shards.json"));
}

}  // namespace
}  // namespace shatterbox
