#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include "formats/builtin_scenes.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "play/campaign.hpp"
#include "play/session.hpp"
#include "support/level_trials.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A level around a square 4 m wide that hangs from y = 2.5 to 6.5, and a goblet on the floor.
class Levels : public ProgramTest {
public:
    Levels() { files.write("square.png", square_sprite(200)->image()); }

    [[nodiscard]] Scene level(const std::string& keys) const {
        files.write("level.json", R"({"objects": [{"image": "square.png", "pinned": true},
            {"image": "builtin:goblet", "x": 14, "y": 0.75, "height": 1.5, "material": "glass"},
            {"image": "builtin:gem", "x": 1, "y": 8, "height": 1, "pinned": true, "material": "metal"}], )" +
                                      keys + "}");
        return load_scene(files.path("level.json").string());
    }
};

const Referee& referee_of(const Session& session) {
    const std::optional<Referee>& referee = session.referee();
    if (!referee) {
        throw std::logic_error("it is not a level");
    }
    return *referee;
}

SliceAction cut_at(double x) {
    return {{x, 0.5}, {x, 8}};
}

TEST_F(Levels, BelowCountsTheMassAboveTheLineAndWinsOnceAllIsDown) {
    Session session(
        level(
            R"("settings": {"cracks": 30}, "goal": {"kind": "below", "y": 3.5, "gold": 0.01, "objects": ["square"]})"),
        {});
    EXPECT_NEAR(referee_of(session).standing().progress, 0.25, 0.001);
    EXPECT_NEAR(referee_of(session).standing().measure, 6.5, 0.02);
    session.act(ShatterAction{{8, 4.5}});
    play_to_verdict(session);
    EXPECT_EQ(referee_of(session).stars(), 2);
    EXPECT_LT(session.stage().tick(), 8 * kTicksPerSecond);
}

TEST_F(Levels, TheBinHasWallsAndWeighsWhatIsInIt) {
    Session session(level(R"("tools": {"slice": 1}, "settings": {"bounce": 0},
        "goal": {"kind": "bin", "share": 0.7, "gold": 0.8, "objects": ["square"],
                 "bin": {"x": 5, "y": 1, "width": 4.3, "height": 0.5}})"),
                    {});
    Session tall(
        level(
            R"("tools": {"slice": 1}, "goal": {"kind": "bin", "share": 0.7, "gold": 0.8, "objects": ["square"],
                 "bin": {"x": 4, "y": 0.5, "width": 4.99, "height": 2.1}})"),
        {});
    session.act(cut_at(9));
    play_to_verdict(session);
    EXPECT_GT(session.stage().pieces()[0].world_bounds().min.y, 0.95);  // It stands on the bottom.
    EXPECT_EQ(session.outcome(), Outcome::Lost);  // With its centre above the rim.

    tall.act(cut_at(8.9));
    play_to_verdict(tall);
    EXPECT_NEAR(referee_of(tall).standing().measure, 0.725, 0.01);
    EXPECT_EQ(referee_of(tall).stars(), 2);
}

TEST_F(Levels, CutMeasuresTheWorstPart) {
    const Scene scene = level(R"("tools": {"slice": 2}, "par": 1, "settings": {"gravity": 0},
        "goal": {"kind": "cut", "tolerance": 0.15, "gold": 0.05, "objects": ["square"]})");
    for (const auto& [x, stars] : {std::pair(8.0, 3), {8.2, 2}, {8.4, 0}}) {
        Session session(scene, {});
        session.act(cut_at(x));
        play_to_verdict(session);
        EXPECT_NEAR(referee_of(session).standing().measure, (x - 8) / 2, 0.011);
        EXPECT_EQ(referee_of(session).stars(), stars) << x;
    }
    Session thirds(scene, {});
    thirds.act(cut_at(7.33));
    thirds.act(cut_at(8.67));
    play_to_verdict(thirds);
    EXPECT_EQ(thirds.outcome(), Outcome::Lost);
    EXPECT_EQ(referee_of(thirds).standing().words, "3 parts, not 2");
}

TEST_F(Levels, BreakingWhatMustBeKeptLosesAtOnceAndForGood) {
    Session session(level(R"("goal": {"kind": "break", "keep": ["goblet"]})"), {});
    EXPECT_EQ(referee_of(session).level().goal.objects, std::vector<std::string>{"square"});
    session.act(ShatterAction{{8, 4.5}});
    session.act(ShatterAction{
        point_on(session.stage().pieces()[session.stage().find_whole(1).value_or(0)])});
    session.advance();
    EXPECT_TRUE(referee_of(session).standing().met);
    EXPECT_EQ(referee_of(session).cause_of_loss(), "The goblet broke");
    EXPECT_FALSE(session.act(ShatterAction{point_on(session.stage().pieces()[0])}));
    EXPECT_EQ(referee_of(session).stars(), 0);
}

TEST_F(Levels, ABallThatRollsForEverDoesNotHoldUpTheVerdict) {
    Session session(
        level(R"("tools": {"throw": 1}, "settings": {"friction": 0}, "goal": {"kind": "break"})"),
        {});
    session.act(ThrowAction{load_sprite("builtin:ball"), {1, 0.31}, {1, 0}});
    play_to_verdict(session);
    EXPECT_EQ(session.outcome(), Outcome::Lost);
    EXPECT_TRUE(session.simulation().in_motion());
    EXPECT_LE(session.stage().tick(), 3 * kTicksPerSecond);
}

TEST_F(Levels, NorDoesOneThatBouncesForEver) {
    Session session(
        level(R"("tools": {"throw": 1}, "settings": {"bounce": 1}, "goal": {"kind": "break"})"),
        {});
    session.act(ThrowAction{load_sprite("builtin:ball"), {3, 5}});
    play_to_verdict(session);
    EXPECT_EQ(session.outcome(), Outcome::Lost);
    EXPECT_EQ(session.stage().tick(), 8 * kTicksPerSecond);
}

TEST_F(Levels, RefusesWhatTheLevelDoesNotAllowAndChargesOnlyForWhatWorks) {
    Session session(level(R"("tools": {"shatter": 1, "blast": 1}, "sliders": ["bend"],
        "zone": {"x": 0, "y": 4, "width": 9, "height": 5}, "goal": {"kind": "break"})"),
                    {});
    const std::uint64_t untouched = session.simulation().hash();
    for (const Action& move : std::vector<Action>{
             cut_at(8), UndoAction{}, ResetAction{}, DeleteAction{{8, 5}}, ShatterAction{{8, 3}},
             ShatterAction{{8, 5}, 2}, ShatterAction{{8, 5}, 1, {{Setting::Cracks, 9}}},
             SetAction{{{Setting::Seed, 2}}}, BlastAction{{8, 5}, 9}}) {
        EXPECT_FALSE(session.act(move)) << move.index();
        EXPECT_TRUE(session.take_refusal());
    }
    session.act(ShatterAction{{1, 8}});  // Metal.
    session.act(ShatterAction{{3, 8}});  // Nothing.
    EXPECT_EQ(referee_of(session).used(), 0);
    EXPECT_EQ(session.simulation().hash(), untouched);

    EXPECT_TRUE(session.act(SetAction{{{Setting::Bend, 2}}, SettingRank::Override}));
    EXPECT_TRUE(session.act(ShatterAction{{8, 5}}));
    EXPECT_FALSE(session.act(ShatterAction{{8.5, 6}}));
    EXPECT_EQ(session.take_refusal(), "that tool is used up");
}

TEST_F(Levels, AnAttemptReplaysAndSavesAndBecomesTheSolution) {
    const Scene scene = level(R"("tools": {"shatter": 1}, "sliders": ["cracks"], "hint": "Go",
        "actions": [{"tick": 2, "do": "blast", "x": 3, "y": 1, "radius": 0.5}], "zone": {"x": 0.1, "y": 0.2, "width": 9.7, "height": 8},
        "goal": {"kind": "below", "y": 3.5, "objects": ["square"]})");
    Session session(scene, {});
    session.advance();
    session.move_sliders({{Setting::Cracks, 30}});
    session.act(ShatterAction{{8, 4.5}});
    play_to_verdict(session);
    const int stars = referee_of(session).stars();
    ASSERT_GT(stars, 0);

    Session replay = session.replay();
    play_to_verdict(replay);
    EXPECT_EQ(replay.simulation().hash(), session.simulation().hash());
    EXPECT_EQ(referee_of(replay).stars(), stars);

    save_scene(session.as_replay(), files.path("attempt.json"));
    for (const Arguments& arguments :
         {Arguments{"run", "attempt.json"}, {"run", "attempt.json", "--solution"}}) {
        const json report = json::parse(succeed(arguments).out);
        EXPECT_EQ(report["hash"], json::parse(session.report())["hash"]);
        EXPECT_EQ(report["level"]["stars"], stars);
    }
}

TEST_F(Levels, ASolutionHasTheSlidersThatAnEarlierAttemptLeft) {
    Scene scene = level(
        R"("sliders": ["cracks"], "goal": {"kind": "break", "largest": 0.1, "objects": ["square"]})");
    Session session(scene, {{Setting::Cracks, 60}});
    session.act(ShatterAction{{8, 4.5}});
    play_to_verdict(session);
    ASSERT_EQ(session.outcome(), Outcome::Won);
    scene.level = session.solved_level();
    EXPECT_EQ(play_solution(scene).outcome(), Outcome::Won);
}

TEST_F(Levels, TheCommandLineHoldsASolutionToTheLimits) {
    std::ignore = level(R"("tools": {"slice": 1}, "goal": {"kind": "break", "objects": ["square"]},
        "solution": [{"tick": 700, "do": "shatter", "x": 8, "y": 4}])");
    const Finished cheat = succeed({"run", "level.json", "--solution"});
    EXPECT_EQ(json::parse(cheat.out)["outcome"], "open");
    EXPECT_THAT(cheat.err, HasSubstr("tick 700 is refused: this level does not allow that"));
    EXPECT_FALSE(
        json::parse(succeed({"run", "builtin:showcase", "--ticks", "0"}).out).contains("outcome"));
    expect_refusal({"run", "builtin:showcase", "--solution"}, 1, "no solution");
    succeed({"record", builtin_levels().front(), "--solution", "--out", "clip", "--size", "64x36",
             "--fps", "2"});
    EXPECT_NE(files.read_image("clip/frame_00001.png"), files.read_image("clip/frame_00005.png"));
}

TEST_F(Levels, NamesThePlaceAndTheCauseOfAFault) {
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("goal": {"kind": "belwo"})", "did you mean \"below\""},
             {R"("goal": {"kind": "below"})", "goal.y is missing"},
             {R"("goal": {"kind": "bin"})", "goal.bin is missing"},
             {R"("goal": {"kind": "below", "y": 2, "gold": 3})",
              "goal.gold must be a number from 0 to 2"},
             {R"("goal": {"kind": "break", "keep": ["goblit"]})", "goal.keep[0] must be one of"},
             {R"("goal": {"kind": "break", "keep": ["square"], "objects": ["square"]})",
              "asks to break"},
             {R"("goal": {"kind": "break"}, "tools": {"grab": 1})",
              "tools.grab is not a known key"},
             {R"("goal": {"kind": "break"}, "tools": {})", "must give a use"},
             {R"("goal": {"kind": "break"}, "par": 4)", "par must be a number from 0 to 3"},
             {R"("gaol": {"kind": "break"})", "did you mean \"goal\""},
             {R"("tools": {"slice": 1})", "has no goal"}}) {
        EXPECT_THAT([&] { std::ignore = level(keys); },
                    testing::ThrowsMessage<Error>(HasSubstr(message)));
    }
}

TEST_F(Levels, OpensTheSampleOfVersion1) {
    const Scene scene = load_scene(SHATTERBOX_SAMPLES "/level_v1.json");
    const Level& read = *scene.level;
    EXPECT_EQ(read.title, "Sample");
    EXPECT_EQ(read.uses, (ToolUses{{"shatter", 2}, {"slice", 1}}));
    EXPECT_EQ(read.par, 1);
    EXPECT_EQ(read.sliders, std::vector{Setting::Cracks});
    EXPECT_EQ(read.zone.value_or(Bounds()).max, Vec2(11, 9));
    EXPECT_EQ(read.goal.box.max, Vec2(11, 2.5));
    EXPECT_EQ(std::pair(read.goal.pass, read.goal.gold), std::pair(0.6, 0.9));
    EXPECT_EQ(read.goal.keep, std::vector<std::string>{"goblet"});
    EXPECT_EQ(play_solution(scene).outcome(), Outcome::Won);
}

TEST(BuiltinLevels, FillFourChaptersWithJointsAndNeedEveryTool) {
    std::set<const GoalKind*> kinds;
    std::set<std::string> ids;
    std::map<std::string_view, int> needed_in;
    int with_joints = 0;
    int with_crack_sliders = 0;
    for (const std::string& source : builtin_levels()) {
        const Scene scene = load_scene(source);
        const Level& level = *scene.level;
        EXPECT_EQ(room_at(scene.settings.whole(Setting::Room)).name,
                  kChapters.at(ids.size() / kLevelsInChapter).room)
            << source;
        EXPECT_NE(level.clue, "") << source;
        kinds.insert(level.goal.kind);
        ids.insert(level.id);
        for (const MoveKind& kind : move_kinds()) {
            needed_in[kind.name] +=
                std::ranges::any_of(
                    level.solution,
                    [&](const TimedAction& timed) { return kind.of(timed.action).has_value(); })
                    ? 1
                    : 0;
        }
        with_joints += scene.joints.empty() ? 0 : 1;
        with_crack_sliders += level.sliders.empty() ? 0 : 1;
    }
    EXPECT_EQ(ids.size(), kChapters.size() * kLevelsInChapter);
    EXPECT_EQ(kinds.size(), goal_kinds().size());
    EXPECT_THAT(needed_in, testing::Each(testing::Pair(testing::_, testing::Ge(3))));
    EXPECT_GE(with_joints, 10);
    EXPECT_GE(with_crack_sliders, 2);
    EXPECT_EQ(source_after(*load_scene(builtin_levels().back()).level), kEnding);
    EXPECT_FALSE(load_scene(std::string(kEnding)).actions.empty());
}

TEST(BuiltinLevels, KeepTheirReleasedNamesAndIds) {
    for (const std::string name :
         {"01-first-crack", "02-over-there", "03-fair-shares", "04-clean-sweep",
          "05-gently-does-it", "06-crushed-ice", "07-demolition", "08-half-and-half", "09-knock-on",
          "10-two-fountains", "11-on-the-rocks", "12-tea-for-five", "13-first-things-first",
          "14-timber", "15-grand-finale"}) {
        EXPECT_EQ(load_scene("builtin:" + name).level->id, name.substr(3));
        EXPECT_EQ(load_scene("builtin:" + name.substr(3)).level->id, name.substr(3));
    }
    for (const std::string& sprite : builtin_names("assets/sprites/", ".png")) {
        EXPECT_FALSE(is_scene("builtin:" + sprite)) << sprite;
    }
}

class BuiltinLevel : public testing::TestWithParam<std::string> {};

TEST_P(BuiltinLevel, StandsUntilTouchedAndItsSolutionEarnsThreeStars) {
    const Scene scene = load_scene(GetParam());
    Session idle(scene, {});
    play_to_verdict(idle);
    EXPECT_EQ(idle.outcome(), Outcome::Open);
    EXPECT_EQ(idle.stage().pieces().size(), scene.objects.size());
    EXPECT_TRUE(std::ranges::none_of(idle.stage().joints(), &Joint::broken));

    Session solved = play_solution(scene);
    EXPECT_EQ(stars_of(solved), 3);
    EXPECT_THAT(solved.take_warnings(), testing::IsEmpty());
}

TEST_P(BuiltinLevel, TakesSkillAndNotLuck) {
    constexpr int kTries = 20;  // The benchmark has 100.
    const Scene scene = load_scene(GetParam());
    EXPECT_GE(seeds_with_all_stars(scene), 8);
    if (builtin_level_index(scene.level->id) >= kLevelsInChapter) {
        EXPECT_LT(random_wins(scene, kTries), kTries / 4);
    }
}

INSTANTIATE_TEST_SUITE_P(Each, BuiltinLevel, testing::ValuesIn(builtin_levels()));

}  // namespace
}  // namespace shatterbox
