#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "fracture/flood_fill.hpp"
#include "record/picture_clip.hpp"
#include "support/masks.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

TEST(ShardCount, IsMetByEveryPatternWithEveryPixelInOneConnectedShard) {
    const RunMask square = filled_box({{0, 0}, {300, 200}});
    for (const NamedPattern& pattern : patterns()) {
        for (const int count : {2, 3, 10, 100, 1000}) {
            SCOPED_TRACE(std::string(pattern.name) + " " + std::to_string(count));
            const Partition made = strike(square, {100, 90},
                                          {.cracks = {8, 0.2, 20, 0.3},
                                           .min_area = 3,
                                           .pattern = pattern.cracks,
                                           .shard_form = pattern.shard_form,
                                           .shards = count})
                                       .partition;
            EXPECT_NEAR(made.shard_count(), count, 0.1 * count + 1);
            EXPECT_EQ(area_of(cut(square, made.map).covered), area_of(made.map));
            EXPECT_EQ(area_of(made.map), area_of(square));
            const std::vector<RunMask> shards = separate(made.map, made.dust_label() + 1);
            for (int shard = 0; shard < made.shard_count(); ++shard) {
                EXPECT_EQ(area_of(shards[shard]), made.shard_areas[shard]);
                EXPECT_EQ(flood_fill(shards[shard]).count(), 1);
            }
        }
    }
}

TEST(ShardCount, StopsShortWhereThereIsNoRoomAndLosesNothing) {
    for (int seed = 1; seed <= 20; ++seed) {
        const RunMask solid = random_mask(seed);
        const Partition made =
            strike(solid, {solid[0].x0, solid[0].y}, {.cracks = {}, .min_area = 6, .shards = 50000})
                .partition;
        EXPECT_EQ(area_of(cut(solid, made.map).covered), area_of(solid)) << seed;
        EXPECT_EQ(area_of(made.map), area_of(solid)) << seed;
        EXPECT_TRUE(
            std::ranges::all_of(made.shard_areas, [](std::int64_t area) { return area > 6; }));
    }
}

TEST(ShardCount, GivesAWordmarkOneImpactWithSlabsDaggersAndGrit) {
    const Settings settings{{Setting::Shards, 500}, {Setting::Material, material_named("glass")}};
    const Scene clip = scene_of_picture(load_sprite("builtin:logo"), {settings});
    ASSERT_EQ(clip.actions.size(), 1U);
    Simulation simulation(clip, settings);
    simulation.apply(clip.actions[0].action);
    const Vec2 strike = std::get<ShatterAction>(clip.actions[0].action).point;
    std::vector<Piece> shards = simulation.stage().contents().pieces.all();
    EXPECT_NEAR(static_cast<double>(shards.size()), 500, 25);

    const auto area = [](const Piece& piece) {
        return static_cast<double>(piece.shape->moments.area);
    };
    std::ranges::sort(shards, {}, area);
    EXPECT_GT(area(shards.back()), 25 * area(shards[shards.size() / 2]));
    const auto mean_distance = [&](std::span<const Piece> some) {
        double sum = 0;
        for (const Piece& piece : some) {
            sum += glm::distance(piece.motion.position, strike);
        }
        return sum / static_cast<double>(some.size());
    };
    EXPECT_LT(2 * mean_distance(std::span(shards).first(200)),
              mean_distance(std::span(shards).last(50)));
    // A square has 1/6, and a strip six times as long as it is wide has over 1/2.
    EXPECT_GT(std::ranges::count_if(
                  shards,
                  [&](const Piece& piece) {
                      return piece.shape->moments.inertia / (area(piece) * area(piece)) > 0.5;
                  }),
              50);
}

TEST(ShardCount, AClipMayBeAimedAtAGap) {
    const Settings settings{{Setting::Shards, 30}};
    Preset preset{settings};
    preset.shot.at = std::vector<Pixel>{{48, 48}};
    const Scene clip = scene_of_picture(sprite_of(ring_image(96)), preset);
    Simulation simulation(clip, settings);
    EXPECT_TRUE(simulation.apply(clip.actions.at(0).action));
}

TEST(ShardCount, ChipsComeOnTopOfTheCracks) {
    const auto count_with = [](int chips) {
        Simulation simulation(scene_of({object_of(square_sprite(256))}), {{Setting::Chips, chips}});
        simulation.apply(ShatterAction{{8, 4.5}});
        return static_cast<double>(simulation.stage().pieces().size());
    };
    EXPECT_NEAR(count_with(40), count_with(0) + 40, 2);
}

TEST(CrackEdges, KeepToThePixelsOfPixelArtButNotOfAFlatLogo) {
    Image logo({256, 256}, {20, 60, 200, 255});
    std::ranges::fill(logo.pixels().first(256 * 100), Rgba{255, 255, 255, 255});
    const auto edges_of_a_shard = [](const std::shared_ptr<const Sprite>& sprite) {
        Simulation simulation(scene_of({object_of(sprite)}), {{Setting::Bend, 0}});
        simulation.apply(ShatterAction{point_on(simulation.stage().pieces()[0])});
        return simulation.stage().pieces()[0].shape->mesh.boundary;
    };
    EXPECT_LT(edges_of_a_shard(sprite_of(logo)).size(), 12U);
    for (const Segment& edge : edges_of_a_shard(load_sprite("builtin:knight"))) {
        EXPECT_TRUE(edge.from.x == edge.to.x || edge.from.y == edge.to.y);
    }
}

}  // namespace
}  // namespace shatterbox
