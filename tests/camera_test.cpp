#include <gmock/gmock.h>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "play/studio_clip.hpp"
#include "record/end_watch.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "support/shots.hpp"

namespace shatterbox {
namespace {

Take gem_filmed(const Shot& shot, const Settings& settings = {}) {
    return take_of_scene(studio_scene(load_sprite("builtin:gem"), {settings, shot}));
}

double seconds_of_clip(const Take& take) {
    const ClipSpec spec = spec_of(take);
    Survey survey(take, spec);
    for (;;) {
        if (const EndWatch& watch = survey.advance(); watch.done()) {
            return Schedule(take, spec, watch.ending()).length() / spec.fps;
        }
    }
}

TEST(Camera, ItsOptionsAreTakenBackAsTheyAreWrittenAndReachTheSpec) {
    for (const auto& [key, text] : {std::pair("light", "-150.5,30"),
                                    {"light", "auto"},
                                    {"camera", "0:0:0:1,1.5:-75:20:0.2,1.5:10:0:5"},
                                    {"camera", "none"},
                                    {"glow", "#ff8020"},
                                    {"glow", "none"}}) {
        EXPECT_EQ(shot_option(key).text(shot_of({{key, text}})), text);
    }
    const Optics optics = spec_of(gem_filmed(shot_of({{"light", "-90,30"},
                                                      {"focus", "0.5"},
                                                      {"extrude", "0.3"},
                                                      {"crack_width", "2"},
                                                      {"glow", "#102030"}})))
                              .optics;
    EXPECT_LT(glm::distance(optics.toward_lamp.value_or(Vec3()), Vec3(-std::sqrt(0.75), 0.5, 0)),
              1e-9);
    EXPECT_EQ(optics, (Optics{optics.toward_lamp, 0.5, 0.3, 2, Rgba{16, 32, 48, 255}}));
    EXPECT_EQ(spec_of(gem_filmed({})).optics, Optics());
    EXPECT_NEAR(Heading::of(Heading{-150, 20}.unit()).azimuth, -150, 1e-9);
}

TEST(Camera, WhatIsOutOfRangeOrOrderIsRefused) {
    for (const auto& [key, text] : {std::pair("light", "10"),
                                    {"light", "0,91"},
                                    {"camera", "0:0:0"},
                                    {"camera", "0:76:0:1"},
                                    {"camera", "0:0:-76:1"},
                                    {"camera", "0:0:0:0"},
                                    {"camera", "2:0:0:1,1:0:0:1"},
                                    {"camera", "-1:0:0:1"},
                                    {"focus", "1.1"},
                                    {"extrude", "-1"},
                                    {"crack_width", "0"},
                                    {"glow", "red"}}) {
        Shot shot;
        EXPECT_FALSE(shot_option(key).parse(shot, text)) << key << text;
    }
}

TEST(Camera, ItIsEasedHeldAtBothEndsAndNeverOvershoots) {
    const CameraMove move =
        *shot_of({{"camera", "1:0:0:1,2:5:10:1,2.5:40:0:0.5,4:40:0:0.5"}}).camera;
    EXPECT_TRUE(move.orbit_at(0.5).is_usual());
    EXPECT_EQ(move.orbit_at(2), (Orbit{5, 10, 1}));
    EXPECT_EQ(move.orbit_at(9), (Orbit{40, 0, 0.5}));
    EXPECT_EQ(move.end(), 2.5);
    constexpr double kStep = 1e-4;
    const auto rate = [&](double seconds) {
        return (move.orbit_at(seconds + kStep).yaw - move.orbit_at(seconds).yaw) / kStep;
    };
    EXPECT_GT(rate(2), 5);  // It does not stop at a key on its way.
    for (int step = 0; step < 30'000; ++step) {
        ASSERT_GE(rate(step * kStep), -1e-9);
        ASSERT_NEAR(rate(step * kStep), rate((step + 1) * kStep), 0.2);
        ASSERT_LE(move.orbit_at(step * kStep).pitch, 10 + 1e-9);
    }
}

TEST(Camera, ItKeepsItsPlaceAgainstTheBurstAndChangesNoPlay) {
    const Scene scene = gem_filmed(shot_of({{"hold", "1"}, {"camera", "1:0:0:1,2:9:0:1"}})).scene;
    const auto keys_of = [](const Scene& other) { return shot_option("camera").text(other.shot); };
    EXPECT_EQ(keys_of(with_changes(scene, {{}, shot_of({{"hold", "2"}})})), "2:0:0:1,3:9:0:1");
    std::size_t index = 0;
    EXPECT_GT(with_build_up(scene, index).shot.camera->end(), 2.5);
    const Shot changes = shot_of({{"camera", "0:30:0:2"},
                                  {"light", "10,10"},
                                  {"focus", "1"},
                                  {"extrude", "1"},
                                  {"crack_width", "3"},
                                  {"glow", "#ffffff"}});
    EXPECT_TRUE(plays_alike(scene, with_changes(scene, {{}, changes})));
}

TEST(Camera, ItTurnsAboutTheSubjectOrTheMiddleOfATake) {
    Take take = gem_filmed(shot_of({{"camera", "0:0:0:1,1:15:5:0.5"}, {"offset", "100,0"}}));
    const Schedule schedule(take, spec_of(take));
    EXPECT_EQ(schedule.moment_at(0).view, schedule.framing().view());
    const Orbit orbit = schedule.moment_at(1).view.orbit;
    EXPECT_EQ(orbit, (Orbit{15, 5, 0.5, orbit.pivot}));
    EXPECT_LT(glm::distance(orbit.pivot, take.scene.objects[0].centre), 0.2);

    take = take_of_scene(load_scene("builtin:showcase"));
    take.scene.shot = shot_of({{"camera", "0:5:0:1"}, {"cues", "0:0:6:4:8:4,2:120:8:4:8:4"}});
    EXPECT_EQ(Schedule(take, spec_of(take)).moment_at(1).view.orbit, (Orbit{5, 0, 1, {7, 4}}));
}

TEST(Camera, ARoomStopsItSmoothlyWithANote) {
    for (const char* size : {"1280x720", "720x1280", "2000x300"}) {
        for (const char* keys :
             {"0:0:0:1,2:75:0:1", "0:-75:75:0.2,2:75:-75:5", "0:75:0:0.2,2:20:0:5"}) {
            const Take take = gem_filmed(shot_of({{"size", size}, {"camera", keys}}));
            const ClipSpec spec = spec_of(take);
            EXPECT_THAT(spec.notes, testing::Contains(testing::HasSubstr("as far as the room")));
            const Framing framing(take, spec.size);
            std::vector<Vec3> eyes;
            for (int step = 0; step <= 440; ++step) {
                const Viewfinder finder(framing.view_at(step / 200.0), take.scene.arena);
                const Vec3 eye = eyes.emplace_back(finder.lens().eye());
                ASSERT_TRUE(eye.x > 0 && eye.x < take.scene.arena.x && eye.y > 0 && eye.z > 0 &&
                            finder.plane_in_view())
                    << size << " " << keys << " " << step;
            }
            double fastest = 0;
            double sharpest = 0;
            for (std::size_t i = 2; i < eyes.size(); ++i) {
                fastest = std::max(fastest, glm::distance(eyes[i], eyes[i - 1]));
                sharpest =
                    std::max(sharpest, glm::length(eyes[i] - 2.0 * eyes[i - 1] + eyes[i - 2]));
            }
            EXPECT_LT(sharpest, 0.1 * fastest) << size << " " << keys;
        }
    }
}

TEST(Camera, OnlyARoomLimitsItAndOnlyWhereItMust) {
    for (const auto& [background, keys] :
         {std::pair("room", "0:-20:10:1,2:30:-10:0.6"), {"#000000", "0:75:-75:5"}}) {
        const Take take = gem_filmed(shot_of({{"background", background}, {"camera", keys}}));
        EXPECT_THAT(spec_of(take).notes, testing::IsEmpty());
        EXPECT_EQ(Framing(take, {1280, 720}).view_at(0).orbit.yaw,
                  take.scene.shot.camera->keys[0].orbit.yaw);
    }
}

TEST(Camera, ShardsFadeWhereTheLensSeesTheEdgeAndAtTheEye) {
    const Take take = gem_filmed({});
    const Frame whole = take.start().frame();
    const Vec2 middle = take.scene.objects[0].centre;
    const auto opacity = [&](Vec3 shift, Orbit orbit) {
        Frame frame = whole;
        frame.pieces[0].ticks_since_break = 1;
        frame.pieces[0].face.origin += shift;
        orbit.pivot = middle;
        Fading{.edge_width = 0.1}.apply(frame, {{1600, 900}, middle, 100, orbit});
        return frame.pieces[0].opacity;
    };
    EXPECT_EQ(opacity({}, {}), 1);
    EXPECT_EQ(opacity({}, {.dolly = 0.3}), 0);
    EXPECT_EQ(opacity({9, 0, 0}, {}), 0);
    EXPECT_EQ(opacity({9, 0, 0}, {.dolly = 2}), 1);
    // As far behind the eye as the plane is before it, a shard would be seen in the middle.
    EXPECT_EQ(opacity(2.0 * (Space::of_arena(whole.arena).eye - Vec3(middle, 0)), {}), 0);
}

TEST(Camera, AnAutomaticLengthSeesThroughTheLens) {
    const auto length_with = [](const char* keys, const char* ramp = "none") {
        return seconds_of_clip(gem_filmed(shot_of({{"seconds", "auto"},
                                                   {"background", "transparent"},
                                                   {"camera", keys},
                                                   {"without", "dust"},
                                                   {"ramp", ramp}})));
    };
    const double usual = length_with("none");
    EXPECT_GT(length_with("0:0:0:4"), usual + 0.5);
    EXPECT_LT(length_with("0:0:0:0.3"), usual - 0.1);
    EXPECT_NEAR(length_with("0:0:0:1,20:1:0:1"), usual, 0.1);  // Nothing is left to see.
    EXPECT_NEAR(length_with("0:0:0:1,6:40:0:1", "0.6:1,0.8:0"), 6, 0.1);
}

TEST(Camera, AnAutomaticLengthWaitsForItWhileSomethingIsInView) {
    const Take take = gem_filmed(
        shot_of(
            {{"seconds", "auto"}, {"background", "transparent"}, {"camera", "0:0:0:1,7:9:0:1"}}),
        {{Setting::Power, 0.3}});
    EXPECT_NEAR(seconds_of_clip(take), 7, 0.1);
}

}  // namespace
}  // namespace shatterbox
