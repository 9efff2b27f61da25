#include <fmt/core.h>
#include <gmock/gmock.h>

#include <deque>
#include <numeric>

#include "render/depth_order.hpp"
#include "support/footage.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using testing::ElementsAre;

/// Square facets, which an eye far along the z axis sees.
class DepthOrder : public testing::Test {
public:
    /// The square rises toward the eye by `slope` for each metre in x and in y.
    Facet square(Vec3 middle, double half_side, Vec2 slope = {}) {
        std::vector<Vec3>& corners = corners_.emplace_back();
        Bounds seen;
        for (const Vec2 offset : box_ring(Vec2(-half_side), Vec2(half_side))) {
            corners.push_back(middle + Vec3(offset, glm::dot(slope, offset)));
            seen.include(Vec2(corners.back()));
        }
        return {middle, glm::normalize(Vec3(-slope, 1)), 1e-3, corners, seen, 100 - middle.z};
    }

    static std::vector<std::size_t> order_of(std::vector<Facet> facets) {
        return back_to_front(facets);
    }

private:
    std::deque<std::vector<Vec3>> corners_;
};

TEST_F(DepthOrder, ASmallPlateGoesByTheSideOfALargeOneThatItIsOn) {
    const Vec2 slope(0, -1);
    const Facet large = square({}, 3, slope);
    const Facet on_far_end = square({0, 2.5, -2.4}, 0.2, slope);
    const Facet under_near_end = square({0, -2.5, 2.4}, 0.2, slope);
    EXPECT_THAT(order_of({large, on_far_end, under_near_end}), ElementsAre(2, 0, 1));
    EXPECT_THAT(order_of({under_near_end, on_far_end, large}), ElementsAre(0, 2, 1));
}

TEST_F(DepthOrder, TwoThatPassThroughEachOtherGoByTheirMiddles) {
    const Facet nearer = square({0, 0, 0.1}, 1, {1, 0});
    const Facet farther = square({}, 1, {-1, 0});
    EXPECT_THAT(order_of({nearer, farther}), ElementsAre(1, 0));
    EXPECT_THAT(order_of({farther, nearer}), ElementsAre(0, 1));
}

TEST_F(DepthOrder, ARingOfThreeIsBrokenInOnePlace) {
    // As with the blades of a fan, each rises over the next.
    std::vector<Facet> ring;
    for (int blade = 0; blade < 3; ++blade) {
        const Vec2 out = direction(2 * kPi * blade / 3);
        ring.push_back(square(Vec3(out, 0), 0.1, perpendicular(out)));
        ring.back().seen = {Vec2(-1), Vec2(1)};
    }
    const std::vector<std::size_t> order = order_of(ring);
    ASSERT_THAT(order, testing::UnorderedElementsAre(0, 1, 2));
    EXPECT_EQ((order[1] + 1) % 3, order[0]);
    EXPECT_EQ((order[2] + 1) % 3, order[1]);
}

TEST_F(DepthOrder, AFacetRisesToTheTierOfWhatItCoversUnlessItKeepsItsOwn) {
    std::vector facets{square({}, 3), square({-1, 0, 1}, 0.2), square({1, 0, 1}, 0.2),
                       square({9, 0, 1}, 0.2)};
    facets[0].tier = 2;
    facets[2].keeps_tier = true;
    back_to_front(facets);
    EXPECT_EQ(facets[1].tier, 2);
    EXPECT_EQ(facets[2].tier, 0);
    EXPECT_EQ(facets[3].tier, 0);
}

TEST_F(DepthOrder, TenThousandInACrowdComeOnceEachFromTheFarthest) {
    Random random(1);
    std::vector<Facet> facets(10'000);
    for (std::size_t i = 0; i < facets.size(); ++i) {
        const auto layer = static_cast<double>(i * 7919 % facets.size());
        facets[i] = square({random.between(-2, 2), random.between(-2, 2), 0.005 * layer},
                           random.between(0.05, 1));
    }
    std::vector<std::size_t> farthest_first(facets.size());
    std::iota(farthest_first.begin(), farthest_first.end(), 0);
    std::ranges::sort(farthest_first, {}, [&](std::size_t i) { return facets[i].middle.z; });
    EXPECT_TRUE(back_to_front(facets) == farthest_first);
}

/// A red square and a green one are struck in the same place.
class DepthOfShards : public Footage {
public:
    DepthOfShards() {
        write_square("red.png", {230, 0, 0, 255});
        write_square("green.png", {0, 230, 0, 255});
    }

    /// Gives the command that films them. The first is listed first.
    std::string pushed(const std::string& first, double first_push, const std::string& second,
                       double second_push) {
        files.write("two.json", fmt::format(R"({{"version": 6,
            "objects": [{{"image": "{0}.png", "name": "{0}", "x": 8, "y": 5, "pinned": true}},
                        {{"image": "{2}.png", "name": "{2}", "x": 8, "y": 5, "pinned": true}}],
            "actions": [{{"do": "shatter", "object": "{0}", "x": 8, "y": 5, "settings": {{"push_z": {1}}}}},
                        {{"do": "shatter", "object": "{2}", "x": 8, "y": 5, "settings": {{"push_z": {3}}}}}]}})",
                                            first, first_push, second, second_push));
        files.write("calm.json", R"({"version": 6,
            "settings": {"shards": 60, "tumble": 1, "burst": 0.3, "gravity": 0}})");
        return "two.json --preset calm.json --fit contain --no-effects";
    }
};

TEST_F(DepthOfShards, ThePictureThatIsPushedAtTheLensCoversTheOther) {
    for (const auto& [first, second] : {std::pair("red", "green"), {"green", "red"}}) {
        for (const double push : {5, -5}) {
            const Image shown = still(pushed(first, push, second, -push), 0.3);
            const auto reds = count_in(shown, [](Rgba pixel) { return pixel.r > pixel.g + 60; });
            const auto greens = count_in(shown, [](Rgba pixel) { return pixel.g > pixel.r + 60; });
            const bool red_is_near = (std::string_view(first) == "red") == (push > 0);
            EXPECT_GT(red_is_near ? reds : greens, 2 * (red_is_near ? greens : reds))
                << first << push;
            EXPECT_GT(std::min(reds, greens), 100);
        }
    }
}

// No order of the two pictures could pass this, since each has near shards and far ones.
TEST_F(DepthOfShards, ANearShardOfEitherPictureCoversAFarShardOfTheOther) {
    const Take both = take(pushed("red", 0, "green", 0));
    const ClipSpec spec = spec_of(both);
    composer.set_up(spec, {});
    const View view = Framing(both, spec.size).view();
    Session session = both.start();
    for (int tick = 0; tick < 10; ++tick) {
        session.advance();
    }
    Frame all = session.frame();
    std::array near_ones{all, all};  // By the picture.
    for (Frame& frame : near_ones) {
        frame.pieces.clear();
    }
    for (Frame::Piece& piece : all.pieces) {
        const bool is_near = piece.shape->moments.area % 2 == piece.object;
        piece.face.origin.z += is_near ? 3.5 : 1.5;
        if (is_near) {
            near_ones.at(piece.object).pieces.push_back(piece);
        }
    }
    const Image together = composer.compose(all, {}, view);
    const std::array alone{composer.compose(near_ones[0], {}, view),
                           composer.compose(near_ones[1], {}, view)};
    for (const int picture : {0, 1}) {
        int nearest = 0;
        int covered = 0;
        for (std::size_t i = 0; i < together.pixels().size(); ++i) {
            const Rgba own = alone.at(picture).pixels()[i];
            if (own.a == 255 && alone.at(1 - picture).pixels()[i].a == 0) {
                ++nearest;
                covered += difference(own, together.pixels()[i]) > 100 ? 1 : 0;
            }
        }
        EXPECT_GT(nearest, 1500) << picture;
        EXPECT_LT(covered, nearest / 50) << picture;
    }
}

using ExtrudedText = Footage;

TEST_F(ExtrudedText, HasNoPinholesInItsSides) {
    for (const char* camera : {"0:-25:15:1", "0:20:-20:1"}) {
        const Image shown = still(fmt::format("text:Quo8grief --size 1280x400 --fit contain --zoom "
                                              "0.8 --hold 1 --extrude 0.55 --camera {}",
                                              camera),
                                  0);
        const auto alpha = [&](Pixel at) { return shown.row(at.y)[at.x].a; };
        const auto is_pinhole = [&](Pixel corner) {
            const Pixel at = corner + 1;
            return alpha(at) < 64 &&
                           std::min({alpha(at - Pixel(1, 0)), alpha(at + Pixel(1, 0)),
                                     alpha(at - Pixel(0, 1)), alpha(at + Pixel(0, 1))}) > 192
                       ? 1
                       : 0;
        };
        EXPECT_GT(cloud_of_alpha(shown).total, 50'000);
        EXPECT_EQ(cloud_of(shown.size() - 2, is_pinhole).total, 0) << camera;
    }
}

}  // namespace
}  // namespace shatterbox
