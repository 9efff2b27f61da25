#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "formats/preset_file.hpp"
#include "platform/error.hpp"
#include "play/blows.hpp"
#include "play/split_line.hpp"
#include "play/stress_map.hpp"
#include "play/strike_forecast.hpp"
#include "play/studio_clip.hpp"
#include "record/build_up.hpp"
#include "record/end_watch.hpp"
#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "support/clips.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;
using BlowControls = DocumentTest;

Scene hanging_square() {
    SceneObject square = object_of(square_sprite(200));
    square.pinned = true;
    return scene_of({square});
}

Scene gem_in_studio() {
    return studio_scene(load_sprite("builtin:gem"), load_preset(kStingPreset));
}

std::vector<double> of_each_strike(const Scene& scene, Setting setting) {
    std::vector<double> values(scene.actions.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = settings_of_strike(scene, index).value_or(Settings())[setting];
    }
    return values;
}

int end_tick_of(const Scene& scene) {
    const Take take = take_of_scene(scene);
    Survey survey(take, spec_of(take));
    for (;;) {
        if (const EndWatch& watch = survey.advance(); watch.done()) {
            EXPECT_FALSE(watch.gave_up());
            return watch.ending().tick;
        }
    }
}

TEST_F(BlowControls, AForecastShadesWhatIsThenKnockedOut) {
    for (int seed = 1; seed <= 10; ++seed) {
        Simulation simulation(hanging_square(), kHoleBlow.over({{Setting::Seed, seed}}));
        const Stage& stage = simulation.stage();
        const Hit hit{0, {60, 120}};
        const StrikeForecast forecast = forecast_strike(stage, hit, stage.settings());
        EXPECT_EQ(forecast.fate, StrikeForecast::Fate::Holed);
        EXPECT_FALSE(forecast.new_cracks.empty());
        simulation.shatter_pixel(hit, 1);
        const Piece& slab = *std::ranges::find_if(stage.pieces(), &Piece::is_slab);
        EXPECT_EQ(area_of(forecast.knocked_out), 200 * 200 - slab.shape->moments.area);
        EXPECT_TRUE(cut(slab.shape->solid, forecast.knocked_out).covered.empty());
    }
}

TEST_F(BlowControls, AForecastCountsThePowerUpToTheBreak) {
    using enum StrikeForecast::Fate;
    Simulation simulation(hanging_square(), kCrackBlow);
    const Stage& stage = simulation.stage();
    for (int taken = 0; taken < 3; ++taken) {
        const Hit hit{0, {50 + 40 * taken, 100}};
        const StrikeForecast forecast = forecast_strike(stage, hit, stage.settings());
        EXPECT_EQ(forecast.fate, taken < 2 ? Cracked : Broken);
        EXPECT_NEAR(forecast.power_before, 0.34 * taken, 1e-9);
        EXPECT_EQ(forecast.new_cracks.empty(), taken == 2);
        simulation.shatter_pixel(hit, 1);
        EXPECT_EQ(stage.pieces().size() == 1, taken < 2);
    }
}

TEST_F(BlowControls, ANewSceneForgetsReachAndPower) {
    OpenDocuments documents = start();
    documents.document().move_sliders(
        {{Setting::Reach, 1}, {Setting::Power, 0.5}, {Setting::Bend, 3}});
    documents.enter_empty_room();
    EXPECT_TRUE(is_whole_blow(documents.document().stage().settings()));
    EXPECT_EQ(documents.document().stage().settings()[Setting::Bend], 3);
}

TEST_F(BlowControls, TheSplitCommandRepeatsHolesAndBuildUps) {
    for (const auto& [blow, count] : {std::pair(kHoleBlow, 2), {kCrackBlow, 3}}) {
        Session session(scene_of({object_of(load_sprite("builtin:crate"), 2.7)}), blow);
        for (int i = 0; i < count; ++i) {
            ASSERT_TRUE(session.act(ShatterAction{kMiddle + Vec2(0.9 * i - 0.9, 0.2 * i)}));
        }
        const Workspace folder;
        ASSERT_EQ(folder.shatterbox(split_arguments(session)).status, 0);
        const nlohmann::json shards = folder.read_json("shards/shards.json")["shards"];
        std::vector<std::int64_t> written;
        std::vector<std::int64_t> made;
        for (const nlohmann::json& shard : shards) {
            written.push_back(shard["area"]);
        }
        for (const Piece& piece : session.stage().pieces()) {
            made.push_back(piece.shape->moments.area);
        }
        EXPECT_THAT(written, testing::UnorderedElementsAreArray(made));
    }
}

TEST_F(BlowControls, TheSplitCommandIsRefusedAfterOtherCracks) {
    const auto refusal = [](const std::vector<Action>& actions) -> std::string {
        Session session(hanging_square(), {});
        for (const Action& action : actions) {
            EXPECT_TRUE(session.act(action));
        }
        try {
            split_arguments(session);
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    };
    const ShatterAction weak{kMiddle + 1.0, 1, kCrackBlow};
    const ShatterAction whole{kMiddle};
    EXPECT_THAT(refusal({weak}), HasSubstr("only cracked"));
    EXPECT_THAT(refusal({weak, whole}), HasSubstr("cracked that piece before"));
    EXPECT_THAT(refusal({weak, whole, whole}), HasSubstr("cracked that piece before"));
    EXPECT_THAT(refusal({SliceAction{{5, 4}, {7, 4}}, whole}),
                HasSubstr("cracked that piece before"));
    EXPECT_EQ(refusal({whole, whole}), "");
}

TEST_F(BlowControls, EachStrikeInTheStudioKeepsItsOwnReach) {
    std::size_t index = 0;
    Scene scene = with_strike_settings(gem_in_studio(), index, kHoleBlow);
    scene = with_new_strike(scene, index, 30, scene.objects[0].centre + 0.5);
    EXPECT_THAT(of_each_strike(scene, Setting::Reach), testing::ElementsAre(0.4, 0.4));
    scene = with_strike_settings(scene, index, {{Setting::Reach, 0.7}});
    index = 0;
    scene = with_strike_at(with_aim(scene, index, scene.objects[0].centre - 0.5), index, 50);
    Preset changes{{{Setting::Shards, 30}}};
    changes.shot.depth = 2;
    scene = with_picture(with_changes(scene, changes), load_sprite("text:A"));
    save_scene(scene, files.path("clip.json"));
    scene = open("clip.json").scene();
    EXPECT_TRUE(is_lone_picture(scene));
    EXPECT_THAT(of_each_strike(scene, Setting::Reach), testing::ElementsAre(0.7, 0.4));

    const Settings flags{{Setting::Reach, 2}};
    for (const Scene& all : {with_changes(scene, {flags}), StudioClip(scene, flags).scene()}) {
        EXPECT_TRUE(is_lone_picture(all));
        EXPECT_THAT(of_each_strike(all, Setting::Reach), testing::ElementsAre(2, 2));
    }
}

TEST_F(BlowControls, SlowMotionWaitsForTheLastOfThreeHits) {
    const Scene plain = gem_in_studio();
    const auto start_of_ramp = [](const Scene& scene) {
        return scene.shot.ramp->points[0].seconds;
    };
    std::size_t index = 0;
    const Scene built = with_build_up(plain, index);
    const int last = built.actions.at(2).tick;
    EXPECT_EQ(build_up_ticks(built), last);
    EXPECT_NEAR(start_of_ramp(built), start_of_ramp(plain) + last * kSecondsPerTick, 0.002);
    EXPECT_NEAR(start_of_ramp(with_strike_settings(built, 0, kWholeBlow)), start_of_ramp(plain),
                0.002);

    Session session = take_of_scene(built).start();
    for (int tick = 0; tick <= last; ++tick) {
        session.play_script();
        ASSERT_EQ(session.stage().pieces().size() > 1, tick == last) << tick;
        session.step();
    }
}

TEST_F(BlowControls, SlowMotionWaitsForTheBreakThatFollowsAHole) {
    Scene scene = gem_in_studio();
    std::size_t index = 0;
    scene = with_new_strike(scene, index, 70, scene.objects[0].centre);
    EXPECT_EQ(build_up_ticks(scene), 0);
    EXPECT_EQ(build_up_ticks(with_strike_settings(scene, 0, {{Setting::Reach, 0.1}})), 70);
}

TEST_F(BlowControls, AClipLastsWhileItsCracksRun) {
    const Scene scene =
        with_changes(gem_in_studio(), {{{Setting::CrackTime, 3}, {Setting::Power, 0.9}}});
    EXPECT_THAT(end_tick_of(scene), testing::AllOf(testing::Gt(60), testing::Le(185)));
}

TEST_F(BlowControls, WhatIsLeftAroundAHoleDoesNotFade) {
    files.write("square.png", square_sprite(64)->image());
    const Finished run = files.shatterbox({"record", "square.png", "--out", "hole", "--reach",
                                           "0.5", "--life", "0.3", "--size", "96x96", "--fps", "4",
                                           "--seconds", "auto", "--background", "transparent"});
    ASSERT_EQ(run.status, 0) << run.err;
    const std::vector<Image> frames = decode_clip(files, "hole");
    EXPECT_LT(count_visible(frames.back()), count_visible(frames.front()));
    EXPECT_GT(count_visible(frames.back()), 0.85 * count_visible(frames.front()));
}

TEST_F(BlowControls, SplitSaysWhenItsStrikesOnlyCrack) {
    const auto said = [&](const std::string& power) {
        return files.shatterbox({"split", "builtin:gem", "--out", power, "--power", power}).err;
    };
    EXPECT_THAT(said("0.4"), HasSubstr("only cracked"));
    EXPECT_EQ(said("1"), "");
}

TEST(StressMap, ACellKeepsItsOwnColourAndFadesIntoItsNeighbours) {
    const auto grid = std::make_shared<const CellGrid>(filled_box({{30, 50}, {230, 150}}), 200);
    StressField field{grid, std::vector<CellStress>(grid->count(), {.tension = 0.2F})};
    const int peak = grid->nearest({105, 95});
    field.cells[peak].crushing = 0.9F;
    const StressMap map = stress_map_of(field);
    const auto red_at = [&](Vec2 point) {
        const Pixel texel = pixel_at(map.to_image(point) * Vec2(map.image.size()));
        return int{map.image.row(texel.y)[texel.x].r};
    };
    const Vec2 middle = grid->cells()[peak].centroid;
    EXPECT_NEAR(red_at(middle), stress_colour(0.9).r, 4);
    EXPECT_THAT(red_at(middle + Vec2(0.8 * grid->side(), 0)),
                testing::AllOf(testing::Gt(20), testing::Lt(200)));
    for (const Vec2 corner : {Vec2(30, 50), Vec2(230, 150)}) {
        EXPECT_NEAR(red_at(corner), stress_colour(0.2).r, 4);
    }
}

}  // namespace
}  // namespace shatterbox
