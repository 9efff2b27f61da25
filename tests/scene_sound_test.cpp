// How whole scenes sound.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "formats/builtin_scenes.hpp"
#include "formats/scene_file.hpp"
#include "scene/fragment_type.hpp"
#include "support/listening.hpp"
#include "support/scenes.hpp"
#include "support/structures.hpp"

namespace shatterbox {
namespace {

std::vector<Excitation> of_kind(std::vector<Excitation> all, Excitation::Kind kind) {
    std::erase_if(all, [&](const Excitation& each) { return each.kind != kind; });
    return all;
}

Mono sound_of_scene(const Scene& scene, double seconds) {
    return hear(excitations_of(scene, static_cast<int>(seconds * kTicksPerSecond)), seconds, 1,
                room_at(0).acoustics)
        .left;
}

/// A pane that hangs high, and bursts into so many tumbling shards.
Scene shower_of(int shards, int seed, double tumble = 1, std::string_view material = "glass") {
    Scene scene = scene_of({pinned_down(block_on({8, 2}, {8, 5}, material))},
                           play_seeded(seed, {{Setting::Shards, shards},
                                              {Setting::MaxPieces, 20000},
                                              {Setting::MinArea, 4},
                                              {Setting::Tumble, tumble}}));
    scene.actions = {{0, ShatterAction{.point = kMiddle}}};
    return scene;
}

TEST(Excitations, OfAShardHaveItsOwnSidesWhicheverWayItLies) {
    for (const Vec2 size : {Vec2(2, 0.5), Vec2(0.5, 2)}) {
        const auto knocks = of_kind(excitations_of(scene_of({block_on({5, 1}, size, "metal")}), 40),
                                    Excitation::Kind::Knock);
        ASSERT_FALSE(knocks.empty());
        EXPECT_NEAR(knocks[0].sides.x, 2, 0.02);
        EXPECT_NEAR(knocks[0].sides.y, 0.5, 0.02);
        EXPECT_NEAR(knocks[0].position.x, 5, 1);
    }
}

TEST(Excitations, OfALandingComeWhenItsFallEnds) {
    const auto tick_of_fall = [](double height) {
        const Scene scene = scene_of({block_on({5, height}, {1, 1}, "metal")});
        return of_kind(excitations_of(scene, 40), Excitation::Kind::Knock).at(0).tick;
    };
    const double gravity = Settings()[Setting::Gravity];
    for (const double height : {1.0, 1.02, 1.04, 1.06}) {
        // A step adds its speed before it moves, which is worth half a tick.
        const double expected = std::sqrt(2 * height / gravity) * kTicksPerSecond - 0.5;
        EXPECT_NEAR(std::remainder(tick_of_fall(height) - expected, 1), 0, 0.3) << height;
        EXPECT_NEAR(tick_of_fall(height), expected, 1.3) << height;
    }
}

TEST(Excitations, AreBoundedInNumberAndStandForAllTheLandings) {
    Simulation simulation(shower_of(4000, 1), {});
    simulation.apply(ShatterAction{.point = kMiddle});
    double landings = 0;
    double heard = 0;
    for (int tick = 0; tick < 120; ++tick) {
        simulation.step();
        const std::vector<Excitation> all = simulation.take_excitations();
        EXPECT_LE(all.size(), 2 * SoundLog::kMostSingledOut + SoundLog::kMostLasting);
        landings += static_cast<double>(simulation.stage().landings().size());
        for (const Excitation& each : of_kind(all, Excitation::Kind::Knock)) {
            heard += each.count;
        }
    }
    EXPECT_GT(landings, 3000);
    EXPECT_NEAR(heard / landings, 1, 0.15);
}

// Ice rings so briefly that it would hide nothing.
TEST(SceneSound, HasNoBeatOfTheTicks) {
    for (const double tumble : {0, 1}) {
        std::map<int, double> beats;
        double beat_if_rounded = 0;
        for (const int seed : {1, 2, 3}) {
            std::vector<Excitation> all =
                excitations_of(shower_of(tumble > 0 ? 600 : 120, seed, tumble, "ice"), 120);
            const Mono sound = hear(all, 2).left;
            for (const int hertz : {20, 30, 60, 120}) {
                beats[hertz] += beat_at(sound, hertz) / 3;
            }
            for (Excitation& each : all) {
                each.tick = std::floor(each.tick);
            }
            beat_if_rounded += beat_at(hear(all, 2).left, 60) / 3;
        }
        EXPECT_THAT(beats, testing::Each(testing::Pair(testing::_, testing::Lt(4)))) << tumble;
        EXPECT_GT(beat_if_rounded, 8) << tumble;
    }
}

TEST(SceneSound, ABreakTicksThenHitsThenSpraysAndItsLandingsDieAway) {
    for (const int seed : {1, 2, 3}) {
        Scene scene = shower_of(150, seed);
        scene.settings =
            Settings{{Setting::CrackTime, 0.3}, {Setting::CrackHold, 0.2}}.over(scene.settings);
        const Mono sound = sound_of_scene(scene, 5);
        const auto level = [&](double from, double to) { return rms_of(between(sound, from, to)); };
        const double hit = level(0.5, 0.6);
        EXPECT_GT(figures_of(between(sound, 0.05, 0.3)).onsets, 10) << seed;
        EXPECT_GT(hit, 3 * level(0, 0.1)) << seed;
        EXPECT_GT(share_between(between(sound, 0.5, 0.6), 0, 300), 0.1) << seed;
        EXPECT_GT(level(0.65, 0.9), hit / 10) << seed;
        EXPECT_LT(share_between(between(sound, 0.75, 0.95), 0, 300), 0.3) << seed;
        EXPECT_GT(level(1.2, 2.2), hit / 30) << seed;
        EXPECT_LT(std::ranges::max(envelope_of(between(sound, 1.1, 5), kSampleRate / 10)), hit / 2)
            << seed;
        EXPECT_LT(level(4.5, 5), hit / 100) << seed;
    }
}

TEST(SceneSound, ALightStrikeABreakAndACollapseGrowInSize) {
    const double light =
        rms_of(sound_of_scene(struck_builtin("bust", "stone", 1, {{Setting::Power, 0.3}}), 6));
    const Mono broken = sound_of_scene(struck_builtin("bust", "stone", 1), 6);
    const Mono collapse = sound_of_scene(scene_of(demolitions().front(), 1), 6);
    EXPECT_GT(light, 0);
    EXPECT_GT(rms_of(broken), 3 * light);
    EXPECT_GT(rms_of(collapse), 1.5 * rms_of(broken));
    EXPECT_GT(figures_of(collapse).decay, 2 * figures_of(broken).decay);
}

// The bounds are those of the recordings in docs/sound.md, with a fifth more for the most onsets.
TEST(SceneSound, OfGlassWoodAndStoneLiesAmongRealRecordings) {
    struct Real {
        const char* picture;
        const char* material;
        Range onsets;
        Range centroid;
    };
    for (const Real& real : {Real{"bottle", "glass", {3, 26}, {4700, 11400}},
                             Real{"crate", "wood", {13, 31}, {2100, 5800}},
                             Real{"bust", "stone", {5, 47}, {1000, 3500}}}) {
        SoundFigures mean;
        for (const int seed : {1, 2, 3}) {
            const SoundFigures each =
                figures_of(sound_of_scene(struck_builtin(real.picture, real.material, seed), 2.5));
            EXPECT_LE(each.attack, 20) << real.material;
            mean.onsets += each.onsets / 3;
            mean.centroid += each.centroid / 3;
        }
        EXPECT_EQ(mean.onsets, std::clamp(mean.onsets, real.onsets.min, real.onsets.max))
            << real.material;
        EXPECT_EQ(mean.centroid, std::clamp(mean.centroid, real.centroid.min, real.centroid.max))
            << real.material;
    }
}

TEST(SceneSound, ABeamCreaksBeforeItFailsAndOneThatHoldsIsSilent) {
    const std::vector<Excitation> all =
        excitations_of(scene_of(loaded_beam(6, 0.2, "glass", 300), play_seeded(1)), 120);
    const double failure = of_kind(all, Excitation::Kind::Break).at(0).tick;
    const std::vector<Excitation> creaks = of_kind(all, Excitation::Kind::Creak);
    EXPECT_LT(creaks.at(0).tick, failure - 5);
    EXPECT_GT(rms_of(hear(creaks, failure * kSecondsPerTick).left), 1e-3);
    EXPECT_THAT(excitations_of(scene_of(loaded_beam(3, 0.4, "wood", 5), play_seeded(1)), 120),
                testing::IsEmpty());
}

TEST(SceneSound, ABlockScrapesAndABallRolls) {
    for (const bool is_ball : {false, true}) {
        SceneObject object =
            is_ball ? builtin_on({2, 0}, "ball", 1, "metal") : block_on({2, 0}, {2, 0.5}, "metal");
        object.velocity = {4, 0};
        object.spin = is_ball ? -8 / kRadiansPerDegree : 0;
        const std::vector<Excitation> all = excitations_of(scene_of({object}), 30);
        const auto level_of = [&](Excitation::Kind kind) {
            return rms_of(hear(of_kind(all, kind), 0.5).left);
        };
        const double scraping = level_of(Excitation::Kind::Scrape);
        const double rolling = level_of(Excitation::Kind::Roll);
        EXPECT_GT(is_ball ? rolling : scraping, std::max(1e-3, 2 * (is_ball ? scraping : rolling)))
            << is_ball;
    }
}

TEST(SceneSound, ContraptionsAreHeardForWhatTheyAre) {
    using enum Excitation::Kind;
    const std::map<std::string, std::vector<Excitation::Kind>> kinds_by_level{
        {"slow-match", {Fire, Fuse, Blast}},
        {"windmills", {Motor, Snap}},
        {"air-mail", {Creak}},
        {"catapult", {Crumble}}};
    for (const std::string& source : builtin_levels()) {
        if (const auto found = kinds_by_level.find(builtin_level_id(source));
            found != kinds_by_level.end()) {
            const std::vector<Excitation> all =
                excitations_of(with_solution(load_scene(source), source), 300);
            for (const Excitation::Kind kind : found->second) {
                EXPECT_GT(rms_of(hear(of_kind(all, kind), 5).left), 2e-4)
                    << source << static_cast<int>(kind);
            }
        }
    }
}

TEST(SceneSound, CrumbledFragmentsAreHeardToLandIfTheyHaveBodies) {
    const auto knocks_of = [](std::string_view type) {
        const std::vector<std::string_view> types = fragment_type_names();
        Scene scene =
            scene_of({pinned_down(block_on({8, 2}, {1, 1}, "stone"))},
                     {{Setting::FragmentType, std::ranges::find(types, type) - types.begin()},
                      {Setting::FragSize, 8},
                      {Setting::FragHealth, 2}});
        scene.actions = {{0, CrumbleAction{.point = Vec2(8, 2.1)}}};
        return of_kind(excitations_of(scene, 120), Excitation::Kind::Knock);
    };
    const std::vector<Excitation> knocks = knocks_of("fall");
    EXPECT_GT(knocks.size(), 30 + knocks_of("ash").size());
    EXPECT_GT(rms_of(hear(knocks, 2).left), 1e-3);
}

TEST(SceneSound, WhatStandsStillIsSilent) {
    for (const char* source :
         {"builtin:showcase", "builtin:wrecking-ball", "builtin:viaduct", "builtin:china-shelf"}) {
        EXPECT_THAT(excitations_of(load_scene(source), 90), testing::IsEmpty()) << source;
    }
}

TEST(SceneSound, UndoTakesBackWhatWasStillToBeHeard) {
    Scene scene = struck_builtin("bottle", "glass", 1, {{Setting::CrackTime, 1}});
    scene.actions.push_back({5, UndoAction{}});
    const std::vector<Excitation> all = excitations_of(scene, 90);
    ASSERT_FALSE(all.empty());
    EXPECT_LT(all.back().tick, 6);
}

}  // namespace
}  // namespace shatterbox
