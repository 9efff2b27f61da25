#include "platform/error.hpp"
#include "play/selection.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;

constexpr Vec2 kKnot{8, 5.9};

Session session_of(const std::string& text) {
    return {parse_scene(text, "test.json"), {}};
}

void play(Session& session, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        session.advance();
    }
}

const Piece& whole(const Stage& stage, const std::string& name) {
    return stage.pieces()[stage.find_whole(stage.find_object(name).value_or(-1)).value_or(-1)];
}

TEST(JointKinds, EachTakesOnlyTheKeysOfItsOwnAbilities) {
    const std::map<std::string_view, std::set<std::string>> own_keys{
        {"rope", {"length"}},
        {"hinge", {"motor", "torque", "min_angle", "max_angle", "turned"}},
        {"weld", {}},
        {"spring", {"length", "frequency"}}};
    for (const JointTraits& traits : kJointKinds) {
        for (const std::string key :
             {"length", "motor", "frequency", "torque", "min_angle", "max_angle", "turned"}) {
            json joint{{"kind", traits.name}, {"a", "gem"}, {"x", 8}, {"y", 4}, {key, 2}};
            if (traits.spans) {
                joint.update({{"x2", 8}, {"y2", 8}});
            }
            json scene = json::parse(R"({"objects": [{"image": "builtin:gem"}]})");
            scene["joints"].push_back(joint);
            if (own_keys.at(traits.name).contains(key)) {
                EXPECT_EQ(parse_scene(scene.dump(), "a.json").joints.at(0).kind, traits.kind);
            } else {
                EXPECT_THROW(parse_scene(scene.dump(), "a.json"), Error) << joint;
            }
        }
    }
}

/// A block 2 m square, held near its top by one joint of each kind.
class EachJoint : public DocumentTest, public testing::WithParamInterface<std::string> {
public:
    Document& hanging(const std::string& settings = "{}") {
        const bool has_far_end = GetParam() == "rope" || GetParam() == "spring";
        return open_text(
            R"({"settings": )" + settings +
            R"(, "objects": [{"name": "block", "image": "builtin:box:200x200:#c08040", "y": 5, "height": 2}],
            "joints": [{"kind": ")" +
            GetParam() + R"(", "a": "block", "x": 8, "y": 5.9)" +
            (has_far_end ? R"(, "x2": 8, "y2": 8)" : "") + "}]}");
    }

    /// The only piece that stays up is the one that owns the knot's pixel.
    static void expect_only_the_knot_held(const Document& document) {
        const Joint& joint = document.stage().joints()[0];
        EXPECT_FALSE(joint.broken);
        EXPECT_LT(glm::distance(joint.holds[0].at, kKnot), 0.6);
        for (const Piece& piece : document.stage().pieces()) {
            EXPECT_EQ(piece.motion.position.y > 3.5, piece.id == joint.holds[0].piece);
        }
        EXPECT_TRUE(contains(
            document.stage().pieces()[document.stage().index_of(joint.holds[0].piece)].shape->solid,
            joint.holds[0].pixel));
    }
};

TEST_P(EachJoint, StaysOnItsPixelThroughABreakEvenIfAllElseTumbles) {
    Document& document = hanging(R"({"seed": 3, "tumble": 1, "burst": 1, "cracks": 5})");
    wait(document, 60);
    ASSERT_TRUE(document.act(ShatterAction{{8, 4.4}}));
    wait(document, 400);
    EXPECT_GT(document.stage().pieces().size(), 3U);
    expect_only_the_knot_held(document);
}

TEST_P(EachJoint, KeepsItsSideOfASlice) {
    Document& document = hanging();
    ASSERT_TRUE(document.act(SliceAction{{6, 5}, {10, 5}}));
    wait(document, 200);
    EXPECT_EQ(document.stage().pieces().size(), 2U);
    expect_only_the_knot_held(document);
}

TEST_P(EachJoint, HoldsWhileTheRestCrumblesAndLetsGoWithItsPixel) {
    Document& from_below = hanging();
    ASSERT_TRUE(from_below.act(CrumbleAction{Vec2(8, 4.1)}));
    wait(from_below, 60);
    EXPECT_FALSE(from_below.stage().joints()[0].broken);
    EXPECT_GT(from_below.stage().pieces()[0].motion.position.y, 4.8);
    Document& from_knot = hanging();
    ASSERT_TRUE(from_knot.act(CrumbleAction{kKnot}));
    wait(from_knot, 60);
    EXPECT_TRUE(from_knot.stage().joints()[0].broken);
    EXPECT_LT(from_knot.stage().pieces()[0].motion.position.y, 2);
}

TEST_P(EachJoint, ComesBackWithUndoAndReset) {
    Document& document = hanging();
    ASSERT_TRUE(document.act(CrumbleAction{kKnot}));
    wait(document, 30);
    ASSERT_TRUE(document.act(UndoAction{}));
    wait(document, 90);
    expect_only_the_knot_held(document);
    ASSERT_TRUE(document.act(RedoAction{}));
    EXPECT_TRUE(document.stage().joints()[0].broken);
    document.reset();
    wait(document, 90);
    expect_only_the_knot_held(document);
}

TEST_P(EachJoint, IsSavedAndReplaysToTheSameHashPastACheckpoint) {
    Document& document = hanging();
    document.act(BlastAction{{6, 4}, 2, 1.5});
    wait(document, 320);
    document.act(ShatterAction{point_on(document.stage().pieces()[0])});
    wait(document, 40);
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
    window_on(document).save(files.path("saved.json"));
    SceneJoint saved = load_scene(files.path("saved.json").string()).joints.at(0);
    saved.key = document.scene().joints.at(0).key;
    EXPECT_EQ(saved, document.scene().joints.at(0));
    EXPECT_EQ(json::parse(document.session().report())["joints"],
              json::parse(R"([{"kind": ")" + GetParam() + R"(", "broken": false}])"));
}

TEST_P(EachJoint, SnapsUnderMoreThanItsStrengthAndNotUnderLess) {
    // The block weighs 5 kg. A spring that starts at rest pulls up to twice as hard.
    for (const auto& [strength, snaps] :
         {std::pair(44.0, true), {GetParam() == "spring" ? 100 : 54, false}}) {
        Scene scene = hanging().scene();
        scene.joints[0].strength = strength;
        Session session(scene, {});
        play(session, 330);
        EXPECT_EQ(session.stage().joints()[0].broken, snaps) << strength;
    }
}

TEST_P(EachJoint, FollowsItsObjectWhenThatIsMovedAndGoesWithItWhenDeleted) {
    Document& document = hanging();
    document.act(EditAction{.object = "block", .x = 5});
    EXPECT_NEAR(document.scene().joints.at(0).points[0].x, 5, 1e-9);
    document.act(DeleteAction{.object = "block"});
    EXPECT_THAT(document.scene().joints, testing::IsEmpty());
    document.act(UndoAction{});
    document.act(UndoAction{});
    EXPECT_EQ(document.scene().joints.at(0).points[0], kKnot);
}

INSTANTIATE_TEST_SUITE_P(Of, EachJoint, testing::Values("rope", "hinge", "weld", "spring"));

TEST(Joints, APendulumKeepsItsLengthAndItsPeriodAndGainsNothing) {
    Session session = session_of(
        R"({"objects": [{"name": "ball", "image": "builtin:ball", "x": 9, "y": 4.127, "height": 0.5}],
        "joints": [{"kind": "rope", "a": "ball", "x": 9, "y": 4.127, "x2": 8, "y2": 8}]})");
    std::vector<int> crossings;
    for (double before = 9; session.stage().tick() < 1200; session.advance()) {
        const Vec2 at = session.stage().pieces()[0].motion.position;
        ASSERT_NEAR(glm::distance(at, {8, 8}), 4, 0.01);
        ASSERT_LT(at.y, 4.135);
        if (std::exchange(before, at.x) > 8 && at.x <= 8) {
            crossings.push_back(session.stage().tick());
        }
    }
    const double period = 2 * kPi * std::sqrt(4 / session.stage().settings()[Setting::Gravity]);
    EXPECT_NEAR((crossings.at(4) - crossings[0]) * kSecondsPerTick / 4, period, 0.02 * period);
}

TEST(Joints, OnlyASliceThatCrossesARopeCutsItAndThatCostsAUse) {
    Session session = session_of(
        R"({"objects": [{"name": "ball", "image": "builtin:ball", "y": 4, "height": 1, "material": "metal"}],
        "joints": [{"kind": "rope", "a": "ball", "x": 8, "y": 4, "x2": 8, "y2": 8}],
        "goal": {"kind": "below", "y": 2, "objects": ["ball"]}, "tools": {"slice": 1}})");
    EXPECT_FALSE(session.act(SliceAction{{7, 6}, {7.9, 6}}));
    EXPECT_TRUE(session.act(SliceAction{{7, 6}, {9, 6}}));
    EXPECT_EQ(session.frame().links.size(), 2U);
    play_to_verdict(session);
    EXPECT_EQ(json::parse(session.report())["level"]["uses"], 1);
    EXPECT_EQ(session.outcome(), Outcome::Won);
}

TEST(Joints, AMotorTurnsAnticlockwiseAtItsRateAndAWeldCarriesAnotherAlong) {
    Session session =
        session_of(R"({"objects": [{"name": "wheel", "image": "builtin:wheel", "y": 5, "height": 2},
            {"name": "arm", "image": "builtin:plank", "x": 9.5, "y": 5, "height": 0.2, "angle": 360}],
        "joints": [{"kind": "hinge", "a": "wheel", "x": 8, "y": 5, "motor": 90},
                   {"kind": "weld", "a": "arm", "b": "wheel", "x": 8.5, "y": 5}]})");
    play(session, 60);
    EXPECT_NEAR(whole(session.stage(), "wheel").motion.angle / kRadiansPerDegree, 90, 2);
    EXPECT_LT(glm::distance(whole(session.stage(), "arm").motion.position, {8, 6.5}), 0.06);
}

TEST(Joints, AMotorOnASmallHubLiftsAllThatIsJoinedToIt) {
    for (const std::string fixing :
         {R"("kind": "weld")", R"("kind": "hinge", "min_angle": 0, "max_angle": 0)"}) {
        Session session = session_of(R"({"settings": {"weights": "solid"}, "objects": [
            {"name": "hub", "image": "builtin:disc:80x80:#888888", "x": 8, "y": 4, "height": 0.2, "material": "wood"},
            {"name": "arm", "image": "builtin:box:400x20:#cc8844", "x": 6, "y": 4, "height": 0.2, "material": "metal"},
            {"name": "load", "image": "builtin:box:50x50:#cc8844", "x": 4.1, "y": 3, "height": 0.5, "material": "metal"}],
        "joints": [{"kind": "hinge", "a": "hub", "x": 8, "y": 4, "motor": -30},
                   {"kind": "rope", "a": "load", "b": "arm", "x": 4.1, "y": 3.2, "x2": 4.1, "y2": 4},
                   {)" + fixing + R"(, "a": "arm", "b": "hub", "x": 7.95, "y": 4}]})");
        play(session, 90);
        EXPECT_NEAR(whole(session.stage(), "arm").motion.angle / kRadiansPerDegree, -45, 3)
            << fixing;
    }
}

/// A bar 2 m long, hinged at its left end.
std::string hinged_bar(const std::string& keys) {
    return R"({"settings": {"gravity": 10}, "objects": [{"name": "bar", "image": "builtin:box:200x20:#c08040",
        "x": 9, "y": 5, "height": 0.2, "angle": 720}],
        "joints": [{"kind": "hinge", "a": "bar", "x": 8.05, "y": 5, )" +
           keys + "}]}";
}

/// Of the piece that the first joint holds, in degrees from level.
double swing_of(const Stage& stage) {
    const Piece& piece = stage.pieces()[stage.index_of(stage.joints()[0].holds[0].piece)];
    return std::remainder(piece.motion.angle / kRadiansPerDegree, 360);
}

TEST(Hinges, AMotorLiftsOnlyWhatItsTorqueCan) {
    const Session weighed = session_of(hinged_bar(R"("motor": 0)"));
    const Object& bar = weighed.stage().objects()[0];
    const double needed = bar.mass_of(*bar.whole()) * 10 * 0.95;
    for (const double share : {0.9, 1.1}) {
        Session session =
            session_of(hinged_bar(R"("motor": 20, "torque": )" + std::to_string(share * needed)));
        play(session, 60);
        EXPECT_GT(swing_of(session.stage()) * (share < 1 ? -1 : 1), 10) << share;
    }
}

TEST(Hinges, StopAtEitherLimitEvenAfterAWholeTurn) {
    for (const auto& [keys, angle] : std::vector<std::pair<std::string, double>>{
             {R"("min_angle": -30)", -30},
             {R"("motor": 90, "max_angle": 50)", 50},
             {R"("motor": -300, "min_angle": -400, "max_angle": 0)", -40},
             {R"("min_angle": -30, "turned": -10)", -20}}) {
        Session session = session_of(hinged_bar(keys));
        play(session, 150);
        EXPECT_NEAR(swing_of(session.stage()), angle, 1) << keys;
    }
}

using HingeLimits = DocumentTest;

TEST_F(HingeLimits, StayInPlaceThroughEditsBreaksUndoAndSaving) {
    Document& document = open_text(hinged_bar(R"("min_angle": -30, "max_angle": 10, "torque": 4)"));
    const auto expect_at_stop = [&](const char* after) {
        wait(document, 90);
        EXPECT_NEAR(swing_of(document.stage()), -30, 1) << after;
    };
    expect_at_stop("falling");
    ASSERT_TRUE(document.act(SliceAction{{9.3, 3}, {9.3, 6}}));
    expect_at_stop("a slice");
    ASSERT_TRUE(document.act(UndoAction{}));
    expect_at_stop("undo");
    ASSERT_TRUE(document.act(JoinAction{as_it_hangs(document.stage().joints()[0]), 0}));
    expect_at_stop("a change to the hinge");
    ASSERT_TRUE(document.act(EditAction{.object = "bar", .x = 5}));
    expect_at_stop("a move");
    window_on(document).save(files.path("saved.json"));
    Session reopened(load_scene(files.path("saved.json").string()), {});
    EXPECT_EQ(reopened.scene().joints.at(0).torque, 4);
    EXPECT_EQ(reopened.scene().joints.at(0).max_angle, 10);
    play(reopened, 90);
    EXPECT_NEAR(swing_of(reopened.stage()), -30, 1);
    // It now hangs from its right end, so its weight turns it the 40 degrees to the other stop.
    ASSERT_TRUE(document.act(EditAction{.object = "bar", .flip = true}));
    wait(document, 90);
    EXPECT_NEAR(swing_of(document.stage()), 10, 1);
}

TEST(Joints, ALightLinkBearsAHeavyLoad) {
    Session session = session_of(
        R"({"settings": {"weights": "solid"}, "objects": [{"name": "link", "image": "builtin:gem", "y": 7, "height": 0.1},
            {"name": "load", "image": "builtin:weight", "y": 4, "height": 2, "material": "metal"}],
        "joints": [{"kind": "rope", "a": "link", "x": 8, "y": 7, "x2": 8, "y2": 8.5},
                   {"kind": "rope", "a": "link", "b": "load", "x": 8, "y": 7, "x2": 8, "y2": 4.8}]})");
    play(session, 400);
    EXPECT_NEAR(whole(session.stage(), "link").motion.position.y, 7, 0.03);
    EXPECT_NEAR(session.stage().joints()[1].holds[1].at.y, 4.8, 0.05);
}

TEST(Joints, StayFiniteOnASpeckAndOnALeverOfKilometres) {
    json scene = json::parse(
        R"({"objects": [{"name": "a", "image": "builtin:ball", "height": 0.6, "spin": 1800, "material": "metal"},
            {"name": "speck", "image": "builtin:gem", "x": 1, "height": 1e-6}, {"name": "b", "image": "builtin:gem", "x": 13, "height": 0.2, "spin": 900}],
        "joints": [{"a": "a", "b": "speck", "x": 8, "y": 4.5}, {"a": "b", "b": "a", "x": 2000, "y": -2000}]})");
    for (const char* kind : {"weld", "hinge"}) {
        scene["joints"][0]["kind"] = scene["joints"][1]["kind"] = kind;
        Session session = session_of(scene.dump());
        play(session, 120);
        for (const Piece& piece : session.stage().pieces()) {
            EXPECT_TRUE(std::isfinite(glm::length(piece.motion.position) + piece.motion.spin))
                << kind;
        }
    }
}

TEST(Joints, ASwingThatNeverEndsDoesNotHoldUpTheVerdict) {
    Session session = session_of(
        R"({"objects": [{"name": "wheel", "image": "builtin:paddle", "x": 3, "height": 2, "material": "metal"},
            {"name": "vase", "image": "builtin:vase", "x": 12, "y": 0.5, "height": 1}, {"name": "cup", "image": "builtin:cup", "y": 0.5, "height": 1}],
        "joints": [{"kind": "hinge", "a": "wheel", "x": 3, "y": 4.5, "motor": 200}], "goal": {"kind": "break"}, "tools": {"crumble": 1}})");
    session.act(CrumbleAction{Vec2(12, 0.5)});
    play_to_verdict(session);
    EXPECT_EQ(session.outcome(), Outcome::Lost);
    EXPECT_LT(session.stage().tick(), (2 + 3) * kTicksPerSecond);  // The crumble takes two seconds.
}

TEST(Joints, AnAttemptIsAtRestOnlyOnceWhatWasCutLooseHasLanded) {
    Session session = session_of(
        R"({"objects": [{"name": "ball", "image": "builtin:ball", "x": 4, "y": 7, "height": 1, "material": "metal"},
            {"image": "builtin:vase", "x": 12, "y": 0.5, "height": 1}],
        "joints": [{"kind": "rope", "a": "ball", "x": 4, "y": 7, "x2": 4, "y2": 9}], "goal": {"kind": "break"}, "tools": {"slice": 2}})");
    const auto rests_after = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            session.advance();
        }
        const std::optional<Referee>& referee = session.referee();
        return referee && referee->is_at_rest();
    };
    EXPECT_TRUE(rests_after(3 * kTicksPerSecond));
    session.act(SliceAction{{3, 8}, {5, 8}});
    EXPECT_FALSE(rests_after(1));
    EXPECT_FALSE(rests_after(kTicksPerSecond));
    EXPECT_TRUE(rests_after(5 * kTicksPerSecond));
    EXPECT_EQ(session.outcome(), Outcome::Open);
}

TEST(Joints, AFaultNamesItsPlace) {
    for (const auto& [joint, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("kind": "rpoe", "a": "gem")", "did you mean \"rope\""},
             {R"("kind": "rope", "a": "gme", "x": 1, "y": 1)", "joints[0].a must be"},
             {R"("kind": "rope", "a": "gem", "x": 1, "y": 1)", "joints[0].x2 is missing"},
             {R"("kind": "weld", "a": "gem", "b": "gem", "x": 1, "y": 1)", "another object"},
             {R"("kind": "hinge", "a": "gem", "x": 1, "y": 1, "min_angle": 9, "max_angle": 8)",
              "joints[0].max_angle must not be less than min_angle"},
             {R"("kind": "hinge", "a": "gem", "x": 1, "y": 1, "torque": -1)",
              "joints[0].torque must be a number from 0"},
             {R"("kind": "weld", "a": "gem", "x": 1, "y": 1, "motor": 3)",
              "motor is not a known key"}}) {
        EXPECT_THAT(
            [&] {
                session_of(R"({"objects": [{"image": "builtin:gem"}], "joints": [{)" + joint +
                           "}]}");
            },
            testing::ThrowsMessage<std::exception>(testing::HasSubstr(message)));
    }
}

std::string row_of(const std::string& objects, const std::string& more = "") {
    return R"({"settings": {"fragment_type": "ember", "cracks": 3}, "objects": [)" + objects + "]" +
           more + "}";
}

std::string thing(const std::string& name, const std::string& material, double x) {
    return json{{"name", name},
                {"image", "builtin:box:60x60:#a06030"},
                {"material", material},
                {"x", x},
                {"y", 4},
                {"height", 0.6},
                {"pinned", true}}
        .dump();
}

Names still_whole(const Session& session) {
    Names names;
    for (const Piece& piece : session.stage().pieces()) {
        if (piece.is_whole()) {
            names.push_back(session.stage().object_of(piece).definition().name);
        }
    }
    return names;
}

int blasts_in(Session& session, int ticks) {
    std::ptrdiff_t blasts = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        session.advance();
        blasts += std::ranges::count(session.take_events(), Event::Kind::Blast, &Event::kind);
    }
    return static_cast<int>(blasts);
}

TEST(Explosives, GoOffOnceWhenBrokenOrBlastedAndSetOffOnlyTheirNeighbours) {
    const std::string scene =
        row_of(thing("first", "explosive", 2) + "," + thing("second", "explosive", 3.5) + "," +
               thing("third", "explosive", 5) + "," + thing("far", "explosive", 13));
    for (const auto& [action, blasts] :
         std::vector<std::pair<Action, int>>{{ShatterAction{{2, 4}}, 3},
                                             {SliceAction{{2, 3}, {2, 5}}, 3},
                                             {BlastAction{{1, 4}, 1.5}, 4},
                                             {CrumbleAction{Vec2(2, 4)}, 3}}) {
        Session session = session_of(scene);
        session.act(action);
        EXPECT_EQ(blasts_in(session, 90), blasts) << action.index();
        EXPECT_EQ(still_whole(session), Names{"far"});
        session.act(UndoAction{});
        EXPECT_EQ(blasts_in(session, 30), 0);
        EXPECT_EQ(still_whole(session).size(), 4U);
    }
    Session defused = session_of(scene);
    defused.act(CrumbleAction{Vec2(2, 4), {}, {{Setting::FragmentType, 0}}});
    EXPECT_EQ(blasts_in(defused, 150), 0);
}

TEST(Balloons, LiftALoadToTheCeilingAndPopToNothing) {
    Session session = session_of(
        R"({"objects": [{"name": "balloon", "image": "builtin:balloon", "y": 3, "height": 1.2, "material": "balloon"},
            {"name": "load", "image": "builtin:crate", "y": 0.5, "height": 1, "material": "wood"}],
        "joints": [{"kind": "rope", "a": "balloon", "b": "load", "x": 8, "y": 2.46, "x2": 8, "y2": 0.95}]})");
    play(session, 280);
    EXPECT_NEAR(whole(session.stage(), "balloon").world_bounds().max.y, 9, 0.05);
    EXPECT_GT(whole(session.stage(), "load").motion.position.y, 5.5);
    session.act(ShatterAction{point_on(whole(session.stage(), "balloon"))});
    play(session, 200);
    EXPECT_TRUE(session.stage().joints()[0].broken);
    EXPECT_EQ(session.stage().gone_area(), session.stage().objects()[0].whole()->moments.area);
    EXPECT_LT(session.stage().pieces()[0].motion.position.y, 1);
}

TEST(Fire, RunsThroughWoodAndAlongARopeToTheExplosiveAndNothingElse) {
    const std::string scene = row_of(
        thing("match", "wood", 1) + "," + thing("log", "wood", 1.6) + "," +
            thing("stone", "stone", 0.4) + "," + thing("apart", "wood", 14) + "," +
            thing("keg", "explosive", 7),
        R"(, "joints": [{"kind": "rope", "a": "log", "b": "keg", "x": 1.85, "y": 4, "x2": 6.8, "y2": 4}])");
    Session session = session_of(scene);
    session.act(CrumbleAction{Vec2(0.8, 4)});
    EXPECT_EQ(blasts_in(session, 180), 0);  // The fuse alone takes two seconds.
    EXPECT_EQ(blasts_in(session, 220), 1);
    EXPECT_EQ(still_whole(session), (Names{"stone", "apart"}));

    Session cold = session_of(scene);
    cold.act(CrumbleAction{Vec2(0.8, 4), {}, {{Setting::FragmentType, 0}}});
    play(cold, 200);
    EXPECT_EQ(still_whole(cold).size(), 4U);
}

TEST(Hinges, OpenTheSampleOfVersion6) {
    const SceneJoint hinge = load_scene(SHATTERBOX_SAMPLES "/scene_v6.json").joints.at(0);
    EXPECT_EQ(hinge.torque, 50);
    EXPECT_EQ(hinge.min_angle, -10);
    EXPECT_EQ(hinge.max_angle, 80);
    EXPECT_EQ(hinge.turned, 5);
}

TEST(Joints, OpenTheSampleOfVersion4) {
    Session session(load_scene(SHATTERBOX_SAMPLES "/scene_v4.json"), {});
    const std::vector<SceneJoint>& joints = session.scene().joints;
    ASSERT_EQ(joints.size(), 4U);
    EXPECT_EQ(
        joints[0],
        (SceneJoint{
            JointKind::Rope, {"balloon", "keg"}, {Vec2(3, 3.5), Vec2(3, 1)}, 2.75, 1.2, 0, 500}));
    EXPECT_EQ(joints[1].motor, -45);
    EXPECT_EQ(joints[3].frequency, 2);
    play(session, 30);
    EXPECT_THAT(session.take_warnings(), testing::IsEmpty());
    EXPECT_EQ(json::parse(session.report())["joints"],
              json::parse(R"([{"kind": "rope", "broken": false},
        {"kind": "hinge", "broken": false}, {"kind": "spring", "broken": false}, {"kind": "rope", "broken": false}])"));
}

}  // namespace
}  // namespace shatterbox
