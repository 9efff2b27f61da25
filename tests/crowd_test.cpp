#include <gmock/gmock.h>

#include "fracture/random.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

constexpr int kCrowdSize = 40;

SceneJoint rope_between(const Stage& stage, const std::string& a, const std::string& b) {
    const auto centre = [&](const std::string& name) {
        const std::optional<int> object = stage.find_object(name);
        return object ? stage.objects()[*object].definition().centre : Vec2(0);
    };
    return {JointKind::Rope, {a, b}, {centre(a), centre(b)}};
}

/// Boxes named by their numbers, each roped to the one before.
Simulation roped_crowd() {
    Scene scene;
    const std::shared_ptr<const Sprite> box = square_sprite(16);
    for (int i = 0; i < kCrowdSize; ++i) {
        scene.objects.emplace_back(placed(box, {1 + 0.35 * i, 6}, 0.3)).name = std::to_string(i);
    }
    Simulation simulation(scene, {});
    for (int i = 1; i < kCrowdSize; ++i) {
        EXPECT_TRUE(simulation.apply(JoinAction{
            rope_between(simulation.stage(), std::to_string(i), std::to_string(i - 1))}));
    }
    return simulation;
}

/// Checks each quick way of finding something against a look through the whole stage.
void expect_lookups_agree(const Stage& stage) {
    for (int object = 0; object < std::ssize(stage.objects()); ++object) {
        const Object& each = stage.objects()[object];
        EXPECT_EQ(stage.find_object(each.definition().name) == object, !each.deleted);
        std::vector<std::size_t> joints;
        for (std::size_t index = 0; index < stage.joints().size(); ++index) {
            if (!each.deleted && stage.joints()[index].definition.holds(each.definition().name)) {
                joints.push_back(index);
            }
        }
        EXPECT_EQ(stage.joints_of(object), joints);
        EXPECT_EQ(std::ssize(stage.pieces_of(object)),
                  std::ranges::count(stage.pieces(), object, &Piece::object));
    }
    EXPECT_EQ(area_of_pieces(stage) + stage.fragments().area() + stage.gone_area(),
              stage.initial_area());
}

Action any_change(Random& random, const Stage& stage) {
    const auto name = [&] { return std::to_string(random.below(kCrowdSize)); };
    const std::string first = name();
    const int joint = random.below(kCrowdSize);
    switch (random.below(8)) {
        case 0:
            return DeleteAction{.object = first, .continues = true};
        case 1:
            return UnjoinAction{joint, true};
        case 2:
            return JoinAction{rope_between(stage, first, name()), std::nullopt, true};
        case 3:
            return JoinAction{rope_between(stage, first, name()), joint, true};
        case 4:
            return EditAction{.object = first, .y = random.between(2, 8), .continues = true};
        case 5:
            return CrumbleControlAction{CrumbleCommand::Restore, first};
        case 6:
            return ShatterAction{.point = kMiddle, .object = first};
        default:
            SceneObject object = placed(square_sprite(16), {random.between(1, 15), 8}, 0.3);
            object.name = first;
            return PlaceAction{object, true};
    }
}

TEST(Crowd, ARunOfChangesEndsTheSameWhetherOrNotTheStageIsReadBetweenThem) {
    for (int seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Simulation watched = roped_crowd();
        Simulation unwatched = roped_crowd();
        for (int round = 0; round < 8; ++round) {
            for (int change = 0; change < 25; ++change) {
                const Action action = any_change(random, watched.stage());
                ASSERT_EQ(unwatched.apply(action), watched.apply(action));
                expect_lookups_agree(watched.stage());
            }
            ASSERT_EQ(unwatched.stage().joint_definitions(), watched.stage().joint_definitions());
            run_ticks(watched, 3);
            run_ticks(unwatched, 3);
            ASSERT_EQ(unwatched.hash(), watched.hash());
        }
    }
}

TEST(Crowd, AJointsIndexCountsOnlyThoseThatAreLeft) {
    Simulation simulation = roped_crowd();
    for (int i = kCrowdSize - 1; i > 6; --i) {
        simulation.apply(DeleteAction{.object = std::to_string(i), .continues = true});
    }
    simulation.apply(DeleteAction{.object = "1", .continues = true});
    EXPECT_TRUE(simulation.apply(UnjoinAction{1, true}));
    EXPECT_TRUE(simulation.apply(UnjoinAction{1, true}));
    EXPECT_FALSE(simulation.apply(UnjoinAction{2, true}));
    const std::span<const Joint> joints = simulation.stage().joints();
    ASSERT_EQ(joints.size(), 2U);
    EXPECT_THAT(joints[0].definition.objects, testing::ElementsAre("3", "2"));
    EXPECT_THAT(joints[1].definition.objects, testing::ElementsAre("6", "5"));
}

TEST(Crowd, EachRunOfEditsStartsFromWhereTheWholeAssemblyLies) {
    Simulation simulation = roped_crowd();
    for (int run = 0; run < 2; ++run) {
        run_ticks(simulation, 10);
        const Stage& stage = simulation.stage();
        const Vec2 lying = stage.pieces().back().motion.position;
        ASSERT_GT(glm::distance(stage.objects().back().definition().centre, lying), 0.1);
        simulation.apply(EditAction{.object = "0", .angle = 5.0 * run});
        EXPECT_LT(glm::distance(stage.objects().back().definition().centre, lying), 1e-4);
    }
}

}  // namespace
}  // namespace shatterbox
