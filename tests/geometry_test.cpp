#include <gtest/gtest.h>

#include "fracture/random.hpp"
#include "geometry/convex_parts.hpp"
#include "geometry/simplify.hpp"
#include "geometry/triangulate.hpp"

namespace shatterbox {
namespace {

Ring box(double left, double top, double right, double bottom) {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

double total_area(const std::vector<Ring>& rings) {
    double area = 0;
    for (const Ring& ring : rings) {
        area += signed_area(ring);
    }
    return area;
}

double area_of(const Triangulation& mesh) {
    double area = 0;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        EXPECT_GT(signed_area(mesh.triangle(triangle)), 0);
        area += signed_area(mesh.triangle(triangle));
    }
    return area;
}

double distance_to(const Ring& ring, Vec2 point) {
    double least = 1e300;
    for_each_edge(ring, [&](Vec2 a, Vec2 b) {
        const double along =
            std::clamp(glm::dot(point - a, b - a) / length_squared(b - a), 0.0, 1.0);
        least = std::min(least, glm::distance(point, glm::mix(a, b, along)));
    });
    return least;
}

TEST(Affine, InverseUndoesAFlippedRotation) {
    const Affine map = Affine::placing({3, 4}, {-2, 2}, kPi / 2, {10, 20});
    EXPECT_LT(glm::distance(map({4, 4}), {10, 18}), 1e-12);
    EXPECT_LT(glm::distance((map.inverse() * map)({-7, 5}), {-7, 5}), 1e-12);
}

TEST(ConvexHull, DropsInnerPointsAndPointsInLine) {
    EXPECT_EQ(convex_hull({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}}), box(0, 0, 2, 2));
    EXPECT_EQ(convex_hull({{0, 0}, {1, 1}, {2, 2}}).size(), 2U);
}

TEST(Simplify, KeepsOnlyWhatTheToleranceNeeds) {
    const Polyline line{{0, 0}, {2, 0.3}, {4, 0}, {5, 3}, {6, 6}};
    EXPECT_EQ(simplify_polyline(line, 0.5), (Polyline{{0, 0}, {4, 0}, {6, 6}}));
    EXPECT_EQ(simplify_polyline(line, 0).size(), 4U);
}

TEST(Simplify, KeepsASpikeThatRunsPastTheChordsEnd) {
    EXPECT_EQ(simplify_polyline({{0, 0}, {9, 0.1}, {4, 0}}, 1).size(), 3U);
}

TEST(Simplify, LeavesEveryPointOfARingWithinTheTolerance) {
    for (int seed = 0; seed < 30; ++seed) {
        Random random(seed);
        Ring ring;
        for (int i = 0; i < 200; ++i) {
            ring.push_back(direction(i * kPi / 100) * random.between(46, 50));
        }
        const Ring simple = simplify_ring(ring, 3);
        EXPECT_LT(simple.size(), ring.size() / 2);
        for (const Vec2 point : ring) {
            ASSERT_LE(distance_to(simple, point), 3 + 1e-9) << "seed " << seed;
        }
    }
}

TEST(Simplify, KeepsALevelBaseLevel) {
    const Ring jar{{0, 0}, {40, 5}, {42, 49}, {40, 50}, {2, 50}, {-1, 48}};
    EXPECT_EQ(std::ranges::count(simplify_ring(jar, 3), 50.0, [](Vec2 p) { return p.y; }), 2);
}

TEST(Triangulate, RespectsHolesAndIslandsInThem) {
    Ring hole = box(2, 2, 8, 8);
    std::ranges::reverse(hole);
    const Triangulation mesh =
        triangulate(edges_of(std::vector<Ring>{box(0, 0, 10, 10), hole, box(4, 4, 6, 6)}));
    EXPECT_EQ(area_of(mesh), 100 - 36 + 4);
    EXPECT_EQ(mesh.face_count, 2);
}

TEST(Triangulate, FillsOnlyThePositiveHalfOfABowTie) {
    EXPECT_EQ(area_of(triangulate(edges_of(std::vector<Ring>{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}))),
              4);
}

TEST(Triangulate, CutsThatCrossMakeFaces) {
    const std::vector<Polyline> cuts{{{-1, 3}, {11, 6}}, {{4, -1}, {7, 11}}};
    const Triangulation mesh =
        triangulate(edges_of(std::vector<Ring>{box(0, 0, 10, 10)}), segments_of(cuts));
    EXPECT_EQ(area_of(mesh), 100);
    EXPECT_EQ(mesh.face_count, 4);
}

// A few grid steps across, nearly every crossing rounds onto something else.
TEST(Triangulate, TilesExactlyUnderTangledCutsAtTheGridsLimit) {
    for (int seed = 0; seed < 300; ++seed) {
        Random random(seed);
        const double side = (4 + random.below(40)) / 256.0;
        std::vector<Polyline> cuts(1);
        for (int i = 0; i < 25; ++i) {
            cuts[0].emplace_back(random.between(-side / 4, 1.25 * side),
                                 random.between(-side / 4, 1.25 * side));
        }
        ASSERT_EQ(area_of(triangulate(edges_of(std::vector<Ring>{box(0, 0, side, side)}),
                                      segments_of(cuts))),
                  side * side)
            << "seed " << seed;
    }
}

TEST(ConvexParts, UsesFewParts) {
    EXPECT_EQ(convex_parts(std::vector<Ring>{box(0, 0, 5, 3)}).size(), 1U);
    EXPECT_EQ(
        convex_parts(std::vector<Ring>{{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}}).size(),
        2U);
}

TEST(ConvexParts, CoverAStarWithSmallConvexPolygons) {
    for (int seed = 0; seed < 50; ++seed) {
        Random random(seed);
        Ring star;
        for (int i = 0; i < 40; ++i) {
            star.push_back(
                glm::floor(direction(i * kPi / 20) * random.between(1000 - 19 * seed, 1000)));
        }
        const std::vector<Ring> parts = convex_parts({&star, 1});
        EXPECT_EQ(total_area(parts), signed_area(star));
        for (const Ring& part : parts) {
            EXPECT_LE(part.size(), 8U);
            EXPECT_EQ(convex_hull(part).size(), part.size());
        }
    }
}

}  // namespace
}  // namespace shatterbox
