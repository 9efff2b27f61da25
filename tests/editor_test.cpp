#include "formats/shared_level.hpp"
#include "platform/error.hpp"
#include "play/campaign.hpp"
#include "play/daily_room.hpp"
#include "play/draft_rules.hpp"
#include "play/level_draft.hpp"
#include "play/selection.hpp"
#include "support/documents.hpp"
#include "support/level_trials.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Bounds kEverywhere{Vec2(-99), Vec2(99)};

/// A ball on a rope, over a picture of the user's.
class Editing : public DocumentTest {
public:
    Editing() {
        files.write("ring.png", ring_image(64));
        files.write("rig.json", R"({"settings": {"seed": 2}, "objects": [
            {"name": "ball", "image": "builtin:ball", "x": 4, "y": 6, "height": 1, "material": "metal"},
            {"name": "ring", "image": "ring.png", "x": 4, "y": 1, "height": 2, "material": "glass", "pinned": true}],
            "joints": [{"kind": "rope", "a": "ball", "x": 4, "y": 6, "x2": 4, "y2": 8}]})");
    }

    [[nodiscard]] OpenDocuments editor() const {
        OpenDocuments documents(opened("rig.json"), files.path("config"), {});
        documents.edit_level();
        return documents;
    }

    static LevelDraft& draft_of(OpenDocuments& documents) {
        return dynamic_cast<LevelDraft&>(documents.document());
    }

    static void win(OpenDocuments& documents) {
        documents.document().act(SliceAction{{3, 7}, {5, 7}});
        play_to_verdict(*documents.document().shared_session());
        EXPECT_GT(documents.update(0).value_or(0), 0);
    }

    static void change_level(OpenDocuments& documents, const std::function<void(Level&)>& change) {
        Scene scene = documents.document().arranged();
        Level level = *scene.level;
        change(level);
        scene.level = std::make_shared<const Level>(level);
        documents.document().revise(scene);
    }

    /// In a folder of its own, with none of its pictures beside it.
    [[nodiscard]] json shared() const {
        OpenDocuments documents = editor();
        draft_of(documents).start_test();
        win(documents);
        std::filesystem::create_directory(files.path("friend"));
        documents.share_level(files.path("friend/rig.level"));
        std::filesystem::remove(files.path("ring.png"));
        return files.read_json("friend/rig.level");
    }
};

TEST_F(Editing, CopiesMovesAndDeletesAGroupWithItsJointsEachAsOneUndo) {
    for (const bool in_editor : {false, true}) {
        OpenDocuments documents = in_editor ? editor() : start("rig.json");
        Document& document = documents.document();
        const Selection all = selection_in(document.stage(), kEverywhere);
        const Selection copies = paste(document, clipping_of(document.stage(), all), {5, 0});
        EXPECT_EQ(copies.objects, (std::set<std::string>{"ball-2", "ring-2"}));
        const Clipping before = clipping_of(document.stage(), copies);
        move(document, before, copies, {1, 0}, false);
        move(document, before, copies, {2, 0}, true);
        const SceneJoint rope = document.scene().joints.at(1);
        EXPECT_EQ(rope.objects[0], "ball-2");
        EXPECT_LT(glm::distance(rope.points[0], {11, 6}) + glm::distance(rope.points[1], {11, 8}),
                  1e-6);
        erase(document, all);
        EXPECT_EQ(names_of(document.scene().objects), (Names{"ball-2", "ring-2"}));
        document.act(UndoAction{});
        EXPECT_EQ(document.scene().joints.size(), 2U);
        document.act(UndoAction{});
        EXPECT_NEAR(document.scene().objects.at(2).centre.x, 9, 1e-6);
        document.act(UndoAction{});
        EXPECT_FALSE(document.changed()) << in_editor;
    }
}

TEST_F(Editing, AJointMadeOnWhatHasSwungIsSavedAsItWasSeenAndReplays) {
    Document& document = open("rig.json");
    document.act(BlastAction{{3, 6}, 2, 1.9});
    wait(document, 20);
    const Vec2 ball = document.stage().pieces()[0].motion.position;
    ASSERT_TRUE(document.act(JoinAction{{JointKind::Spring, {"ball", ""}, {ball, Vec2(9, 6)}}}));
    wait(document, 20);
    const Scene scene = document.scene();
    EXPECT_LT(glm::distance(scene.objects[0].centre, ball), 0.01);
    EXPECT_LT(glm::distance(scene.joints.at(0).points[0], ball), 0.01);
    EXPECT_NEAR(scene.joints[0].full_length(), 2, 0.02);
    document.reset();
    EXPECT_EQ(document.stage().joint_definitions(), scene.joints);
    wait(document, 20);
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
}

TEST_F(Editing, SnapsToTheFloorAndToNeighboursAndOtherwiseToTheGrid) {
    const Document& document = open("rig.json");
    const Snap beside = snap(document.stage(), {{5.04, 0.05}, {6.04, 0.65}}, {}, 0.1);
    EXPECT_NEAR(beside.shift.x, -0.04, 0.03);
    EXPECT_NEAR(beside.shift.y, -0.05, 0.02);
    const Snap alone = snap(document.stage(), {{11.03, 3.03}, {11.43, 3.43}}, {}, 0.1);
    EXPECT_LT(glm::distance(alone.shift, Vec2(-0.03)), 1e-9);
    EXPECT_FALSE(alone.lines[0]);
}

TEST_F(Editing, ADuplicateGoesToASideThatIsFreeAndInTheRoom) {
    const Document& document = open("rig.json");
    const auto side_of = [&](double x) {
        return glm::sign(offset_beside(document.stage(), {{x, 0}, {x + 1, 1}}));
    };
    EXPECT_EQ(side_of(8), Vec2(1, 0));
    EXPECT_EQ(side_of(14.5), Vec2(-1, 0));
    EXPECT_EQ(side_of(1.5), Vec2(-1, 0));  // The ring is on its right.
    EXPECT_EQ(side_of(1), Vec2(0, 1));
}

TEST_F(Editing, AWiderRoomIsSavedAndKeepsAllThatIsInIt) {
    Document& document = open("rig.json");
    place(document, {9, 5});
    window_on(document).resize_room({30, 9});
    EXPECT_EQ(document.stage().arena(), Vec2(30, 9));
    EXPECT_TRUE(document.has_unsaved_work());
    window_on(document).save(files.path("wide.json"));
    const Scene saved = load_scene(files.path("wide.json").string());
    EXPECT_EQ(std::tuple(saved.arena.x, saved.objects.size(), saved.joints.size()),
              std::tuple(30.0, 3U, 1U));
}

TEST_F(Editing, AWinIsTheSolutionUntilTheGameItselfChanges) {
    OpenDocuments documents = editor();
    EXPECT_EQ(documents.document().scene().level->goal.objects, Names{"ring"});
    EXPECT_THAT([&] { documents.check_solved(); }, ThrowsMessage<Error>(HasSubstr("win it first")));
    draft_of(documents).start_test();
    EXPECT_FALSE(documents.document().act(DeleteAction{.object = "ring"}));
    win(documents);
    draft_of(documents).end_test();
    EXPECT_EQ(documents.document().stage().pieces().size(), 2U);
    change_level(documents, [](Level& level) { level.title = "Drop"; });
    documents.check_solved();
    documents.document().act(EditAction{.object = "ring", .x = 12});
    EXPECT_THAT(documents.document().scene().level->solution, testing::IsEmpty());
    documents.document().act(UndoAction{});
    documents.check_solved();
    EXPECT_FALSE(files.has("config/progress.json"));
}

TEST_F(Editing, ADraftWithNothingMarkedCannotBeTestedAndIsStillKept) {
    OpenDocuments documents = editor();
    documents.document().act(DeleteAction{.object = "ring"});
    EXPECT_THAT(documents.document().session().frame().dust, testing::IsEmpty());
    EXPECT_THAT([&] { draft_of(documents).start_test(); },
                ThrowsMessage<Error>(HasSubstr("Mark what")));
    EXPECT_EQ(in_file(documents.keep_unsaved().value_or("")), Names{"ball"});
    documents.go_back();
    EXPECT_EQ(on_stage(documents.document()), (Names{"ball", "ring"}));
}

TEST_F(Editing, AnUnsavedLevelComesBackWholeInTheEditorMarkedOrNot) {
    for (const Names& marked : {Names{"ring"}, Names{}}) {
        OpenDocuments documents = editor();
        change_level(documents, [&](Level& level) {
            level.title = "Half done";
            level.uses = {{"blast", 7}};
            level.goal.objects = marked;
        });
        const std::filesystem::path file = documents.keep_unsaved().value_or("");
        EXPECT_EQ(files.shatterbox({"run", file.string(), "--ticks", "1"}).status, 0);
        OpenDocuments later(opened("rig.json"), files.path("config"), {});
        restore(later, file);
        ASSERT_FALSE(draft_of(later).is_testing());
        EXPECT_TRUE(later.document().changed());
        const Level& level = *later.document().arranged().level;
        EXPECT_EQ(level.title, "Half done");
        EXPECT_EQ(uses_of(level.uses, "blast"), 7);
        EXPECT_EQ(level.goal.objects, marked);

        later.save(files.path("saved.json"));
        EXPECT_EQ(dynamic_cast<LevelDraft*>(&open("saved.json")) != nullptr, marked.empty());
    }
}

TEST_F(Editing, EachDragOfASliderIsOneUndo) {
    LevelDraft document(open("rig.json").scene(), {});
    for (const double cracks : {4, 8}) {
        document.move_sliders({{Setting::Cracks, cracks}});
        document.move_sliders({{Setting::Cracks, cracks + 1}});
        document.let_go_of_sliders();
    }
    document.act(UndoAction{});
    EXPECT_EQ(document.scene().settings[Setting::Cracks], 5);
    document.act(UndoAction{});
    EXPECT_FALSE(document.changed());
}

TEST_F(Editing, EveryKindOfGoalStartsAsOneThatAFileCanHold) {
    OpenDocuments documents = editor();
    for (const GoalKind& kind : goal_kinds()) {
        change_level(documents,
                     [&](Level& level) { level.goal = goal_of_kind(kind, level.goal, {16, 9}); });
        documents.keep_level();
        const std::vector<std::string> kept = levels_in(documents.level_folder());
        ASSERT_EQ(kept.size(), 1U);
        EXPECT_EQ(load_scene(kept[0]).level->goal.kind, &kind);
    }
}

TEST_F(Editing, ASharedLevelCarriesItsPicturesAndKeepsItsStarsWhereverItIsPut) {
    EXPECT_THAT(shared().dump(), testing::Not(HasSubstr("ring.png")));
    const Finished run = files.shatterbox({"run", "friend/rig.level", "--solution"});
    EXPECT_EQ(json::parse(run.out)["outcome"], "won");
    OpenDocuments documents(opened("friend/rig.level"), files.path("other"), {});
    EXPECT_EQ(documents.document().stage().objects()[1].sprite().image(), ring_image(64));
    win(documents);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(files.path("friend")), {}), 1);
    documents.keep_level();
    EXPECT_TRUE(documents.is_own_level());
    EXPECT_GT(
        documents.progress().stars(load_scene(levels_in(documents.level_folder()).at(0)).level->id),
        0);
    documents.remove_level(levels_in(documents.level_folder()).at(0));
    EXPECT_THAT(levels_in(documents.level_folder()), testing::IsEmpty());
    EXPECT_EQ(levels_in(documents.level_folder() / "removed").size(), 1U);
    EXPECT_THAT([&] { documents.remove_level(documents.level_folder() / "gone.level"); },
                ThrowsMessage<Error>(HasSubstr("gone.level: it cannot be removed")));
}

TEST_F(Editing, SaveNeverWritesOverAFriendsLevelEvenAmongMyOwn) {
    const std::string sent = shared().dump(2);
    for (const std::string name : {"sent.level", "renamed.json"}) {
        for (const bool adds_it_first : {false, true}) {
            SCOPED_TRACE(name + (adds_it_first ? ", added first" : ""));
            std::filesystem::remove_all(files.path("config"));
            files.write(name, sent);
            OpenDocuments documents = start(name);
            EXPECT_TRUE(documents.document().file().empty() &&
                        documents.document().belongs_in_my_levels());
            if (adds_it_first && is_shared_level(name)) {
                documents.keep_level();
                documents = start(levels_in(documents.level_folder()).at(0));
            }
            const std::filesystem::path theirs = documents.document().origin().file;
            documents.edit_level();
            documents.document().act(EditAction{.object = "ball", .x = 5});
            ASSERT_EQ(documents.document().file(), "");
            documents.keep_level();

            EXPECT_EQ(files.read(theirs.string()), sent);
            EXPECT_TRUE(documents.is_own_level());
            EXPECT_NEAR(open(documents.document().file().string()).scene().objects[0].centre.x, 5,
                        1e-9);
            EXPECT_FALSE(open(documents.document().file().string()).file().empty());
        }
    }
}

TEST_F(Editing, ASharedLevelNamesNoOtherFileAndKeepsToItsLimits) {
    const json good = shared();
    files.write("secret.png", ring_image(8));
    for (const auto& [place, value, message] :
         std::vector<std::tuple<std::string, json, std::string>>{
             {"/objects/1/image", "secret.png", "only the pictures that it carries"},
             {"/objects/1/crack_map", files.path("secret.png").string(),
              "only the pictures that it carries"},
             {"/shot", {{"background", "secret.png"}}, "shot is not for a shared level"},
             {"/editor", true, "editor is not for a shared level"},
             {"/pictures/0/data", "PHN2Zy8+", "must be a PNG or a JPEG"},
             {"/pictures/0/data", "iVBORw0KGgo=", "picture-1"},
             {"/objects", json(301, good["objects"][0]), "300"},
             {"/arena/width", 101, "the room's side is 101"},
             {"/settings/shards", 50000, "shards is 50000"},
             {"/hint", std::string(401, 'x'), "limit is 400"},
             {"/solution/0/tick", 1'000'000, "the tick of an action"},
             {"/actions/0",
              {{"do", "shatter"}, {"x", 1}, {"y", 1}, {"depth", 9}},
              "the depth of a strike"},
             {"/actions/0", {{"do", "reset"}}, "actions may only"}}) {
        json bad = good;
        bad[json::json_pointer(place)] = value;
        for (const char* name : {"bad.level", "bad.json"}) {
            files.write(name, bad.dump());
            EXPECT_THAT([&] { load_scene(files.path(name).string()); },
                        ThrowsMessage<Error>(HasSubstr(message)))
                << place;
        }
    }
    EXPECT_THAT([&] { parse_scene(good.dump() + std::string(kMaxSharedBytes, ' '), "big.json"); },
                ThrowsMessage<Error>(HasSubstr("limit of 64 MiB")));
    EXPECT_EQ(fresh_level_path(files.path("mine"), "../../.bashrc Über"),
              files.path("mine/bashrc-ber.level"));
}

TEST_F(Editing, OpensTheSampleOfASharedLevel) {
    const Scene scene = load_scene(SHATTERBOX_SAMPLES "/shared_v4.level");
    EXPECT_EQ(scene.level->clue, "Cut the rope.");
    EXPECT_EQ(scene.level->id, "shared:c73b0823e600aae8");
    EXPECT_EQ(scene.objects.at(1).sprite->image(), Image({8, 8}, {224, 32, 64, 255}));
    EXPECT_EQ(stars_of(play_solution(scene)), 3);
}

TEST(Chains, EachLinkIsWorthTenMoreAndAPauseStartsAnother) {
    Session session(
        parse_scene(
            R"({"goal": {"kind": "chain", "score": 30}, "tools": {"shatter": 4}, "settings": {"gravity": 0, "burst": 0},
        "objects": [{"image": "builtin:crate", "x": 2, "height": 1}, {"image": "builtin:crate", "x": 5, "height": 1},
                    {"image": "builtin:crate", "x": 8, "height": 1}, {"image": "builtin:crate", "x": 11, "height": 1}]})",
            "chain.json"),
        {});
    for (const auto& [x, pause] : {std::pair(2, 80), {5, 90}, {8, 200}, {11, 0}}) {
        EXPECT_TRUE(session.act(ShatterAction{{x, 4.5}}));
        for (int tick = 0; tick < pause; ++tick) {
            session.advance();
        }
    }
    play_to_verdict(session);
    EXPECT_EQ(json::parse(session.report())["level"]["measure"], 10 + 20 + 30 + 10);
}

TEST(DailyRooms, AreTheSameAllDayDifferTheNextAndStandUntilTouched) {
    const auto hash_of = [](int day, int number) {
        return Session(daily_room(day, number), {}).simulation().hash();
    };
    EXPECT_EQ(hash_of(20000, 2), hash_of(20000, 2));
    EXPECT_NE(hash_of(20000, 2), hash_of(20001, 2));
    EXPECT_LT(daily_room(20000, 1).level->goal.pass, daily_room(20000, 2).level->goal.pass);
    for (int day = 20000; day < 20012; ++day) {
        Session idle(daily_room(day, 1 + day % 4), {});
        while (idle.stage().tick() < 2 * kTicksPerSecond) {
            idle.advance();
        }
        EXPECT_EQ(idle.stage().pieces().size(), idle.scene().objects.size()) << day;
    }
}

TEST_F(Editing, ARunAddsUpItsRoomsEndsAtAFailureAndKeepsTheBest) {
    std::filesystem::create_directory(files.path("config"));
    std::filesystem::copy(SHATTERBOX_SAMPLES "/runs_v1.json", files.path("config/runs.json"));
    OpenDocuments documents(opened("rig.json"), files.path("config"), {});
    EXPECT_EQ(documents.best_scores().on(19000), 70);
    const auto play_room = [&] {
        const Scene room = documents.document().scene();
        documents.document().act(
            ShatterAction{std::ranges::find(room.objects, "keg-2", &SceneObject::name)->centre});
        documents.document().act(SliceAction{{0, 8.4}, {16, 8.4}});
        documents.document().act(ThrowAction{load_sprite("builtin:ball"), {8, 8}});
        play_to_verdict(*documents.document().shared_session());
        documents.update(0);
        return json::parse(documents.document().session().report())["level"]["measure"].get<int>();
    };
    documents.start_run(20000);
    int total = play_room();
    while (documents.run().value_or(DailyRun()).outcome == Outcome::Won) {
        documents.go_on_with_run();
        total += play_room();
    }
    EXPECT_GT(documents.run().value_or(DailyRun()).room, 1);
    EXPECT_EQ(BestScores(files.path("config")).on(20000), total);
    EXPECT_EQ(BestScores(files.path("config")).on(19000), 70);
    documents.go_on_with_run();
    EXPECT_EQ(documents.run().value_or(DailyRun{.score = 1}).score, 0);
}

}  // namespace
}  // namespace shatterbox
