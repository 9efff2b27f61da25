#include "fracture/strike.hpp"

#include <gtest/gtest.h>

#include "fracture/flood_fill.hpp"
#include "fracture/shape.hpp"
#include "scene/settings.hpp"
#include "support/masks.hpp"

namespace shatterbox {
namespace {

StrikeSettings settings_of(int cracks, double bend_degrees, int seed) {
    return {{cracks, bend_degrees * kRadiansPerDegree, 20}, 20, static_cast<std::uint64_t>(seed)};
}

StrikeSettings random_settings(Random& random) {
    return {{1 + random.below(16), random.between(0, kPi / 4), random.between(1, 12),
             random.between(0, 1)},
            std::floor(random.between(0, 25)),
            static_cast<std::uint64_t>(random.below(1000)),
            pattern_at(random.below(4)).cracks};
}

double angle_between(Vec2 a, Vec2 b) {
    return std::abs(std::remainder(angle_of(a) - angle_of(b), 2 * kPi));
}

double area_of(const DrawMesh& mesh) {
    double area = 0;
    for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
        area += signed_area(std::span(mesh.corners).subspan(i, 3));
    }
    return area;
}

bool covers(const DrawMesh& mesh, Vec2 point) {
    for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
        bool inside = true;
        for_each_edge(std::span(mesh.corners).subspan(i, 3),
                      [&](Vec2 a, Vec2 b) { inside = inside && cross(b - a, point - a) >= 0; });
        if (inside) {
            return true;
        }
    }
    return false;
}

void expect_valid_collider(const Collider& collider) {
    EXPECT_FALSE(collider.outlines.empty());
    EXPECT_FALSE(collider.parts.empty());
    for (const Ring& part : collider.parts) {
        EXPECT_GT(signed_area(part), 0);
        EXPECT_LE(part.size(), 8U);
        EXPECT_EQ(convex_hull(part).size(), part.size());
    }
}

/// The parent's pixels and mesh area are all in the division, once each.
void expect_conserved(const Shape& parent, Division division) {
    if (division.dust) {
        division.shards.push_back(*division.dust);
    }
    RunMask solid;
    RunMask fringe;
    std::int64_t counted = 0;
    double mesh_area = 0;
    for (const Shape& shape : division.shards) {
        solid = merge(solid, shape.solid);
        fringe = merge(fringe, shape.fringe);
        counted += shape.moments.area + area_of(shape.fringe);
        mesh_area += area_of(shape.mesh);
    }
    EXPECT_EQ(solid, parent.solid);
    EXPECT_EQ(fringe, parent.fringe);
    EXPECT_EQ(counted, area_of(parent.solid) + area_of(parent.fringe));
    EXPECT_NEAR(mesh_area, area_of(parent.mesh), 0.5);
}

TEST(Radial, KeepsItsDirectionsApartAndItsTurnsWithinTheBend) {
    for (int count = 2; count <= 64; ++count) {
        Random random(count);
        const std::optional<Sector> aim =
            count % 2 == 0 ? std::optional(Sector{1, kPi / 2}) : std::nullopt;
        const auto cracks =
            radial_cracks({{100, 100}, {{0, 0}, {200, 200}}, aim}, {count, 0.3, 20}, random);
        ASSERT_EQ(std::ssize(cracks), count);
        for (const Polyline& crack : cracks) {
            for (const Polyline& other : cracks) {
                EXPECT_TRUE(&crack == &other ||
                            angle_between(crack[1] - crack[0], other[1] - other[0]) >=
                                kPi / (2 * count) - 1e-9);
            }
            for (std::size_t i = 2; i < crack.size(); ++i) {
                EXPECT_NEAR(glm::distance(crack[i], crack[i - 1]), 20, 1e-9);
                EXPECT_LE(angle_between(crack[i] - crack[i - 1], crack[i - 1] - crack[i - 2]), 0.3);
            }
        }
    }
}

TEST(Strike, StraightCracksGiveAsManyShards) {
    const RunMask square = filled_box({{0, 0}, {512, 512}});
    for (int cracks = 1; cracks <= 32; ++cracks) {
        for (int seed = 1; seed <= 12; ++seed) {
            EXPECT_EQ(
                strike(square, {256, 256}, settings_of(cracks, 0, seed)).partition.shard_count(),
                std::max(2, cracks))
                << "seed " << seed;
        }
    }
}

TEST(Strike, BreaksOffMoreThanAChipAtACornerOrAnEdge) {
    const RunMask square = filled_box({{0, 0}, {200, 200}});
    for (int seed = 0; seed < 100; ++seed) {
        for (const Pixel pixel : {Pixel(0, 0), Pixel(199, 199), Pixel(198, 1), Pixel(100, 0)}) {
            const Partition parts =
                strike(square, pixel, settings_of(1 + seed % 5, 15, seed)).partition;
            ASSERT_LT(std::ranges::max(parts.shard_areas), 0.96 * 200 * 200) << "seed " << seed;
        }
    }
}

TEST(Strike, SplitsALineOfSinglePixelsEvenAtItsEnd) {
    const RunMask diagonal = mask_where({64, 64}, [](Vec2 p) { return p.x == p.y; });
    for (const RunMask& line :
         {filled_box({{0, 0}, {300, 1}}), filled_box({{0, 0}, {1, 50}}), diagonal}) {
        for (int seed = 0; seed < 10; ++seed) {
            EXPECT_GE(strike(line, {0, 0}, settings_of(5, 15, seed)).partition.shard_count(), 2);
        }
    }
}

TEST(Strike, SplitsTheStruckIslandAndFreesTheOthers) {
    const RunMask islands =
        merge(filled_box({{0, 0}, {30, 30}}), filled_box({{300, 0}, {400, 100}}));
    for (int seed = 0; seed < 30; ++seed) {
        const Partition parts = strike(islands, {29, 0}, settings_of(2, 15, seed)).partition;
        const auto shards = separate(parts.map, parts.dust_label() + 1);
        EXPECT_GE(std::ranges::count_if(
                      shards, [](const RunMask& s) { return !s.empty() && s[0].x0 < 30; }),
                  2);
        EXPECT_GE(parts.shard_count(), 3);
    }
}

TEST(Strike, TurnsAPieceTooSmallToSplitToDust) {
    const Partition parts =
        strike(filled_box({{0, 0}, {6, 6}}), {3, 3}, settings_of(5, 15, 1)).partition;
    EXPECT_EQ(parts.shard_count(), 0);
    EXPECT_EQ(area_of(parts.map), 36);
}

TEST(Strike, ConservesPixelsOfRandomMasksThroughThreeGenerations) {
    for (int seed = 0; seed < 240 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const ShapeDetail detail{{{random.between(0, 4), 6}, seed % 2 == 0 ? 0.1 : 0.005},
                                 seed % 5 == 0 ? EdgeStyle::Stepped : EdgeStyle::Smooth};
        const RunMask solid = random_mask(seed);
        Shape shape =
            whole_shape(solid, cut(random_mask(seed + 1001), solid).rest, kMaskSize, detail);
        for (int generation = 0; generation < 3; ++generation) {
            const StrikeSettings settings = random_settings(random);
            const Strike result = strike(shape.solid, random_pixel(shape.solid, random), settings);
            const Division division = divide_shape(shape, result.partition, detail);
            expect_conserved(shape, division);
            for (const Shape& shard : division.shards) {
                EXPECT_EQ(flood_fill(shard.solid).count(), 1);
                EXPECT_GT(static_cast<double>(shard.moments.area), settings.min_area);
                expect_valid_collider(shard.collider);
                expect_valid_collider(make_collider(shard.solid, detail.collider.traced));
            }
            if (division.shards.empty()) {
                break;
            }
            shape = std::ranges::max(division.shards, {},
                                     [](const Shape& s) { return s.moments.area; });
        }
    }
}

std::vector<RunMask> shards_of_square(std::string_view pattern, const CrackStyle& style) {
    const std::vector<std::string_view> names = spec_of(Setting::Pattern).choices();
    const auto index = static_cast<int>(std::ranges::find(names, pattern) - names.begin());
    const Partition parts = strike(filled_box({{0, 0}, {400, 400}}), {200, 200},
                                   {style, 20, 1, pattern_at(index).cracks})
                                .partition;
    return separate(parts.map, parts.shard_count());
}

TEST(Patterns, EachAnswersToTheCrackCountAndTheBend) {
    for (const std::string_view pattern : spec_of(Setting::Pattern).choices()) {
        const std::vector<RunMask> plain = shards_of_square(pattern, {6, 0});
        EXPECT_GT(shards_of_square(pattern, {12, 0}).size(), plain.size()) << pattern;
        EXPECT_NE(shards_of_square(pattern, {7, 0}), plain) << pattern;
        EXPECT_NE(shards_of_square(pattern, {6, 0.2}), plain) << pattern;
    }
}

TEST(Patterns, WebAndCellsMakeSmallShardsNearTheStrike) {
    for (const std::string_view pattern : {"web", "cells"}) {
        std::array<std::vector<std::int64_t>, 2> near_and_far;
        for (const RunMask& shard : shards_of_square(pattern, {8, 0.1})) {
            near_and_far[glm::distance(moments_of(shard).centroid, Vec2(200)) < 70 ? 0 : 1]
                .push_back(area_of(shard));
        }
        for (auto& areas : near_and_far) {
            ASSERT_GE(areas.size(), 8U) << pattern;
            std::ranges::sort(areas);
        }
        EXPECT_LT(4 * near_and_far[0][near_and_far[0].size() / 2],
                  near_and_far[1][near_and_far[1].size() / 2])
            << pattern;
    }
}

TEST(Patterns, SplintersLieAlongTheGrain) {
    Pixel extent(0);
    for (const RunMask& shard : shards_of_square("splinter", {8, 0.1})) {
        extent += box_of(shard).size();
    }
    EXPECT_GT(extent.x, 3 * extent.y);
}

TEST(Patterns, BranchesAddShards) {
    EXPECT_GE(shards_of_square("radial", {5, 0, 20, 1}).size(), 15U);
}

TEST(DrawMesh, OfPixelArtCoversExactlyItsOwnPixels) {
    const ShapeDetail detail{.collider = {}, .edges = EdgeStyle::Stepped};
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const Shape whole = whole_shape(random_mask(seed), {}, kMaskSize, detail);
        const Strike result =
            strike(whole.solid, random_pixel(whole.solid, random), random_settings(random));
        for (const Shape& shard : divide_shape(whole, result.partition, detail).shards) {
            for (int probe = 0; probe < 10; ++probe) {
                const Pixel pixel =
                    random_pixel(probe % 2 == 0 ? shard.solid : whole.solid, random);
                ASSERT_EQ(covers(shard.mesh, Vec2(pixel) + Vec2(0.03, 0.94)),
                          contains(shard.solid, pixel));
            }
        }
    }
}

TEST(Collider, LeavesAHoleOpen) {
    const RunMask frame =
        cut(filled_box({{0, 0}, {100, 100}}), filled_box({{20, 20}, {80, 80}})).rest;
    double area = 0;
    for (const Ring& part : make_collider(frame, {2, 20}).parts) {
        area += signed_area(part);
    }
    EXPECT_EQ(area, 100 * 100 - 60 * 60);
}

TEST(Collider, HasFewerVerticesAtALargerTolerance) {
    const RunMask disc =
        mask_where({400, 400}, [](Vec2 p) { return glm::distance(p, Vec2(200)) < 200; });
    EXPECT_GT(make_collider(disc, {1, 10}).outlines[0].size(),
              2 * make_collider(disc, {8, 10}).outlines[0].size());
}

TEST(Collider, StaysSmallForNoise) {
    Random random(1);
    const Collider collider =
        make_collider(mask_where({400, 400}, [&](Vec2) { return random.below(10) < 3; }), {1, 10});
    expect_valid_collider(collider);
    EXPECT_LT(collider.parts.size(), 4096U);
}

}  // namespace
}  // namespace shatterbox
