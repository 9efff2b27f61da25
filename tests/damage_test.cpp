// Strikes with a reach or a power, and cracks that stay.

#include <gtest/gtest.h>

#include "fracture/crack_lines.hpp"
#include "fracture/crack_mask.hpp"
#include "record/tick_snapshot.hpp"
#include "sim/shatter.hpp"
#include "sim/steady_loads.hpp"
#include "support/masks.hpp"
#include "support/monkey.hpp"
#include "support/structures.hpp"

namespace shatterbox {
namespace {

/// The seed. Odd ones have the `play` preset and even ones the defaults, and the materials go
/// round.
class Damaged : public testing::TestWithParam<int> {
protected:
    [[nodiscard]] static Settings style() {
        return GetParam() % 2 == 1 ? play_seeded(GetParam())
                                   : Settings{{Setting::Seed, GetParam()}};
    }
    /// It is 4 m square, around the middle of the arena.
    [[nodiscard]] static SceneObject panel() {
        constexpr std::array kMaterials{"none", "glass", "stone", "ceramic", "wood"};
        return pinned_down(block_on({8, 2.5}, {4, 4}, kMaterials[GetParam() % kMaterials.size()]));
    }
    static bool hit(Simulation& simulation, Vec2 point, const Settings& own) {
        return simulation.apply(ShatterAction{point, 1, own});
    }
};

TEST_P(Damaged, APlainClickBreaksTheWholePiece) {
    Simulation simulation(scene_of({panel()}, style()), {});
    hit(simulation, kMiddle, {});
    const Stage& stage = simulation.stage();
    EXPECT_LT(share_of(stage, *by_size(stage)[0]), 0.6);
    EXPECT_TRUE(std::ranges::none_of(stage.pieces(), &Piece::pinned));
}

TEST_P(Damaged, AReachMakesAHoleAndTheRestStaysPinned) {
    Simulation simulation(scene_of({panel()}, style()), {});
    const Vec2 aim = kMiddle + direction(GetParam()) * 0.7;
    hit(simulation, aim, {{Setting::Reach, 0.5}});
    run_ticks(simulation, 200);
    const Stage& stage = simulation.stage();
    const Piece& rest = *by_size(stage)[0];
    EXPECT_TRUE(rest.pinned);
    EXPECT_NEAR(1 - share_of(stage, rest), kPi * 0.25 / 16, 0.012);
    for (int i = 0; i < 12; ++i) {
        EXPECT_FALSE(stage.hit_test(aim + direction(i) * 0.3)) << "Something is left in the hole";
        EXPECT_TRUE(
            rest.shape->is_solid_at(pixel_at(rest.placement.unapply(aim + direction(i) * 0.65))));
    }
    ASSERT_TRUE(rest.damage);
    EXPECT_GE(rest.damage->cracks.size(), 2U) << "The ends of the cracks stay";
    EXPECT_EQ(fault_in(stage), std::nullopt);
}

TEST_P(Damaged, ABiteLeavesTheRestOnItsJoints) {
    SceneObject sign = panel();
    sign.pinned = false;
    Scene scene = scene_of({sign}, style());
    for (const double x : {6.5, 9.5}) {
        scene.joints.push_back(
            {JointKind::Rope, {scene.objects[0].name, ""}, {{{x, 6.2}, {x, 8.5}}}});
    }
    Simulation simulation(scene, {});
    run_ticks(simulation, 10);
    hit(simulation, {9.9, 2.6}, {{Setting::Reach, 0.8}});
    run_ticks(simulation, 120);
    const Stage& stage = simulation.stage();
    const Piece& rest = *by_size(stage)[0];
    EXPECT_GT(share_of(stage, rest), 0.93);
    EXPECT_LT(share_of(stage, rest), 0.98);
    for (const Joint& joint : stage.joints()) {
        EXPECT_FALSE(joint.broken);
        EXPECT_EQ(joint.holds[0].piece, rest.id);
    }
    EXPECT_NEAR(rest.motion.position.y, 4.55, 0.1);
}

TEST_P(Damaged, LettersThatAreNotStruckStayOneBody) {
    const Pixel size(300, 60);
    SceneObject word = pinned_down(object_of(
        sprite_of(painted(size, mask_where(size, [](Vec2 p) { return std::fmod(p.x, 60) < 45; }))),
        1.2));
    Simulation simulation(scene_of({word}, style()), {});
    hit(simulation, {7.85, 4.5}, {{Setting::Reach, 0.25}});
    run_ticks(simulation, 60);
    const Piece& rest = *by_size(simulation.stage())[0];
    EXPECT_TRUE(rest.pinned);
    EXPECT_GT(share_of(simulation.stage(), rest), 0.92);
}

TEST_P(Damaged, WeakStrikesAddUpUntilItLetsGoAlongAllOfItsCracks) {
    Simulation simulation(scene_of({panel()}, style()), {});
    const Stage& stage = simulation.stage();
    std::size_t cracks = 0;
    for (const Vec2 aim : {Vec2(7, 4), Vec2(9, 5), Vec2(8, 3.2)}) {
        hit(simulation, aim, {{Setting::Power, 0.25}});
        run_ticks(simulation, 30);
        ASSERT_EQ(stage.pieces().size(), 1U);
        ASSERT_TRUE(stage.pieces()[0].pinned && stage.pieces()[0].damage);
        EXPECT_GT(stage.pieces()[0].damage->cracks.size(),
                  std::exchange(cracks, stage.pieces()[0].damage->cracks.size()));
    }
    const Damage before = *stage.pieces()[0].damage;
    const Partition planned =
        plan_strike(stage, {0, {100, 40}}, Settings{{Setting::Power, 0.25}}.over(stage.settings()))
            .value_or(Strike())
            .partition;
    double length = 0;
    double parted = 0;
    for (const Crack& crack : before.cracks) {
        const Polyline half = stretch_of(crack.path, 0, length_of(crack.path) / 2);
        const Vec2 side = perpendicular(heading_at_end(half)) * 2.0;
        length += length_of(half);
        parted += label_at(planned.map, pixel_at(half.back() + side)) !=
                          label_at(planned.map, pixel_at(half.back() - side))
                      ? length_of(half)
                      : 0;
    }
    EXPECT_GT(parted / length, 0.7);
    hit(simulation, stage.pieces()[0].placement(centre_of({100, 40})), {{Setting::Power, 0.25}});
    EXPECT_EQ(std::ssize(stage.pieces()), planned.shard_count());
    EXPECT_LT(share_of(stage, *by_size(stage)[0]), 0.5);
    EXPECT_EQ(fault_in(stage), std::nullopt);
}

TEST_P(Damaged, WeakStrikesWithAReachLetGoOnlyWithinIt) {
    Simulation simulation(scene_of({panel()}, style()), {});
    for (const Vec2 aim : {Vec2(7, 4), Vec2(9, 5)}) {
        hit(simulation, aim, {{Setting::Power, 0.5}, {Setting::Reach, 0.4}});
    }
    run_ticks(simulation, 120);
    EXPECT_FALSE(simulation.stage().hit_test({7, 4}));
    EXPECT_FALSE(simulation.stage().hit_test({9, 5}));
    EXPECT_GT(share_of(simulation.stage(), *by_size(simulation.stage())[0]), 0.9);
}

TEST_P(Damaged, ALaterCrackStopsAtAnEarlierOne) {
    Simulation simulation(scene_of({panel()}, Settings{{Setting::Stress, 0}}.over(style())), {});
    ASSERT_TRUE(simulation.apply(SliceAction{{8.3, 2.7}, {8.3, 6.3}}));
    const Stage& stage = simulation.stage();
    const Polyline cut = stage.pieces()[0].damage->cracks.at(0).path;
    hit(simulation, {8, 4.5},
        {{Setting::Power, 0.6}, {Setting::Pattern, 0}, {Setting::Cracks, 9}, {Setting::Branch, 0}});
    int meetings = 0;
    for (const Crack& crack : stage.pieces()[0].damage->cracks) {
        if (crack.path.front().x < cut[0].x - 3) {
            EXPECT_LT(bounds_of(crack.path).max.x, cut[0].x + 3);
            meetings += crack.path.back().x > cut[0].x ? 1 : 0;
        }
    }
    EXPECT_GE(meetings, 2);
}

TEST_P(Damaged, TwoCutsThatMeetPartThePiece) {
    Simulation simulation(scene_of({panel()}, style()), {});
    ASSERT_TRUE(simulation.apply(SliceAction{{5, 4}, {8.1, 4}}));
    run_ticks(simulation, 30);
    EXPECT_EQ(simulation.stage().pieces().size(), 1U);
    ASSERT_TRUE(simulation.apply(SliceAction{{8, 2}, {8, 4.1}}));
    ASSERT_EQ(simulation.stage().pieces().size(), 2U);
    EXPECT_NEAR(share_of(simulation.stage(), *by_size(simulation.stage())[1]), 3.0 / 16, 0.01);
}

TEST_P(Damaged, ACrackWeakensThePiece) {
    Simulation simulation(scene_of(loaded_beam(4, 0.4, "wood", 30), play_seeded(GetParam())), {});
    const Stage& stage = simulation.stage();
    run_ticks(simulation, 60);
    const double sound = tension_in(stage, stage.pieces()[0]);
    hit(simulation, {7.7, 1.1}, {{Setting::Power, 0.2}, {Setting::Reach, 0.5}});
    run_ticks(simulation, 30);
    EXPECT_GT(sound, 0.05);
    EXPECT_GT(tension_in(stage, stage.pieces()[0]), 2 * sound);
}

TEST_P(Damaged, UndoReplayAndSnapshotsCoverCracks) {
    Session session(scene_of({panel()}, style()), {});
    const auto damage = [&] { return by_size(session.stage())[0]->damage; };
    session.act(ShatterAction{{7, 4}, 1, {{Setting::Power, 0.3}}});
    const std::shared_ptr<const Damage> first = damage();
    session.advance();
    session.act(ShatterAction{{9, 5}, 1, {{Setting::Reach, 0.3}}});
    const std::shared_ptr<const Damage> second = damage();
    EXPECT_EQ(TickSnapshot(session, {}, nullptr).frame().pieces[0].damage, second);
    session.act(UndoAction{});
    EXPECT_EQ(damage(), first);
    session.act(UndoAction{});
    EXPECT_EQ(damage(), nullptr);
    session.act(RedoAction{});
    session.act(RedoAction{});
    EXPECT_EQ(damage(), second);
    for (int tick = 0; tick < 40; ++tick) {
        session.advance();
    }
    Session replay(session.as_replay(), {});
    while (replay.stage().tick() < session.stage().tick()) {
        replay.advance();
    }
    EXPECT_EQ(replay.simulation().hash(), session.simulation().hash());
}

TEST_P(Damaged, ChipsComeFromAroundTheStrikeAndLeaveTheCracksPlainToSee) {
    for (const int cracks : {2, 3, 8}) {
        Simulation simulation(scene_of({pinned_down(block_on({8, 2.5}, {4, 4}, "none"))},
                                       play_seeded(GetParam(), {{Setting::Cracks, cracks}})),
                              {});
        const Vec2 aim = kMiddle + direction(GetParam()) * 0.08 * (1.0 * GetParam());
        hit(simulation, aim, {});
        const Stage& stage = simulation.stage();
        const std::vector<const Piece*> shards = by_size(stage);
        double largest = 0;
        for (int i = 0; i < std::ssize(shards); ++i) {
            largest += i < cracks ? share_of(stage, *shards[i]) : 0;
            if (i >= cracks + 1) {
                EXPECT_LT(glm::distance(shards[i]->motion.position, aim), 1);
            }
        }
        EXPECT_GT(largest, 0.8) << cracks;
        EXPECT_GT(std::ssize(shards), cracks + 15);
    }
}

TEST_P(Damaged, NoPixelIsLostFromAnAwkwardMask) {
    Random random(GetParam());
    const RunMask mask = random_mask(GetParam());
    Simulation simulation(
        scene_of({pinned_down(object_of(sprite_of(painted(kMaskSize, mask))))}, style()), {});
    for (int i = 0; i < 8 && !simulation.stage().pieces().empty(); ++i) {
        const Piece& largest = *by_size(simulation.stage())[0];
        hit(simulation, largest.placement(centre_of(random_pixel(largest.shape->solid, random))),
            {{Setting::Reach, std::exp(random.between(-4.5, 1))},
             {Setting::Power, i % 3 == 0 ? 0.6 : 1}});
        run_ticks(simulation, 3);
        ASSERT_EQ(fault_in(simulation.stage()), std::nullopt);
    }
    EXPECT_FALSE(simulation.stage().find_whole(0));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Damaged, testing::Range(1, 11));

}  // namespace
}  // namespace shatterbox
