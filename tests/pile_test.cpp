#include <gtest/gtest.h>

#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr double kShelfHeight = 3;

/// Enough shards for the still ones to freeze, at rest on a shelf.
Simulation settled_pile() {
    Simulation simulation(
        scene_of({shelf_at(kShelfHeight), placed(square_sprite(400), {8, 5.2}, 4)},
                 {{Setting::Shards, 600}, {Setting::Burst, 1}}),
        {});
    simulation.apply(ShatterAction{{8, 5.2}});
    const int busy_contacts = (simulation.step(), simulation.stage().work().contacts);
    run_ticks(simulation, 600);
    EXPECT_FALSE(simulation.in_motion());
    EXPECT_LT(4 * simulation.stage().work().contacts, busy_contacts);
    return simulation;
}

/// Shards with nothing just below their lowest point, nor beside it.
std::ptrdiff_t count_floating(const Stage& stage) {
    std::vector<Bounds> boxes;
    std::ranges::transform(stage.pieces(), std::back_inserter(boxes), &Piece::world_bounds);
    return std::ranges::count_if(boxes.begin() + 1, boxes.end(), [&](const Bounds& box) {
        return std::ranges::none_of(boxes, [&](const Bounds& other) {
            return &other != &box && other.min.y < box.centre().y &&
                   other.overlaps({box.min - 0.03, box.max + 0.03});
        });
    });
}

TEST(Pile, FallsAsOneWhenItsShelfGoes) {
    Simulation simulation = settled_pile();
    simulation.apply(DeleteAction{.object = "shelf"});
    run_ticks(simulation, 20);
    const auto falling_slower = [&](double speed) {
        return std::ranges::count_if(simulation.stage().pieces(), [&](const Piece& piece) {
            return -piece.motion.velocity.y < speed;
        });
    };
    EXPECT_LT(falling_slower(2.8), 60);  // A tenth. Free fall would give 3.3.
    EXPECT_EQ(falling_slower(1), 0);
}

TEST(Pile, SinksWhereItIsUndermined) {
    Simulation simulation = settled_pile();
    const auto weight_height = [&](const std::vector<int>& ids) {
        double sum = 0;
        for (const int id : ids) {
            sum += simulation.stage().pieces()[simulation.stage().index_of(id)].motion.position.y;
        }
        return sum / static_cast<double>(ids.size());
    };
    std::vector<int> above;
    std::vector<Vec2> below;
    for (const Piece& piece : simulation.stage().pieces().subspan(1)) {
        if (piece.world_bounds().min.y < kShelfHeight + 0.55) {
            below.push_back(point_on(piece));
        } else if (piece.motion.position.y > kShelfHeight + 1) {
            above.push_back(piece.id);
        }
    }
    const double before = weight_height(above);
    for (const Vec2 point : below) {
        simulation.apply(DeleteAction{point});
    }
    std::erase_if(above, [&](int id) { return !simulation.stage().find_piece(id); });
    run_ticks(simulation, 400);
    EXPECT_LT(weight_height(above), before - 0.4);
    EXPECT_EQ(count_floating(simulation.stage()), 0);
}

TEST(Pile, GivesWayToABallAsIfItHadNeverFrozen) {
    const auto reach_of_ball = [](bool thawed) {
        Simulation simulation = settled_pile();
        if (thawed) {
            simulation.apply(SetAction{{{Setting::Gravity, 9.8}}});
        }
        simulation.apply(ThrowAction{load_sprite("builtin:ball"), {3, 3.6}, {25, 0}, 0.4, 40});
        run_ticks(simulation, 20);
        return simulation.stage().pieces().back().motion.position.x;
    };
    const double loose = reach_of_ball(true);
    EXPECT_GT(loose, 8);
    EXPECT_NEAR(reach_of_ball(false), loose, 0.4);
}

TEST(Pile, ACopyOfItSleepsOnAndWakesAsItDoes) {
    Simulation copy(std::as_const(*std::make_unique<Simulation>(settled_pile())));
    const std::uint64_t hash = copy.hash();
    run_ticks(copy, 10);
    EXPECT_EQ(copy.hash(), hash);
    copy.apply(DeleteAction{.object = "shelf"});
    run_ticks(copy, 20);
    EXPECT_TRUE(std::ranges::all_of(copy.stage().pieces(), &Piece::awake));
}

TEST(Budget, BeyondItMoreShardsLeaveThePlaneButOnlyIfAnyTumble) {
    const auto in_plane = [](double tumble) {
        Simulation simulation(
            scene_of({object_of(square_sprite(500))}, load_preset(kPlayPreset).settings),
            {{Setting::Shards, 1800}, {Setting::Tumble, tumble}});
        simulation.apply(ShatterAction{{8, 4.5}});
        run_ticks(simulation, 10);
        EXPECT_EQ(simulation.stage().pieces().size(), 1800U);
        return std::ranges::count_if(simulation.stage().pieces(), &Piece::in_plane);
    };
    EXPECT_EQ(in_plane(0), 1800);
    EXPECT_LE(std::abs(in_plane(0.01) - 1000), 10);
}

TEST(Placing, ARunOfItSharesShapesAndIsUndoneOneAtATime) {
    Simulation simulation({}, {});
    const auto sprite = square_sprite(16);
    std::vector<std::uint64_t> hashes;
    const auto place = [&](double x) {
        hashes.push_back(simulation.hash());
        simulation.apply(PlaceAction{placed(sprite, {x, 4}, 0.5)});
    };
    const auto expect_undone = [&] {
        simulation.apply(UndoAction{});
        EXPECT_EQ(simulation.hash(), hashes.back());
        hashes.pop_back();
    };
    for (int i = 1; i < 6; ++i) {
        place(i);
    }
    const auto objects = simulation.stage().objects();
    EXPECT_EQ(objects.front().whole(), objects.back().whole());
    expect_undone();
    expect_undone();
    place(10);
    place(11);
    EXPECT_EQ(simulation.stage().objects().back().definition().name, "test-5");
    while (!hashes.empty()) {
        expect_undone();
    }
}

}  // namespace
}  // namespace shatterbox
