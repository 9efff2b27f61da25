#include <gtest/gtest.h>

#include "fracture/borders.hpp"
#include "fracture/crack_mask.hpp"
#include "fracture/flood_fill.hpp"
#include "fracture/growth.hpp"
#include "fracture/moments.hpp"
#include "fracture/outline.hpp"
#include "fracture/partition.hpp"
#include "support/masks.hpp"
#include "support/per_pixel.hpp"

namespace shatterbox {
namespace {

constexpr PixelBox kMaskBox{{0, 0}, kMaskSize};

int winding_number(const std::vector<Ring>& rings, Vec2 point) {
    int winding = 0;
    for (const Ring& ring : rings) {
        for_each_edge(ring, [&](Vec2 a, Vec2 b) {
            if ((a.y <= point.y) != (b.y <= point.y) &&
                (cross(b - a, point - a) > 0) == (b.y > a.y)) {
                winding += b.y > a.y ? 1 : -1;
            }
        });
    }
    return winding;
}

TEST(RunMask, CutAgreesWithPixelByPixelTests) {
    for (int seed = 0; seed < 40; ++seed) {
        const RunMask mask = random_mask(seed);
        const RunMask cover = random_mask(seed * 7 + 1);
        const PixelGrid in_mask(kMaskSize, mask);
        const PixelGrid in_cover(kMaskSize, cover);
        const Cut parts = cut(mask, cover);
        EXPECT_EQ(parts.covered, mask_where(kMaskSize, [&](Vec2 p) {
                      return in_mask[pixel_at(p)] == 0 && in_cover[pixel_at(p)] == 0;
                  }));
        EXPECT_EQ(merge(parts.covered, parts.rest), mask);
    }
}

TEST(RunMask, FindsTheNearestPixel) {
    const RunMask mask = mask_from_art({"#....", ".....", "...##"});
    EXPECT_EQ(nearest_pixel(mask, {1.4, 1}), Pixel(0, 0));
    EXPECT_EQ(nearest_pixel(mask, {9, 0}), Pixel(4, 2));
    EXPECT_EQ(nearest_pixel(filled_box({{0, 0}, {8, 8}}), {4, 4}), Pixel(4, 4));
}

TEST(Moments, MatchThoseOfARectangle) {
    const Moments moments = moments_of(filled_box({{9000, 5000}, {9006, 5004}}));
    EXPECT_EQ(moments.area, 24);
    EXPECT_EQ(moments.centroid, Vec2(9003, 5002));
    EXPECT_NEAR(moments.inertia, 24 * (36 + 16) / 12.0, 1e-9);
}

TEST(FloodFill, AgreesWithThePerPixelFill) {
    for (int seed = 0; seed < 200; ++seed) {
        const Polyline crack{{-1, seed % 60}, {30.5, 25.5}, {seed % 72, 61}};
        const RunMask mask = cut(random_mask(seed), crack_mask({&crack, 1}, kMaskBox)).rest;
        PixelGrid reference(kMaskSize, mask);
        const int count = flood_fill_per_pixel(reference);
        const Regions regions = flood_fill(mask);
        ASSERT_EQ(regions.count(), count) << "seed " << seed;
        ASSERT_EQ(regions.map, reference.to_runs()) << "seed " << seed;
    }
}

TEST(CrackMask, ALineAtAnyAngleSeparatesTheBox) {
    for (int degrees = 0; degrees < 180; ++degrees) {
        const Vec2 along = direction(degrees * kRadiansPerDegree) * 99.0;
        const Polyline line{Vec2(36.5, 30.5) - along, Vec2(36.5, 30.5) + along};
        EXPECT_EQ(
            flood_fill(cut(filled_box(kMaskBox), crack_mask({&line, 1}, kMaskBox)).rest).count(), 2)
            << degrees;
    }
}

TEST(Outline, WindsOnceAroundExactlyTheMasksPixels) {
    for (int seed = 0; seed < 40; ++seed) {
        const RunMask mask = random_mask(seed);
        const std::vector<Ring> rings =
            trace_outlines(mask, seed % 3 == 0 ? Steps::Kept : Steps::Cut);
        Random random(seed);
        for (int probe = 0; probe < 60; ++probe) {
            const Pixel pixel(random.below(kMaskSize.x), random.below(kMaskSize.y));
            ASSERT_EQ(winding_number(rings, centre_of(pixel)), contains(mask, pixel) ? 1 : 0)
                << "seed " << seed;
        }
    }
}

TEST(Outline, OfABoxIsItsFourCorners) {
    const std::vector<Ring> rings = trace_outlines(filled_box({{2, 3}, {12, 8}}));
    ASSERT_EQ(rings.size(), 1U);
    EXPECT_EQ(rings[0], (Ring{{2, 3}, {12, 3}, {12, 8}, {2, 8}}));
}

TEST(Outline, JoinsPixelsThatTouchAtACorner) {
    EXPECT_EQ(trace_outlines(mask_from_art({"#..", ".#.", "..#"})).size(), 1U);
    EXPECT_EQ(trace_outlines(mask_from_art({".#.", "#.#", ".#."})).size(), 2U);
}

TEST(Growth, FillsTheBoxFromTheNearestOwner) {
    const LabelMap owners{{5, 5, 6, 0}, {40, 6, 7, 1}, {40, 60, 61, 2}};
    const LabelMap filled = grow_to_fill(owners, kMaskBox, filled_box({{50, 20}, {52, 22}}), 3);
    EXPECT_EQ(area_of(filled), kMaskSize.x * kMaskSize.y);
    EXPECT_EQ(label_at(filled, {6, 12}), 0);
    EXPECT_EQ(label_at(filled, {5, 33}), 1);
    EXPECT_EQ(label_at(filled, {51, 21}), 2);
}

/// In steps along a row, a column or a diagonal, to a pixel of `label`, or to any pixel.
int steps_to(const LabelMap& map, Pixel pixel, std::optional<int> label = std::nullopt) {
    int least = std::numeric_limits<int>::max();
    for (const Run& run : map) {
        if (run.label == label.value_or(run.label)) {
            least = std::min(least, std::max({std::abs(run.y - pixel.y), run.x0 - pixel.x,
                                              pixel.x - (run.x1 - 1)}));
        }
    }
    return least;
}

TEST(Growth, GivesTheMarginAndAGlowOfAnyWidthToShardsThatAreNear) {
    const PixelBox box{{0, 0}, {150, 130}};
    for (int seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const std::array discs{Vec2(random.between(0, 50), random.between(0, 130)),
                               Vec2(random.between(80, 150), random.between(0, 130))};
        const auto within = [&](double radius) {
            return mask_where(box.max, [&](Vec2 p) {
                return std::min(glm::distance(p, discs[0]), glm::distance(p, discs[1])) < radius;
            });
        };
        const RunMask solid = within(24);
        const RunMask fringe = cut(within(25 + seed / 4.0 * 3), solid).rest;
        const Polyline crack{discs[0] - (discs[1] - discs[0]), discs[1]};
        const LabelMap owned = partition_by_cracks(solid, crack_mask({&crack, 1}, box), 0).map;
        const int margin = 2 + seed % 4 * 2;
        const LabelMap filled = grow_to_fill(owned, box, fringe, margin);
        ASSERT_EQ(area_of(filled), box.max.x * box.max.y);
        // To be quick, this tries both ends of each run and every seventh pixel between.
        for (const auto& run : filled) {
            for (int x = run.x0; x < run.x1;
                 x = x + 1 == run.x1 ? run.x1 : std::min(x + 7, run.x1 - 1)) {
                const Pixel pixel(x, run.y);
                const int nearest = steps_to(owned, pixel);
                if (nearest <= margin || contains(fringe, pixel)) {
                    ASSERT_LE(steps_to(owned, pixel, run.label), 5 * nearest / 2)
                        << "seed " << seed << " at " << x << ", " << run.y;
                }
            }
        }
    }
}

TEST(Borders, AreAsLongAsTheEdgesBetweenLabels) {
    for (int seed = 0; seed < 40; ++seed) {
        PixelGrid grid(kMaskSize, grow_to_fill(flood_fill(random_mask(seed)).map, kMaskBox, {}, 2));
        int edges = 0;
        for (int y = 0; y < kMaskSize.y; ++y) {
            for (int x = 0; x < kMaskSize.x; ++x) {
                for (const Pixel other : {Pixel(x + 1, y), Pixel(x, y + 1)}) {
                    edges += grid.inside(other) && grid[other] != grid[{x, y}] ? 1 : 0;
                }
            }
        }
        double length = 0;
        for (const Polyline& border : trace_borders(grid.to_runs(), EdgeStyle::Stepped)) {
            length += perimeter(border) - glm::distance(border.front(), border.back());
        }
        EXPECT_NEAR(length, edges, 1e-6) << "seed " << seed;
    }
}

}  // namespace
}  // namespace shatterbox
