#include "support/ragged.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fracture/growth.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"
#include "support/masks.hpp"
#include "support/program_test.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

Session clicked(Image image, const Settings& settings = {}) {
    Session session(scene_of_sprites({sprite_of(std::move(image))}), settings);
    session.act(ShatterAction{point_on(session.stage().pieces()[0])});
    return session;
}

Image specks() {
    return painted({64, 64}, mask_where({64, 64}, [](Vec2 p) {
                       return pixel_at(p).x % 2 == 0 && pixel_at(p).y % 2 == 0;
                   }));
}

TEST(Ragged, EveryKindBreaksWithinABoundOnWorkAndComesDown) {
    for (const RaggedKind& kind : ragged_kinds()) {
        SCOPED_TRACE(kind.name);
        Session session = clicked(kind.draw(640), {{Setting::Material, material_named("ceramic")}});
        const Stage& stage = session.stage();
        for (int tick = 0; tick < 200; ++tick) {
            session.advance();
            ASSERT_LT(stage.work().parts, 2500) << tick;
            ASSERT_LT(stage.work().contacts, 25000) << tick;
        }
        EXPECT_GT(area_of_pieces(stage), stage.initial_area() * 3 / 4);
        EXPECT_GT(2 * std::ranges::count_if(stage.pieces(), &Piece::in_plane),
                  stage.pieces().size());
        for (const Piece& piece : stage.pieces()) {
            ASSERT_THAT(piece.motion.position.y,
                        testing::AllOf(testing::Gt(-0.02), testing::Lt(3.5)));
        }
    }
}

TEST(Ragged, APageOfSmallTextGivesItsLetters) {
    Session session = clicked(text_image(400, 5), {{Setting::MaxPieces, 10000}});
    EXPECT_GT(area_of_pieces(session.stage()), session.stage().initial_area() * 9 / 10);
    EXPECT_THAT(session.take_warnings(), testing::IsEmpty());
}

TEST(Ragged, APointerBetweenTheLinesOfAPageFindsTheNearestLetter) {
    const Session session(scene_of_sprites({sprite_of(text_image(400, 5))}), {});
    const Stage& stage = session.stage();
    const Projective& place = stage.pieces()[0].placement;
    ASSERT_FALSE(stage.hit_test(place({200, 198.5})));
    EXPECT_EQ(stage.hit_near(place({200, 198.5}), 1, 0.1).value_or(Hit()).pixel.y, 196);
    EXPECT_FALSE(stage.hit_near(place({-12, 198.5}), 1, 0.1));
}

TEST(Ragged, WhatCanOnlyTurnToDustWarns) {
    EXPECT_THAT(clicked(specks()).take_warnings(),
                testing::ElementsAre(testing::HasSubstr("test.png turned wholly to dust")));
}

using RaggedCommands = ProgramTest;

TEST_F(RaggedCommands, WarnOfWhatCanOnlyTurnToDust) {
    files.write("specks.png", specks());
    for (const Arguments& arguments :
         {Arguments{"split", "specks.png", "--out", "shards"},
          {"record", "specks.png", "--out", "frames", "--size", "64x36", "--fps", "5"}}) {
        EXPECT_THAT(succeed(arguments).err, testing::HasSubstr("specks.png turned wholly to dust"));
    }
}

TEST(Ragged, BeyondTheMostKeptTheLargestIslandsStay) {
    Partition partition = partition_by_cracks(mask_from_art({"#.###.##.####"}), {}, 0);
    keep_largest(partition, 2);
    EXPECT_THAT(partition.shard_areas, testing::ElementsAre(3, 4));
    EXPECT_EQ(partition.map, (LabelMap{{0, 0, 1, 2}, {0, 2, 5, 0}, {0, 6, 8, 2}, {0, 9, 13, 1}}));
}

TEST(Ragged, LabelsGrowOnAGridToTheirOwnNeighbours) {
    const PixelBox box{{0, 0}, kMaskSize};
    for (int seed = 0; seed < 12; ++seed) {
        const LabelMap owned = partition_by_cracks(random_mask(seed), {}, 0).map;
        const LabelMap filled = grow_to_fill(owned, box, {}, 3);
        ASSERT_EQ(area_of(filled), kMaskSize.x * kMaskSize.y);
        for (const auto& run : filled) {
            const Pixel pixel(run.x0, run.y);
            std::vector<int> near;
            for (const Pixel step : {Pixel(0, 0), {-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                if (const std::optional<int> label = label_at(owned, pixel + step)) {
                    near.push_back(*label);
                }
            }
            ASSERT_TRUE(near.empty() || near.front() == run.label) << seed;
        }
    }
}

TEST(Collider, HasPartsInProportionToItsAreaThatHoldItsPixels) {
    for (int seed = 0; seed < 60; ++seed) {
        for (const RunMask& shard : [&] {
                 const Partition parts = partition_by_cracks(random_mask(seed), {}, 0);
                 return separate(parts.map, parts.shard_count());
             }()) {
            const Collider collider = make_collider(shard, {0.6, 6});
            const auto area = static_cast<double>(area_of(shard));
            ASSERT_LE(collider.parts.size(), 6 + area / 32) << seed;
            double covered = 0;
            for (const Ring& part : collider.parts) {
                covered += signed_area(part);
            }
            ASSERT_GT(covered, 0.45 * area) << seed;
        }
    }
}

}  // namespace
}  // namespace shatterbox
