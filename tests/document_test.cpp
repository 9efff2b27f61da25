#include "platform/error.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::IsEmpty;
using Documents = DocumentTest;

constexpr const char* kScripted = R"({"hint": "Mine", "ticks": 2000, "settings": {"cracks": 3},
    "objects": [{"image": "builtin:bottle", "x": 2, "pinned": true}, {"image": "builtin:crate", "x": 6, "pinned": true}],
    "actions": [{"tick": 5, "do": "place", "image": "builtin:plate", "x": 12, "height": 2, "pinned": true},
                {"tick": 6, "do": "edit", "object": "crate", "y": 7},
                {"tick": 7, "do": "set", "settings": {"cracks": 9}},
                {"tick": 1800, "do": "place", "image": "builtin:gem", "x": 14, "y": 8, "height": 1},
                {"tick": 1801, "do": "edit", "object": "gem", "angle": 30}]})";

TEST_F(Documents, SaveWritesTheArrangementAndNoTraceOfItsMaking) {
    Document& document = open("builtin:materials");
    const Names plates = on_stage(document);
    wait(document, 30);
    for (const std::string& plate : plates) {
        document.act(DeleteAction{.object = plate});
    }
    place(document, {1, 1}, "builtin:crate");
    document.act(UndoAction{});
    place(document, {3, 3});
    document.act(EditAction{.object = "gem", .x = 4.25, .material = material_named("ice")});
    document.move_sliders({{Setting::Gravity, 2}});
    strike(document);
    wait(document, 30);
    window_on(document).save(files.path("machine.json"));

    const json saved = files.read_json("machine.json");
    EXPECT_EQ(saved["actions"], json::array());
    EXPECT_FALSE(saved.contains("hint") || saved.contains("saved"));
    EXPECT_EQ(document.hint(), "");

    Document& again = open("machine.json", {{Setting::Bounce, 1}, {Setting::Gravity, -5}});
    ASSERT_EQ(on_stage(again), Names{"gem"});
    EXPECT_EQ(again.stage().objects()[0].definition().centre, Vec2(4.25, 3));
    EXPECT_EQ(again.stage().objects()[0].material().name, "ice");
    EXPECT_EQ(again.stage().settings(), document.stage().settings());
    const std::uint64_t opened = again.session().simulation().hash();
    strike(again);
    again.reset();
    document.reset();
    EXPECT_EQ(again.session().simulation().hash(), opened);
    EXPECT_EQ(document.session().simulation().hash(), opened);
}

TEST_F(Documents, SaveKeepsTheWholeScriptHoweverMuchHasPlayed) {
    for (const int ticks : {0, 10, 1900}) {
        Document& document = open_text(kScripted);
        wait(document, ticks);
        window_on(document).save(document.file());
        const json saved = files.read_json("text.json");
        EXPECT_EQ(in_file("text.json"), (Names{"bottle", "crate"}));
        EXPECT_EQ(saved["objects"][1]["y"], 4.5);
        EXPECT_EQ(saved["settings"], json({{"cracks", 3}}));
        ASSERT_EQ(saved["actions"].size(), 5U);
        EXPECT_EQ(saved["actions"][3]["tick"], 1800);
        EXPECT_EQ(saved["hint"], "Mine");
        EXPECT_EQ(saved["ticks"], 2000);
    }
}

TEST_F(Documents, AReplayKeepsWhatIsLeftOfTheScript) {
    Document& document = open_text(kScripted);
    wait(document, 100);
    document.reset();
    wait(document, 10);
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
    EXPECT_EQ(files.read_json("replay.json")["actions"].back()["tick"], 1901);

    OpenDocuments window = start("replay.json");
    window.keep_as_scene();
    Document& kept = window.document();
    wait(kept, 1800);
    EXPECT_EQ(on_stage(kept), (Names{"bottle", "crate", "plate", "gem"}));
}

TEST_F(Documents, ThePlayersArrangingAndTheScriptsStayApart) {
    Document& document = open_text(kScripted);
    wait(document, 10);
    place(document, {9, 1});
    document.act(EditAction{.object = "crate", .material = material_named("stone")});
    document.act(EditAction{.object = "plate", .x = 13});
    window_on(document).save(document.file());
    document.reset();
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");

    Document& again = open("text.json");
    for (Document* each : {&document, &again}) {
        EXPECT_EQ(on_stage(*each), (Names{"bottle", "crate", "gem-2"}));
        EXPECT_EQ(each->stage().objects()[1].definition().centre.y, 4.5);
        EXPECT_EQ(each->stage().objects()[1].material().name, "stone");
        wait(*each, 1801);
        EXPECT_EQ(on_stage(*each), (Names{"bottle", "crate", "gem-2", "plate", "gem"}));
        EXPECT_EQ(each->stage().objects()[3].definition().centre.x, 13);
        EXPECT_EQ(each->stage().objects()[2].definition().angle, 0);
    }
}

TEST_F(Documents, WhatNamesADeletedObjectGoesAndComesBackWithIt) {
    Document& document = open_text(kScripted);
    wait(document, 10);
    document.act(DeleteAction{.object = "crate"});
    document.act(DeleteAction{.object = "plate"});
    window_on(document).save(document.file());
    EXPECT_EQ(load_scene(files.path("text.json").string()).actions.size(), 3U);
    document.act(UndoAction{});
    document.act(UndoAction{});
    EXPECT_EQ(document.scene().actions.size(), 5U);
}

TEST_F(Documents, ASavedSliderGoesOnOutrankingTheScript) {
    files.write("text.json", kScripted);
    for (const int cracks : {20, 30}) {
        Document& document = open("text.json");
        document.move_sliders({{Setting::Cracks, cracks}, {Setting::Bend, 1}});
        window_on(document).save(document.file());
        Document& again = open("text.json");
        wait(again, 10);
        EXPECT_EQ(again.stage().settings()[Setting::Cracks], cracks);
        EXPECT_EQ(again.scene().actions.size(), 6U);
    }
}

TEST_F(Documents, TheTitleShowsTheFileAndWhetherItHasChanged) {
    Document& document = open("one.json", {{Setting::Bend, 3}});
    strike(document);
    document.act(ThrowAction{load_sprite("builtin:ball"), {1, 1}});
    document.act(EditAction{.object = "ball", .x = 2});
    document.act(DeleteAction{point_on(document.stage().pieces()[0])});  // A shard.
    document.reset();
    EXPECT_EQ(document.title(), "one.json");
    place(document, {1, 1});
    EXPECT_EQ(document.title(), "one.json*");
    document.act(UndoAction{});
    EXPECT_EQ(document.title(), "one.json");
    document.move_sliders({{Setting::Cracks, 7}});
    EXPECT_EQ(document.title(), "one.json*");
    EXPECT_THROW(window_on(document).save(files.path("nowhere/two.json")), Error);
    EXPECT_EQ(document.title(), "one.json*");
    window_on(document).save(files.path("two.json"));
    EXPECT_EQ(document.title(), "two.json");
    EXPECT_EQ(open("builtin:materials").title(), "materials");
    EXPECT_EQ(open("builtin:materials").file(), "");
}

TEST_F(Documents, RedoBringsBackWhatWasUndoneUntilSomethingElseIsDone) {
    Document& document = open("one.json");
    place(document, {1, 1});
    strike(document);
    wait(document, 5);
    const std::uint64_t struck = document.session().simulation().hash();
    EXPECT_FALSE(document.act(RedoAction{}));
    document.act(UndoAction{});
    document.act(UndoAction{});
    wait(document, 5);
    EXPECT_EQ(names_of(document.scene().objects), Names{"bottle"});
    document.act(RedoAction{});
    document.act(RedoAction{});
    EXPECT_EQ(document.session().simulation().hash(), struck);
    EXPECT_EQ(names_of(document.scene().objects), (Names{"bottle", "gem"}));

    document.act(UndoAction{});
    place(document, {3, 1});
    EXPECT_FALSE(document.act(RedoAction{}));
    wait(document, 5);
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
}

TEST_F(Documents, ResetAfterAReplayLeavesTheSceneWholeAndTheSlidersAsTheyWere) {
    for (const int watched : {0, 20, 200}) {
        Document& document = open("one.json");
        document.move_sliders({{Setting::Cracks, 9}});
        wait(document, 40);
        strike(document);
        wait(document, 40);
        place(document, {1, 8});
        document.replay();
        wait(document, watched);
        EXPECT_EQ(document.replaying(), watched < 200);
        document.reset();
        wait(document, 200);
        EXPECT_EQ(document.stage().pieces().size(), 2U) << watched;
        EXPECT_EQ(document.stage().settings()[Setting::Cracks], 9);
        EXPECT_EQ(document.title(), "one.json*");
    }
}

TEST_F(Documents, ArrangingDuringAReplayGoesOnFromTheGameAsItWasLeft) {
    Document& document = open("one.json");
    place(document, {1, 1});
    wait(document, 60);
    place(document, {3, 1});
    document.replay();
    ASSERT_EQ(on_stage(document), (Names{"bottle", "gem"}));
    EXPECT_EQ(document.scene().objects.size(), 3U);
    place(document, {5, 1});
    EXPECT_FALSE(document.replaying());
    EXPECT_EQ(on_stage(document), (Names{"bottle", "gem", "gem-2", "gem-3"}));

    document.replay();
    document.skip_to_end();
    document.act(UndoAction{});
    EXPECT_EQ(names_of(document.scene().objects), (Names{"bottle", "gem", "gem-2"}));
}

TEST_F(Documents, AReleasedSavePlaysSkipsAndIsKeptButNeverWrittenOver) {
    std::filesystem::copy(SHATTERBOX_SAMPLES "/saved_v1.json", files.path("old.json"));
    Document& document = open("old.json");
    EXPECT_EQ(document.title(), "old.json (replay)");
    EXPECT_EQ(document.file(), "");
    EXPECT_EQ(document.ticks_to_end(), 90);
    document.skip_to_end();
    expect_replay_of(document, "old.json");
    document.reset();
    EXPECT_EQ(document.ticks_to_end(), 90);

    wait(document, 20);
    ASSERT_EQ(on_stage(document), (Names{"pane", "crate", "gem"}));
    OpenDocuments window = window_on(document);
    window.keep_as_scene();
    const Document& scene = window.document();
    EXPECT_FALSE(scene.replaying());
    EXPECT_EQ(scene.title(), "Untitled*");
    EXPECT_EQ(scene.stage().pieces().size(), 2U);
    EXPECT_EQ(scene.scene().settings[Setting::Cracks], 4);
    EXPECT_THAT(scene.scene().actions, IsEmpty());
    EXPECT_EQ(scene.scene().hint, "");
}

TEST_F(Documents, WhatIsAddedToAReplayOutlivesResetAndSave) {
    std::filesystem::copy(SHATTERBOX_SAMPLES "/saved_v1.json", files.path("old.json"));
    for (const bool resets : {false, true}) {
        OpenDocuments window = start("old.json");
        window.document().skip_to_end();
        place(window.document(), {1, 8}, "builtin:vase");
        if (resets) {
            window.reset();
        }
        window.save(files.path("new.json"));
        EXPECT_EQ(in_file("new.json"), (Names{"pane", "crate", "vase"}));
        EXPECT_FALSE(open("new.json").replaying());
    }
}

TEST_F(Documents, ALevelIsSavedAsALevelAndAWinAsItsSolution) {
    Document& document =
        open_text(R"({"hint": "Go", "objects": [{"image": "builtin:gem", "pinned": true}],
                                      "goal": {"kind": "break"}, "sliders": ["cracks"]})");
    document.move_sliders({{Setting::Cracks, 30}});
    strike(document);
    play_to_verdict(*document.shared_session());
    window_on(document).save_replay(files.path("attempt.json"));
    window_on(document).save(document.file());
    document.reset();
    EXPECT_EQ(document.stage().settings()[Setting::Cracks], 30);
    window_on(document).save(document.file());

    const Document& again = open("text.json");
    EXPECT_FALSE(again.replaying() || again.stage().settings().has(Setting::Cracks));
    EXPECT_EQ(again.hint(), "Go");
    EXPECT_EQ(again.stage().pieces().size(), 1U);
    EXPECT_EQ(json::parse(files.shatterbox({"run", "text.json", "--solution"}).out)["outcome"],
              "won");

    OpenDocuments window = start("attempt.json");
    window.document().skip_to_end();
    EXPECT_EQ(window.document().session().outcome(), Outcome::Won);
    window.keep_as_scene();
    const Document& attempt = window.document();
    EXPECT_FALSE(attempt.replaying());
    EXPECT_THAT(attempt.scene().actions, IsEmpty());
    EXPECT_EQ(attempt.scene().level->solution.size(), 2U);
}

TEST_F(Documents, APictureThatHasVanishedOrChangedIsCopiedBesideTheScene) {
    Document& document = open("one.json");
    for (const std::string name : {"gone", "changed", "same"}) {
        files.write("art/" + name + ".png", ring_image(32));
        place(document, {1, 1}, files.path("art/" + name + ".png").string());
    }
    std::filesystem::remove(files.path("art/gone.png"));
    files.write("art/changed.png", ring_image(40));
    place(document, {3, 1}, files.path("art/changed.png").string());
    OpenDocuments window = window_on(document);
    for (int saves = 0; saves < 2; ++saves) {
        window.save(document.file());
        EXPECT_THAT(window.take_messages(),
                    testing::ElementsAre(says("Saved"), says("gone.png has vanished"),
                                         says("changed.png has changed")));
    }
    EXPECT_EQ(
        std::ranges::count_if(std::filesystem::directory_iterator(files.path()),
                              [](const auto& entry) { return entry.path().extension() == ".png"; }),
        2);
    const Scene saved = load_scene(files.path("one.json").string());
    EXPECT_EQ(names_of(saved.objects), (Names{"bottle", "gone", "changed", "same", "changed-2"}));
    for (const int index : {1, 2, 3, 4}) {
        EXPECT_EQ(saved.objects[index].sprite->image(), ring_image(index < 4 ? 32 : 40));
    }
    EXPECT_EQ(files.read_json("one.json")["objects"][3]["image"], "art/same.png");
    window.save_replay(files.path("replay.json"));
    EXPECT_EQ(window.take_messages().size(), 3U);
    expect_replay_of(document, "replay.json");
}

}  // namespace
}  // namespace shatterbox
