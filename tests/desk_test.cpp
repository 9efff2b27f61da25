
#include "formats/builtin_scenes.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

class Desks : public DocumentTest {
public:
    Desks() {
        files.write(
            "level.json",
            R"({"objects": [{"image": "builtin:gem", "pinned": true}], "goal": {"kind": "break", "gold": 0.01}})");
    }

    [[nodiscard]] bool keeps(const Names& names) const {
        return kept().size() == 1 && in_file(kept()[0]) == names;
    }
};

TEST_F(Desks, NewGivesAnEmptyRoomAndTheWayBack) {
    Desk desk = start();
    place(desk.document(), {1, 1});
    desk.enter_empty_room();
    EXPECT_THAT(on_stage(desk.document()), IsEmpty());
    EXPECT_EQ(desk.document().title(), "Untitled");
    EXPECT_EQ(desk.document().file(), "");
    EXPECT_TRUE(keeps({"bottle", "gem"}));
    desk.go_back();
    EXPECT_EQ(desk.document().title(), "one.json*");
}

TEST_F(Desks, ArrangingReachesTheDiskByItselfAndTheNextStartOffersItBack) {
    {
        Desk desk = start();
        place(desk.document(), {1, 1});
        ASSERT_TRUE(after(desk, 0, [&] { return keeps({"bottle", "gem"}); }));
        place(desk.document(), {3, 1});
        desk.document().move_sliders({{Setting::Gravity, 3}});
        ASSERT_TRUE(after(desk, 5, [&] { return keeps({"bottle", "gem", "gem-2"}); }));
        EXPECT_THAT(start().offers(), IsEmpty());  // A second window leaves it alone.
    }
    EXPECT_EQ(start().offers().size(), 1U);  // And again, for it was not answered.
    Desk next = start("builtin:materials");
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

TEST_F(Desks, OffersWhatAWindowLeftThatWasStillDyingAtTheStart) {
    auto dying = std::make_unique<Desk>(start());
    place(dying->document(), {1, 1});
    dying->keep_unsaved();
    Desk next = start();
    dying.reset();
    next.update(1);
    EXPECT_EQ(next.offers().size(), 1U);
}

TEST_F(Desks, ASceneFromTheListIsUnsavedAgainUntilItIsSaved) {
    {
        Desk first = start();
        place(first.document(), {1, 1});
        first.keep_unsaved();
    }
    start().dismiss_offers();
    {
        Desk second = start();
        restore(second, kept()[0]);
        EXPECT_EQ(second.document().title(), "one.json*");
        second.keep_unsaved();
    }
    Desk third = start();
    ASSERT_EQ(third.offers().size(), 1U);
    restore(third, kept()[0]);
    EXPECT_THAT(third.offers(), IsEmpty());
    third.save(files.path("two.json"));
    EXPECT_THAT(kept(), IsEmpty());
}

TEST_F(Desks, PlayLeavesNothingAndNorDoesArrangingThatWasUndone) {
    Desk desk = start();
    strike(desk.document());
    EXPECT_EQ(desk.keep_unsaved(), std::nullopt);
    place(desk.document(), {1, 1});
    ASSERT_TRUE(after(desk, 5, [&] { return keeps({"bottle", "gem"}); }));
    desk.document().act(UndoAction{});
    EXPECT_TRUE(after(desk, 5, [&] { return kept().empty(); }));
}

TEST_F(Desks, AnOfferThatIsTurnedDownStaysHoweverManyFollowIt) {
    files.write("config/unsaved/mine.json", "not ours");
    for (int run = 0; run < 33; ++run) {
        Desk desk = start();
        place(desk.document(), {1, 1});
        desk.keep_unsaved();
    }
    start().dismiss_offers();
    EXPECT_THAT(start().offers(), IsEmpty());
    EXPECT_EQ(kept().size(), 33U);
    EXPECT_TRUE(files.has("config/unsaved/mine.json"));
    EXPECT_EQ(open(kept()[0].string()).file(), "");
}

TEST_F(Desks, SaveOnClosingPutsNoOtherSceneInTheFileThatWasOpened) {
    const std::string one = files.read("one.json");
    const std::vector<std::function<void(Desk&)>> ways_out{
        [](Desk& desk) { desk.go_back(); },
        [](Desk& desk) {
            desk.enter_empty_room();
            desk.enter_empty_room();
        },
        [&](Desk& desk) { desk.enter(opened("level.json")); },
        [&](Desk& desk) {
            desk.enter(opened("builtin:materials"));
            desk.save(files.path("other.json"));
        }};
    for (const auto& leave : ways_out) {
        files.write("one.json", one);
        Desk desk = start();
        desk.promise_replay(files.path("./one.json"));
        place(desk.document(), {1, 1});
        leave(desk);
        desk.write_promised_replay();
        Desk replay = start("one.json");
        replay.keep_as_scene();
        EXPECT_EQ(on_stage(replay.document()), (Names{"bottle", "gem"}));
        EXPECT_THAT(kept(), IsEmpty());
    }
}

TEST_F(Desks, SaveOnClosingFollowsTheFileWhenItIsOpenedAgainAndOtherwiseTheWindow) {
    for (const auto& [promised, next] :
         {std::pair("one.json", "one.json"), {"new.json", "builtin:materials"}}) {
        Desk desk = start();
        desk.promise_replay(files.path(promised));
        desk.enter(opened(next));
        strike(desk.document());
        wait(desk.document(), 5);
        desk.write_promised_replay();
        expect_replay_of(desk.document(), promised);
    }
}

TEST_F(Desks, AWinThatWaitsForItsCardKeepsItsStarsHoweverItIsLeft) {
    const std::vector<std::function<void(Desk&)>> ways_out{
        [](Desk& desk) { desk.go_back(); },
        [](Desk& desk) { desk.enter_empty_room(); },
        [&](Desk& desk) { desk.enter(opened(builtin_levels()[1])); },
        [](Desk& desk) { desk.document().reset(); },
        [](Desk& desk) { desk.document().replay(); },
        [](Desk& desk) { desk.settle_attempt(); }};
    for (const auto& leave : ways_out) {
        fs::remove_all(files.path("config"));
        Desk desk = start("level.json");
        const std::string id = desk.document().arranged().level->id;
        desk.update(0);
        strike(desk.document());
        wait(desk.document(), 5);
        ASSERT_EQ(desk.update(0), std::nullopt);
        leave(desk);
        desk.update(0);
        EXPECT_EQ(Progress(files.path("config")).stars(id), 2);
        EXPECT_EQ(desk.take_messages().at(0).text, "Your last try won 2 stars.");
    }
}

TEST_F(Desks, NoStarsComeOfGivingUpOfWatchingOrOfAFlag) {
    Desk desk = start("level.json");
    const std::string id = desk.document().arranged().level->id;
    desk.settle_attempt();
    EXPECT_EQ(desk.document().stage().tick(), 0);

    desk.enter(open_document(load_scene(files.path("level.json").string()), {}, {},
                             {{Setting::Gravity, 5}}));
    strike(desk.document());
    play_to_verdict(*desk.document().shared_session());
    EXPECT_EQ(desk.update(0), 2);
    EXPECT_EQ(desk.update(0), std::nullopt);
    desk.save_replay(files.path("attempt.json"));

    desk.enter(opened("attempt.json"));
    const std::string watched = desk.document().arranged().level->id;
    desk.document().skip_to_end();
    EXPECT_EQ(desk.update(0), 2);
    desk.settle_attempt();
    EXPECT_EQ(desk.progress().stars(id) + desk.progress().stars(watched), 0);
}

}  // namespace
}  // namespace shatterbox
