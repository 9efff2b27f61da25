// What keeps the user's work safe from other programs, lost pictures and full disks.

#include "formats/preferences_file.hpp"
#include "formats/preset_file.hpp"
#include "platform/error.hpp"
#include "play/relink.hpp"
#include "play/studio_clip.hpp"
#include "record/storyboard.hpp"
#include "scene/scene_contents.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

class SafeWork : public DocumentTest {
public:
    SafeWork() {
        files.write("art/ring.png", ring_image(32));
        files.write("art/map.png", ring_image(16));
        files.write("art.json", R"({"settings": {"seed": 1}, "objects": [
            {"image": "art/ring.png", "x": 3, "height": 2, "crack_map": "art/map.png"},
            {"name": "cell", "image": "art/ring.png", "crop": "0,0,32,16", "x": 9, "height": 1}]})");
    }

    /// Leaves one.json with a gem that is not saved, as a window that was killed does.
    void leave_a_gem_unsaved() const {
        OpenDocuments documents = start();
        place(documents.document(), {1, 1});
        documents.keep_unsaved();
    }
};

TEST_F(SafeWork, SaveWaitsForAChoiceWhenTheFileHasChangedAndKeepsBothUntilThen) {
    const std::string first = files.read("one.json");
    for (const OpenDocuments::Choice choice :
         {OpenDocuments::Choice::Cancel, OpenDocuments::Choice::KeepBoth,
          OpenDocuments::Choice::Replace}) {
        files.write("one.json", first);
        OpenDocuments mine = start();
        OpenDocuments theirs = start();
        place(mine.document(), {1, 1});
        place(theirs.document(), {1, 1}, "builtin:vase");
        theirs.save(theirs.document().file());
        mine.save(mine.document().file());

        ASSERT_TRUE(mine.conflict());
        EXPECT_EQ(in_file("one.json"), (Names{"bottle", "vase"}));
        EXPECT_EQ(in_file(kept().at(0)), (Names{"bottle", "gem"}));
        mine.resolve_conflict(choice);
        EXPECT_FALSE(mine.conflict());
        EXPECT_EQ(mine.document().changed(), choice == OpenDocuments::Choice::Cancel);
        EXPECT_EQ(in_file("one.json").back(),
                  choice == OpenDocuments::Choice::Replace ? "gem" : "vase");
    }
    EXPECT_EQ(in_file("one-2.json"), (Names{"bottle", "gem"}));
}

TEST_F(SafeWork, OnesOwnSavesAndAFileThatHasGoneAreNoConflict) {
    OpenDocuments documents = start();
    documents.save(documents.document().file());
    documents.save_replay(documents.document().file());
    documents.save(documents.document().file());
    std::filesystem::remove(files.path("one.json"));
    documents.save(documents.document().file());
    EXPECT_FALSE(documents.conflict());
    EXPECT_FALSE(open("one.json").replaying());
}

TEST_F(SafeWork, AStaleUnsavedSceneDoesNotWriteOverANewerFile) {
    leave_a_gem_unsaved();
    files.write("one.json", R"({"objects": [{"image": "builtin:vase"}]})");
    OpenDocuments documents = start();
    restore(documents, kept().at(0));
    documents.save(documents.document().file());
    EXPECT_TRUE(documents.conflict());
    EXPECT_EQ(in_file("one.json"), Names{"vase"});
}

TEST_F(SafeWork, SaveOnClosingKeepsAFileThatHasChanged) {
    OpenDocuments documents = start();
    documents.promise_replay(files.path("one.json"));
    files.write("one.json", R"({"objects": [{"image": "builtin:vase"}]})");
    EXPECT_THAT(documents.write_promised_replay(),
                testing::Contains(testing::HasSubstr("one-2.json")));
    EXPECT_EQ(in_file("one.json"), Names{"vase"});
    EXPECT_EQ(in_file("one-2.json"), Names{"bottle"});
}

TEST_F(SafeWork, AFileWithCommentsIsCopiedOnceBeforeItIsSavedOver) {
    const std::string text = "// Why it is so.\n" + files.read("one.json");
    files.write("one.json", text);
    OpenDocuments documents = start();
    documents.save(documents.document().file());
    EXPECT_THAT(documents.take_messages(), testing::Contains(says("one.original.json")));
    documents.save(documents.document().file());
    EXPECT_EQ(files.read("one.original.json"), text);
    EXPECT_FALSE(files.has("one.original-2.json"));
}

TEST_F(SafeWork, UnsavedWorkCarriesItsPicturesAndSaveNamesTheOriginalsThatAreLeft) {
    {
        OpenDocuments documents = start("art.json");
        place(documents.document(), {1, 1});
        documents.keep_unsaved();
    }
    std::filesystem::remove(files.path("art/ring.png"));
    EXPECT_EQ(files.shatterbox({"run", kept().at(0).string(), "--ticks", "1"}).status, 0);

    OpenDocuments documents = start();
    restore(documents, kept().at(0));
    documents.save(documents.document().file());
    EXPECT_TRUE(std::filesystem::is_empty(files.path("config/unsaved")));
    const Scene saved = load_scene(files.path("art.json").string());
    EXPECT_EQ(saved.objects.at(0).sprite->image(), ring_image(32));
    EXPECT_EQ(saved.objects.at(1).sprite->image(), ring_image(32).part({0, 0}, {32, 16}));
    EXPECT_EQ(files.read_json("art.json")["objects"][0]["crack_map"], "art/map.png");
}

TEST_F(SafeWork, AMissingPictureGetsAPlaceholderThatSaveKeepsAndRelinkingReplaces) {
    std::filesystem::rename(files.path("art"), files.path("moved"));
    const Finished run = files.shatterbox({"run", "art.json"});
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.err, testing::HasSubstr("ring.png"));

    OpenDocuments documents = start("art.json");
    Document& document = documents.document();
    const auto missing = missing_pictures(document.arranged());
    ASSERT_EQ(missing.size(), 3U);
    documents.save(document.file());
    EXPECT_EQ(files.read_json("art.json")["objects"][1]["image"], "art/ring.png");
    EXPECT_EQ(files.read_json("art.json")["objects"][1]["crop"], "0,0,32,16");

    EXPECT_THROW(find_pictures(missing, missing[0]->source(), files.path("one.json")), Error);
    document.revise(relinked(document.arranged(), find_pictures(missing, missing[0]->source(),
                                                                files.path("moved/ring.png"))));
    EXPECT_EQ(document.stage().objects()[1].sprite().size(), Pixel(32, 16));
    documents.save(document.file());
    EXPECT_EQ(files.shatterbox({"run", "art.json", "--ticks", "1"}).status, 0);
    document.undo();
    EXPECT_EQ(missing_pictures(document.arranged()), missing);
}

TEST_F(SafeWork, AMissingPictureWithNoHeightGetsItsOwnOnceItIsBack) {
    Document& document = open_text(R"({"objects": [{"image": "wide.png"}]})");
    window_on(document).save(document.file());
    files.write("wide.png", Image({100, 10}, {9, 9, 9, 255}));
    EXPECT_EQ(open("text.json").arranged().objects[0].height, 1);
    const auto missing = missing_pictures(document.arranged());
    const FoundPictures found =
        find_pictures(missing, missing[0]->source(), files.path("wide.png"));
    EXPECT_EQ(relinked(document.arranged(), found).objects[0].height, 1);
}

TEST_F(SafeWork, ALevelIsNotPackedWithAPlaceholder) {
    std::filesystem::remove(files.path("art/ring.png"));
    OpenDocuments documents = start("art.json");
    documents.edit_level();
    EXPECT_THAT([&] { documents.keep_level(); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("ring.png is missing")));
}

TEST_F(SafeWork, SlidersAloneAreKeptForAFileAndOnlyRememberedForABuiltInScene) {
    for (const std::string name : {"one.json", "builtin:materials"}) {
        OpenDocuments documents = start(name);
        documents.document().move_sliders({{Setting::Tumble, 0.25}});
        EXPECT_EQ(documents.keep_unsaved().has_value(), name == "one.json");
        EXPECT_EQ(documents.remembered()[Setting::Tumble], 0.25);
    }
}

TEST_F(SafeWork, WhatTheLastReleaseLeftUnsavedIsOfferedAndAsksBeforeItSaves) {
    std::filesystem::create_directories(files.path("config/unsaved"));
    const std::string stem = "shatterbox-20270101-120000_one";
    std::filesystem::copy(SHATTERBOX_SAMPLES "/unsaved_v4.json",
                          files.path("config/unsaved/" + stem + ".json"));
    files.write("config/to-offer/" + stem, files.path("one.json").string());

    OpenDocuments documents = start("builtin:materials");
    restore(documents, documents.offers().at(0).scene);
    EXPECT_EQ(documents.document().title(), "one.json*");
    EXPECT_EQ(on_stage(documents.document()), (Names{"bottle", "box"}));
    documents.save(documents.document().file());
    EXPECT_TRUE(documents.conflict());  // Nothing tells whether the file has changed since.
}

TEST_F(SafeWork, EachStudioPresetFilmsTheUsersSceneAndLeavesItsObjectsAndScript) {
    Scene mine = load_scene("builtin:stone-tower");
    mine.actions = {{5, BlastAction{{8, 1}}}};
    Scene scene = mine;
    for (const char* name :
         {"reveal", "emoji", "transition", "snap", "pixel", "sting", "glass", "title"}) {
        const Preset preset = load_preset(std::string(kBuiltinPrefix) + name);
        scene = with_preset(scene, preset);
        EXPECT_TRUE(scene.objects == mine.objects && scene.actions == mine.actions) << name;
        EXPECT_EQ(*scene.shot.reverse, *preset.shot.reverse) << name;
        EXPECT_TRUE(*scene.shot.fit == Fit::Auto || *scene.shot.fit == Fit::Contain) << name;
        EXPECT_TRUE(*scene.shot.seconds > 0 && !scene.shot.background.given()) << name;
        save_scene(scene, files.path("clip.json"));
        const Finished made = files.shatterbox({"record", "clip.json", "--out", "clip.gif",
                                                "--size", "64x36", "--seconds", "0.2", "--force"});
        EXPECT_EQ(made.status, 0) << name << made.err;
    }
}

TEST_F(SafeWork, AStudioPresetBreaksTheUsersOwnPicturesInASceneWithNoScript) {
    Scene scene = load_scene(files.path("art.json").string());
    scene.objects.insert(scene.objects.begin(), open("one.json").scene().objects.at(0));
    for (const std::string name : {"sting", "snap", "reveal"}) {
        scene = with_preset(scene, load_preset("builtin:" + name));
        ASSERT_EQ(scene.actions.size(), 2U);
        EXPECT_EQ(object_named_by(scene.actions[0].action), "ring");
        EXPECT_EQ(is_one_of<CrumbleAction>(scene.actions[1].action), name == "snap");
    }
}

TEST_F(SafeWork, ATakeInTheStudioIsNoReplayAndComesBackUnderItsName) {
    Document& game = open("one.json");
    wait(game, 5);
    OpenDocuments documents = start();
    documents.enter(std::make_shared<StudioClip>(game.session().as_replay(), Settings(),
                                                 Origin{.name = "Take of one", .unsaved = true}));
    documents.go_back();
    OpenDocuments later = start();
    restore(later, kept().at(0));
    EXPECT_EQ(later.document().title(), "Take of one*");
    EXPECT_FALSE(later.document().replaying());
}

TEST_F(SafeWork, TwoWindowsKeepEachOthersPreferences) {
    const std::filesystem::path file = files.path("preferences.json");
    const Preferences first{.settings = {{Setting::Bend, 3}, {Setting::Cracks, 4}}};
    save_preferences(first, file);
    Preferences one = first;
    one.volume = 0.25;
    one.settings = {{Setting::Cracks, 4}};
    Preferences other = first;
    other.settings.set(Setting::Cracks, 9);
    save_preferences(one, file, first);
    save_preferences(other, file, first);
    EXPECT_EQ(load_preferences(file),
              (Preferences{.settings = {{Setting::Cracks, 9}}, .volume = 0.25}));
}

}  // namespace
}  // namespace shatterbox
