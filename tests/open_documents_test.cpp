
#include "formats/builtin_scenes.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

class OneWindow : public DocumentTest {
public:
    OneWindow() {
        files.write(
            "level.json",
            R"({"objects": [{"image": "builtin:gem", "pinned": true}], "goal": {"kind": "break", "gold": 0.01}})");
    }

    [[nodiscard]] bool keeps(const Names& names) const {
        return kept().size() == 1 && in_file(kept()[0]) == names;
    }
};

TEST_F(OneWindow, NewGivesAnEmptyRoomAndTheWayBack) {
    OpenDocuments documents = start();
    place(documents.document(), {1, 1});
    documents.enter_empty_room();
    EXPECT_THAT(on_stage(documents.document()), IsEmpty());
    EXPECT_EQ(documents.document().title(), "Untitled");
    EXPECT_EQ(documents.document().file(), "");
    EXPECT_TRUE(keeps({"bottle", "gem"}));
    documents.go_back();
    EXPECT_EQ(documents.document().title(), "one.json*");
}

TEST_F(OneWindow, ArrangingReachesTheDiskByItselfAndTheNextStartOffersItBack) {
    {
        OpenDocuments documents = start();
        place(documents.document(), {1, 1});
        ASSERT_TRUE(after(documents, 0, [&] { return keeps({"bottle", "gem"}); }));
        place(documents.document(), {3, 1});
        documents.document().move_sliders({{Setting::Gravity, 3}});
        ASSERT_TRUE(after(documents, 5, [&] { return keeps({"bottle", "gem", "gem-2"}); }));
        EXPECT_THAT(start().offers(), IsEmpty());  // A second window leaves it alone.
    }
    EXPECT_EQ(start().offers().size(), 1U);  // And again, for it was not answered.
    OpenDocuments next = start("builtin:materials");
    ASSERT_EQ(next.offers().size(), 1U);
    EXPECT_THAT(UnsavedFolder::describe(kept()[0]), testing::EndsWith(" one"));
    restore(next, kept()[0]);
    EXPECT_EQ(next.document().title(), "one.json*");
    EXPECT_EQ(next.document().stage().settings()[Setting::Gravity], 3);
    EXPECT_EQ(in_file("one.json"), Names{"bottle"});

    next.save(next.document().file());
    EXPECT_EQ(in_file("one.json"), (Names{"bottle", "gem", "gem-2"}));
    EXPECT_THAT(kept(), IsEmpty());
}

TEST_F(OneWindow, OffersWhatAWindowLeftThatWasStillDyingAtTheStart) {
    auto dying = std::make_unique<OpenDocuments>(start());
    place(dying->document(), {1, 1});
    dying->keep_unsaved();
    OpenDocuments next = start();
    dying = nullptr;
    next.update(1);
    EXPECT_EQ(next.offers().size(), 1U);
}

TEST_F(OneWindow, ASceneFromTheListIsUnsavedAgainUntilItIsSaved) {
    {
        OpenDocuments first = start();
        place(first.document(), {1, 1});
        first.keep_unsaved();
    }
    start().dismiss_offers();
    {
        OpenDocuments second = start();
        restore(second, kept()[0]);
        EXPECT_EQ(second.document().title(), "one.json*");
        second.keep_unsaved();
    }
    OpenDocuments third = start();
    ASSERT_EQ(third.offers().size(), 1U);
    restore(third, kept()[0]);
    EXPECT_THAT(third.offers(), IsEmpty());
    third.save(files.path("two.json"));
    EXPECT_THAT(kept(), IsEmpty());
}

TEST_F(OneWindow, PlayLeavesNothingAndNorDoesArrangingThatWasUndone) {
    OpenDocuments documents = start();
    strike(documents.document());
    EXPECT_EQ(documents.keep_unsaved(), std::nullopt);
    place(documents.document(), {1, 1});
    ASSERT_TRUE(after(documents, 5, [&] { return keeps({"bottle", "gem"}); }));
    documents.document().act(UndoAction{});
    EXPECT_TRUE(after(documents, 5, [&] { return kept().empty(); }));
}

TEST_F(OneWindow, AnOfferThatIsTurnedDownStaysHoweverManyFollowIt) {
    files.write("config/unsaved/mine.json", "not ours");
    for (int run = 0; run < 33; ++run) {
        OpenDocuments documents = start();
        place(documents.document(), {1, 1});
        documents.keep_unsaved();
    }
    start().dismiss_offers();
    EXPECT_THAT(start().offers(), IsEmpty());
    EXPECT_EQ(kept().size(), 33U);
    EXPECT_TRUE(files.has("config/unsaved/mine.json"));
    EXPECT_EQ(open(kept()[0].string()).file(), "");
}

TEST_F(OneWindow, SaveOnClosingPutsNoOtherSceneInTheFileThatWasOpened) {
    const std::string one = files.read("one.json");
    const std::vector<std::function<void(OpenDocuments&)>> ways_out{
        [](OpenDocuments& documents) { documents.go_back(); },
        [](OpenDocuments& documents) {
            documents.enter_empty_room();
            documents.enter_empty_room();
        },
        [&](OpenDocuments& documents) { documents.enter(opened("level.json")); },
        [&](OpenDocuments& documents) {
            documents.enter(opened("builtin:materials"));
            documents.save(files.path("other.json"));
        }};
    for (const auto& leave : ways_out) {
        files.write("one.json", one);
        OpenDocuments documents = start();
        documents.promise_replay(files.path("./one.json"));
        place(documents.document(), {1, 1});
        leave(documents);
        documents.write_promised_replay();
        OpenDocuments replay = start("one.json");
        replay.keep_as_scene();
        EXPECT_EQ(on_stage(replay.document()), (Names{"bottle", "gem"}));
        EXPECT_THAT(kept(), IsEmpty());
    }
}

TEST_F(OneWindow, SaveOnClosingFollowsTheFileWhenItIsOpenedAgainAndOtherwiseTheWindow) {
    for (const auto& [promised, next] :
         {std::pair("one.json", "one.json"), {"new.json", "builtin:materials"}}) {
        OpenDocuments documents = start();
        documents.promise_replay(files.path(promised));
        documents.enter(opened(next));
        strike(documents.document());
        wait(documents.document(), 5);
        documents.write_promised_replay();
        expect_replay_of(documents.document(), promised);
    }
}

TEST_F(OneWindow, AWinThatWaitsForItsCardKeepsItsStarsHoweverItIsLeft) {
    const std::vector<std::function<void(OpenDocuments&)>> ways_out{
        [](OpenDocuments& documents) { documents.go_back(); },
        [](OpenDocuments& documents) { documents.enter_empty_room(); },
        [&](OpenDocuments& documents) { documents.enter(opened(builtin_levels()[1])); },
        [](OpenDocuments& documents) { documents.document().reset(); },
        [](OpenDocuments& documents) { documents.document().replay(); },
        [](OpenDocuments& documents) { documents.settle_attempt(); }};
    for (const auto& leave : ways_out) {
        fs::remove_all(files.path("config"));
        OpenDocuments documents = start("level.json");
        const std::string id = documents.document().arranged().level->id;
        documents.update(0);
        strike(documents.document());
        wait(documents.document(), 5);
        ASSERT_EQ(documents.update(0), std::nullopt);
        leave(documents);
        documents.update(0);
        EXPECT_EQ(Progress(files.path("config")).stars(id), 2);
        EXPECT_EQ(documents.take_messages().at(0).text, "Your last try won 2 stars.");
    }
}

TEST_F(OneWindow, NoStarsComeOfGivingUpOfWatchingOrOfAFlag) {
    OpenDocuments documents = start("level.json");
    const std::string id = documents.document().arranged().level->id;
    documents.settle_attempt();
    EXPECT_EQ(documents.document().stage().tick(), 0);

    documents.enter(new_document(load_scene(files.path("level.json").string()), {}, {},
                                 {{Setting::Gravity, 5}}));
    strike(documents.document());
    play_to_verdict(*documents.document().shared_session());
    EXPECT_EQ(documents.update(0), 2);
    EXPECT_EQ(documents.update(0), std::nullopt);
    documents.save_replay(files.path("attempt.json"));

    documents.enter(opened("attempt.json"));
    const std::string watched = documents.document().arranged().level->id;
    documents.document().skip_to_end();
    EXPECT_EQ(documents.update(0), 2);
    documents.settle_attempt();
    EXPECT_EQ(documents.progress().stars(id) + documents.progress().stars(watched), 0);
}

}  // namespace
}  // namespace shatterbox
