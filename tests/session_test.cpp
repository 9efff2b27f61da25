#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "fracture/flood_fill.hpp"
#include "platform/child_process.hpp"
#include "play/camera.hpp"
#include "play/layout.hpp"
#include "play/pacer.hpp"
#include "play/sandbox.hpp"
#include "play/split_line.hpp"
#include "play/tuner.hpp"
#include "record/picture_clip.hpp"
#include "record/take.hpp"
#include "support/scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

void expect_no_overlap(const Stage& stage) {
    for (const Piece& a : stage.pieces()) {
        for (const Piece& b : stage.pieces()) {
            EXPECT_TRUE(a.id == b.id || !a.world_bounds().overlaps(b.world_bounds()));
        }
    }
}

TEST(Session, HangsSeveralPicturesApart) {
    for (const std::size_t count : {2U, 3U, 7U}) {
        const Session session(open_files(std::vector<std::string>(count, "builtin:knight")), {});
        EXPECT_EQ(session.stage().pieces().size(), count);
        expect_no_overlap(session.stage());
    }
}

TEST(Session, HangsADroppedPictureInFreeSpace) {
    Sandbox document(open_files({"builtin:knight"}), {});
    document.add_picture(load_sprite("builtin:crate"), {6, 4.5}, std::nullopt);
    EXPECT_EQ(document.stage().pieces().size(), 2U);
    expect_no_overlap(document.stage());
}

TEST(Session, ResetKeepsSlidersAndDroppedPictures) {
    Sandbox document(open_files({"builtin:knight"}), {});
    document.add_picture(load_sprite("builtin:gem"), {2, 2}, std::nullopt);
    const std::uint64_t hash = document.session().simulation().hash();
    document.move_sliders({{Setting::Cracks, 11}});
    document.act(ShatterAction{point_on(document.stage().pieces()[0])});
    document.advance();
    document.reset();
    EXPECT_EQ(document.session().simulation().hash(), hash);
    EXPECT_EQ(document.stage().settings()[Setting::Cracks], 11);
}

void advance(Session& session, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        session.advance();
    }
}

Session played(const Scene& scene, const Settings& flags = {}) {
    Session session(scene, flags);
    advance(session, scene.ticks);
    return session;
}

void strike_first_piece(Session& session) {
    ASSERT_TRUE(session.act(ShatterAction{point_on(session.stage().pieces()[0])}));
}

TEST(Saving, AScriptWithEveryActionAndThePlayersOwnReachesTheSameHash) {
    const Scene sample = load_scene(SHATTERBOX_SAMPLES "/saved_v1.json");
    Session session(sample, {{Setting::Cracks, 3}, {Setting::Gravity, 6}});
    advance(session, 5);
    session.move_sliders(
        {{Setting::FragmentType, 3}, {Setting::Cracks, kUnset}, {Setting::Bend, 1.0 / 3}});
    advance(session, 75);
    session.reset(sample);
    advance(session, 35);
    strike_first_piece(session);
    EXPECT_EQ(session.take_warnings().size(), 1U);

    const Workspace files;
    save_scene(session.as_replay(), files.path("saved.json"));
    Session again = played(load_scene(files.path("saved.json").string()));
    EXPECT_EQ(again.simulation().hash(), session.simulation().hash());
    EXPECT_TRUE(again.take_warnings().empty());
}

TEST(Session, AnUndoAfterALongRunOfActionsReachesAsFarAsEver) {
    Scene scene;
    for (int count = 0; count < 200; ++count) {
        scene.actions.push_back({0, PlaceAction{object_of(square_sprite(4), 0.1)}});
    }
    scene.actions.resize(scene.actions.size() + kMaxUndos + 5, {1, UndoAction{}});
    Session session(scene, {});
    session.advance();
    EXPECT_EQ(session.simulation().arrangement().size(), 200 - kMaxUndos);
}

TEST(Saving, OpensTheSampleOfVersion2) {
    Session session(load_scene(SHATTERBOX_SAMPLES "/saved_v2.json"), {});
    const auto names_after = [&](int ticks) {
        advance(session, ticks);
        std::string names;
        for (const SceneObject& object : session.simulation().arrangement()) {
            names += object.name + " ";
        }
        return names;
    };
    EXPECT_EQ(names_after(2), "crate ");
    EXPECT_EQ(names_after(1), "crate gem ");
    EXPECT_EQ(names_after(1), "urn plate ");
    EXPECT_EQ(names_after(1), "plate ");
    EXPECT_EQ(names_after(1), "urn plate ");
    EXPECT_EQ(session.take_warnings().size(), 1U);  // Of its build.
    EXPECT_EQ(session.unplayed().size(), 1U);
}

TEST(Saving, SurvivesAMoveAndWarnsOfAChangedImage) {
    const Workspace files;
    files.write("old/art/ring.png", ring_image(32));
    const Session session(open_files({files.path("old/art/ring.png").string()}), {});
    save_scene(session.as_replay(), files.path("old/scene.json"));
    std::filesystem::rename(files.path("old"), files.path("new"));
    EXPECT_TRUE(load_scene(files.path("new/scene.json").string()).warnings.empty());
    std::filesystem::remove_all(files.path("new/art"));
    files.write("new/ring.png", ring_image(33));
    EXPECT_NE(load_scene(files.path("new/scene.json").string())
                  .warnings.at(0)
                  .find("art/ring.png has changed"),
              std::string::npos);
}

TEST(Replay, RepeatsTheClicksAndLandsThemUnderNewSettings) {
    Session session(open_files({"builtin:crate"}), {});
    for (int click = 0; click < 3; ++click) {
        advance(session, 40);
        strike_first_piece(session);
    }
    Session same = session.replay();
    EXPECT_EQ(same.ticks_to_start(), 10);
    advance(same, 120);
    EXPECT_EQ(same.simulation().hash(), session.simulation().hash());

    same.move_sliders(
        {{Setting::Seed, 9}, {Setting::Burst, 12}, {Setting::Cracks, 2}, {Setting::Bend, 0}});
    Session changed = same.replay();
    advance(changed, 120);
    EXPECT_TRUE(changed.take_warnings().empty());
    EXPECT_EQ(changed.stage().pieces().size(), 4U);
}

TEST(Tuner, RedoesTheStrikeWhenASliderMovesAndInALoop) {
    Session session(open_files({"builtin:crate"}), {{Setting::Bend, 0}});
    Tuner tuner;
    tuner.toggle();
    EXPECT_FALSE(tuner.update(session));
    strike_first_piece(session);
    advance(session, 20);
    EXPECT_FALSE(tuner.update(session));
    session.move_sliders({{Setting::Cracks, 9}});
    EXPECT_TRUE(tuner.update(session));
    EXPECT_EQ(session.stage().pieces().size(), 9U);
    const std::uint64_t hash = session.simulation().hash();
    advance(session, 120);
    EXPECT_TRUE(tuner.update(session));
    EXPECT_EQ(session.simulation().hash(), hash);

    session.move_sliders({{Setting::CrackHold, 3}});
    EXPECT_TRUE(tuner.update(session));
    advance(session, 240);
    EXPECT_FALSE(tuner.update(session));  // Its shards have had only a second.
}

TEST(SplitLine, MakesTheVeryShardsOfTheLastStrike) {
    SceneObject object = object_of(load_sprite("builtin:teapot"), 1.7);
    object.angle = 33;
    object.flip = true;
    object.material = material_named("stone");
    Session session(scene_of({object}), {{Setting::Seed, 77}});
    strike_first_piece(session);
    advance(session, 9);
    strike_first_piece(session);

    const Workspace files;
    ASSERT_EQ(files.shatterbox(split_arguments(session)).status, 0);
    const nlohmann::json shards = files.read_json("shards/shards.json")["shards"];
    ASSERT_EQ(shards.size(), session.stage().pieces().size());
    for (std::size_t i = 0; i < shards.size(); ++i) {
        EXPECT_EQ(shards[i]["area"], session.stage().pieces_by_id()[i]->shape->moments.area);
    }
#ifdef _WIN32
    EXPECT_EQ(quote_for_shell({"a.png", R"(a "b\" c\)"}), R"(a.png "a \"b\\\" c\\")");
#else
    EXPECT_EQ(quote_for_shell({"a.png", "it's $x"}), R"(a.png 'it'\''s $x')");
#endif
}

TEST(Take, KeepsSlowMotionAndPausesAndCountsSimulatedTime) {
    TakeMaker maker({0, 100, {0, 0}});
    maker.add({0, 160, {4, 0}}, 1, 0);
    maker.add({0, 175, {4, 0}}, 0.25, 0);
    for (int frame = 0; frame < 3; ++frame) {
        maker.add({0, 175, {4, 0}}, 1, 1);
    }
    EXPECT_EQ(maker.cues().size(), 4U);
    EXPECT_DOUBLE_EQ(maker.cues().back().seconds, 5);
    EXPECT_DOUBLE_EQ(cue_at(maker.cues(), 0.5).centre.x, 2);
    EXPECT_DOUBLE_EQ(cue_at(maker.cues(), 1.5).tick, 167.5);
}

TEST(PictureClip, BreaksEveryLetterOfAWordmark) {
    const auto logo = load_sprite("builtin:logo");
    const Session session(scene_of_picture(logo, {}), {});
    const Regions letters = flood_fill(session.stage().objects()[0].whole()->solid);
    std::vector<int> shards(letters.count());
    for (const Piece& piece : session.stage().pieces()) {
        ++shards[label_at(letters.map, {piece.shape->solid[0].x0, piece.shape->solid[0].y})
                     .value_or(0)];
    }
    EXPECT_EQ(shards.size(), 10U);
    EXPECT_GE(std::ranges::min(shards), 2);
}

TEST(Camera, ZoomsAboutThePointerAndPansWithIt) {
    Camera camera;
    const auto view = [&] { return camera.view({16, 9}, {1280, 720}, {{250, 60}, {1280, 720}}); };
    const Vec2 point = view().world_to_screen().unapply({900, 200});
    camera.zoom(view(), {900, 200}, 3);
    EXPECT_LT(glm::distance(view().world_to_screen()(point), {900, 200}), 1e-6);
    camera.pan(view(), {10, 20});
    EXPECT_LT(glm::distance(view().world_to_screen()(point), {910, 220}), 1e-6);
}

TEST(Pacer, KeepsSixtyTicksASecondAndNeverChasesLostTime) {
    Pacer pacer;
    pacer.ticks_due(0);
    int ticks = 0;
    for (int frame = 0; frame < 144; ++frame) {
        ticks += pacer.ticks_due(1.001 / 144);
    }
    EXPECT_EQ(ticks, 60);
    EXPECT_EQ(pacer.ticks_due(10), Pacer::kMaxTicksPerFrame);
    EXPECT_EQ(pacer.ticks_due(0), 0);
}

TEST(Pacer, StepsOnceWhilePaused) {
    Pacer pacer;
    pacer.single_step();
    EXPECT_EQ(pacer.ticks_due(1), 1);
    EXPECT_EQ(pacer.ticks_due(1), 0);
}

}  // namespace
}  // namespace shatterbox
