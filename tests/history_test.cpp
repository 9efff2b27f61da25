// What undo, redo and rewind do to the user's editing.

#include "play/history.hpp"

#include "play/selection.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

Revision revision_named(const std::string& hint, std::size_t objects = 0) {
    Scene scene;
    scene.hint = hint;
    scene.objects.resize(objects);
    return {std::make_shared<const Scene>(std::move(scene))};
}

TEST(History, ABranchThatWasUndoneCanStillBeReachedStepByStep) {
    History history(revision_named("first"));
    const auto now = [&] { return history.current().scene->hint; };
    for (const char* name : {"a1", "a2"}) {
        history.add(revision_named(name), false);
    }
    history.undo();
    history.undo();
    EXPECT_FALSE(history.has_other_branch());
    history.add(revision_named("b"), true);  // Nothing can be continued after an undo.
    EXPECT_FALSE(history.redo());

    ASSERT_TRUE(history.switch_branch());
    EXPECT_EQ(now(), "a2");
    history.undo();
    EXPECT_EQ(now(), "a1");
    history.switch_branch();
    EXPECT_EQ(now(), "b");
    history.undo();
    EXPECT_EQ(now(), "first");
    EXPECT_FALSE(history.undo());
}

TEST(History, KeepsThousandsOfSmallStepsAndForgetsOnlyTheOldestOfHugeOnes) {
    const auto steps_kept = [](int steps, std::size_t objects) {
        History history(revision_named("first"));
        for (int step = 0; step < steps; ++step) {
            history.add(revision_named(std::to_string(step), objects), false);
        }
        int undone = 0;
        while (history.undo()) {
            ++undone;
        }
        return undone;
    };
    EXPECT_EQ(steps_kept(2000, 10), 2000);
    EXPECT_THAT(steps_kept(70, kMaxObjects), testing::AllOf(testing::Gt(30), testing::Lt(69)));
}

class Editings : public DocumentTest {
public:
    Sandbox& sandbox(const std::string& name = "one.json") {
        return dynamic_cast<Sandbox&>(open(name));
    }

    static void rewind(Sandbox& sandbox, int ticks) {
        sandbox.rewind(sandbox.stage().tick() - ticks);
        sandbox.skip_to_end();
    }
};

TEST_F(Editings, ARewindKeepsShapesThatWereDrawnInAPauseAndEachCanStillBeUndone) {
    Sandbox& document = sandbox();
    OpenDocuments documents = window_on(document);
    wait(document, 60);
    strike(document);
    for (const double x : {1, 3, 5, 13}) {
        place(document, {x, 1}, "builtin:box:40x40:#c08040");
    }
    const Names all = on_stage(document);
    rewind(document, 20);

    EXPECT_EQ(on_stage(document), all);
    EXPECT_EQ(document.stage().pieces().size(), all.size());  // The strike has been taken back.
    EXPECT_EQ(in_file(documents.keep_unsaved().value_or("")), all);
    for (std::size_t left = all.size() - 1; left > 0; --left) {
        ASSERT_TRUE(document.undo());
        EXPECT_EQ(on_stage(document).size(), left);
    }
    EXPECT_FALSE(document.undo());
    while (document.redo()) {
    }
    EXPECT_EQ(on_stage(document), all);
    documents.save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
}

TEST_F(Editings, ARewindBringsBackNeitherWhatWasDeletedNorWhatWasUndone) {
    Sandbox& document = sandbox();
    place(document, {1, 1});
    place(document, {3, 1});
    wait(document, 40);
    document.undo();
    document.act(DeleteAction{.object = "bottle"});
    rewind(document, 20);
    EXPECT_EQ(on_stage(document), Names{"gem"});
}

TEST_F(Editings, ARewindKeepsAChangeToWhatTheScriptHasThenYetToPlace) {
    files.write("late.json", R"({"objects": [], "actions": [
        {"tick": 30, "do": "place", "image": "builtin:gem", "x": 2, "pinned": true}]})");
    Sandbox& document = sandbox("late.json");
    wait(document, 40);
    document.act(EditAction{.object = "gem", .x = 9});
    rewind(document, 20);
    EXPECT_THAT(on_stage(document), testing::IsEmpty());
    wait(document, 20);
    EXPECT_EQ(document.session().simulation().arrangement().at(0).centre.x, 9);
}

TEST_F(Editings, AJointToWhatTheScriptPlacedIsSaved) {
    Document& document = open_text(R"({"objects": [], "actions": [
        {"tick": 3, "do": "place", "image": "builtin:crate", "height": 1, "pinned": true}]})");
    wait(document, 5);
    document.act(JoinAction{{JointKind::Rope, {"crate", ""}, {Vec2(8, 4.5), Vec2(8, 8)}}});
    window_on(document).save(document.file());
    Document& again = open("text.json");
    wait(again, 5);
    EXPECT_EQ(again.stage().joints().size(), 1U);
}

TEST_F(Editings, UndoTakesBackPlaySlidersAndTheRoomInTheOrderThatTheyCame) {
    Document& document = open("one.json");
    OpenDocuments documents = window_on(document);
    documents.resize_room({30, 12});
    strike(document);
    for (const double gravity : {1, 2, 3}) {
        document.move_sliders({{Setting::Gravity, gravity}});
    }
    document.let_go_of_sliders();
    EXPECT_EQ(documents.remembered()[Setting::Gravity], 3);

    document.undo();
    EXPECT_FALSE(document.stage().settings().has(Setting::Gravity));
    EXPECT_EQ(documents.remembered(), Settings());
    EXPECT_GT(document.stage().pieces().size(), 1U);
    document.undo();
    EXPECT_EQ(std::tuple(document.stage().pieces().size(), document.stage().arena().x),
              std::tuple(1U, 30.0));
    document.undo();
    EXPECT_EQ(document.stage().arena(), Scene().arena);
    EXPECT_FALSE(document.changed());

    while (document.redo()) {
    }
    EXPECT_EQ(std::tuple(document.stage().settings()[Setting::Gravity], document.stage().arena().x),
              std::tuple(3.0, 30.0));
}

TEST_F(Editings, UndoReachesFurtherThanTheMomentsThatPlayKeeps) {
    Document& document = open("one.json");
    place(document, {1, 1});
    document.act(JoinAction{{JointKind::Rope, {"gem", "bottle"}, {Vec2(1, 1), Vec2(8, 4.5)}}});
    erase(document, {{"gem"}});
    for (int count = 0; count < 70; ++count) {
        place(document, {3, 1}, "builtin:box:8x8:#c08040");
    }
    for (int count = 0; count < 71; ++count) {
        ASSERT_TRUE(document.undo());
    }
    EXPECT_THAT(on_stage(document), testing::UnorderedElementsAre("bottle", "gem"));
    EXPECT_EQ(document.stage().joint_definitions(), document.scene().joints);
    EXPECT_EQ(document.stage().joints().size(), 1U);
}

TEST_F(Editings, AStrikeAfterAnUndoLeavesTheEditToBeRedone) {
    Document& document = open("one.json");
    place(document, {1, 1});
    document.undo();
    strike(document);
    ASSERT_TRUE(document.redo());
    EXPECT_EQ(on_stage(document), (Names{"bottle", "gem"}));
    EXPECT_GT(document.stage().pieces().size(), 2U);
}

TEST_F(Editings, NoMoreCanBeBuiltThanCanBeSaved) {
    Document& document = open("one.json");
    OpenDocuments documents = window_on(document);
    document.arrange([](const Perform& perform) {
        while (perform(JoinAction{{JointKind::Rope, {"bottle", ""}, {Vec2(8, 4.5), Vec2(8, 8)}}})) {
        }
    });
    EXPECT_THAT(documents.take_messages(), testing::ElementsAre(says("2000 joints")));
    EXPECT_EQ(load_scene(documents.keep_unsaved().value_or("").string()).joints.size(), 2000U);
}

}  // namespace
}  // namespace shatterbox
