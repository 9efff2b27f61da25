#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "fracture/flood_fill.hpp"
#include "platform/error.hpp"
#include "play/studio_clip.hpp"
#include "record/schedule.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "scene/flat_regions.hpp"
#include "support/shots.hpp"
#include "support/workspace.hpp"
#include "text/lettering.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

Schedule schedule_of(const Shot& shot, int end_tick = 0) {
    Take take;
    take.scene.shot = shot;
    return {take, spec_of(take), {end_tick}};
}

TEST(Shot, TheSamplesHaveEveryOptionAndSurviveSaving) {
    Scene scene = load_scene(SHATTERBOX_SAMPLES "/scene_v3.json");
    const Shot later = load_scene(SHATTERBOX_SAMPLES "/scene_v6.json").shot;
    scene.shot = scene.shot.over(later);
    const Preset preset = load_preset(SHATTERBOX_SAMPLES "/preset_v3.json");
    for (const ShotOption& option : shot_options()) {
        EXPECT_TRUE(option.given(scene.shot) || option.given(later)) << option.spec.key;
    }
    EXPECT_EQ(scene.settings[Setting::Wind], -2);
    EXPECT_EQ(preset.settings[Setting::Wind], 3);
    EXPECT_TRUE(scene.in_studio && scene.objects.at(0).crack_map &&
                scene.objects[0].sprite->is_text());
    EXPECT_EQ(*scene.shot.fps, 30000.0 / 1001);
    EXPECT_EQ(*scene.shot.max_bytes, 256'000);
    EXPECT_EQ(*scene.shot.loudness, -23);
    EXPECT_EQ(*scene.shot.at, (std::vector<Pixel>{{3, 4}, {5, 6}}));
    EXPECT_EQ(scene.shot.cues->at(1), (Cue{1.5, 60.25, {8, 4}, {16, 9}, 1}));
    EXPECT_EQ(preset.shot.size->percent, 200);

    const Workspace files;
    save_scene(scene, files.path("a.json"));
    save_preset(preset, files.path("b.json"));
    const Scene again = load_scene(files.path("a.json").string());
    for (const ShotOption& option : shot_options()) {
        EXPECT_TRUE(option.spec.key == "out" || option.text(again.shot) == option.text(scene.shot))
            << option.spec.key;
    }
    EXPECT_EQ(again.objects.at(0).sprite->image(), scene.objects[0].sprite->image());
    EXPECT_EQ(load_preset(files.path("b.json")).shot, preset.shot);
}

TEST(Shot, ABadOptionIsNamedWithWhatItTakes) {
    for (const auto& [shot, message] :
         {std::pair(R"({"fit": "covr"})", R"(did you mean "cover")"),
          {R"({"zom": 2})", R"(did you mean "zoom")"},
          {R"({"ramp": "2:1,1:1"})", "shot.ramp must be T:SPEED"},
          {R"({"size": [1, 1]})", "shot.size must be WxH"},
          {R"({"max_bytes": "lots"})", "256k"},
          {R"({"trim": "2,1"})", "IN,OUT"},
          {R"({"loop": true, "reverse": true})", "excludes"},
          {R"({"blur": {}})", "shot.blur"},
          {R"({"background": "gone.png"})", "shot.background cannot be used"}}) {
        const std::string text = std::string(R"({"objects": [], "shot": )") + shot + "}";
        EXPECT_THAT([&] { parse_scene(text, "a.json"); },
                    testing::ThrowsMessage<Error>(HasSubstr(message)));
    }
}

TEST(Shot, ARampIsEasedAndWhatIsPlayedIsItsIntegral) {
    const Ramp ramp = *shot_of({{"ramp", "1:2,3:0,3:1,4:0.5"}}).ramp;
    EXPECT_EQ(ramp.speed_at(0), 2);
    EXPECT_DOUBLE_EQ(ramp.speed_at(2), 1);
    EXPECT_GT(ramp.speed_at(1.2), 1.9);
    EXPECT_EQ(ramp.speed_at(9), 0.5);
    double sum = 0;
    for (int step = 0; step < 5000; ++step) {
        sum += ramp.speed_at((step + 0.5) / 1000) / 1000;
        ASSERT_NEAR(ramp.played_by((step + 1) / 1000.0), sum, 1e-6);
    }
}

TEST(Shot, ARampKeepsItsPlaceAgainstTheBurst) {
    const Preset lower{{{Setting::CrackHold, 0.5}},
                       shot_of({{"hold", "1"}, {"ramp", "1.5:1,2:0.1"}})};
    const auto ramp_under = [&](const Preset& top) {
        return shot_option("ramp").text(top.over(lower).shot);
    };
    EXPECT_EQ(ramp_under({{}, shot_of({{"hold", "2"}})}), "2.5:1,3:0.1");
    EXPECT_EQ(ramp_under({{{Setting::CrackHold, 0}}}), "1:1,1.5:0.1");
    EXPECT_EQ(ramp_under({{}, shot_of({{"speed", "0.5"}})}), "2:1,3:0.1");
    EXPECT_EQ(ramp_under({{}, shot_of({{"hold", "2"}, {"ramp", "0:3"}})}), "0:3");
}

TEST(Shot, AnAutomaticLengthOrSpeedEndsWithTheAction) {
    for (const char* loop : {"false", "true"}) {
        for (const char* seconds : {"auto", "1.3"}) {
            const Schedule schedule = schedule_of(shot_of({{"seconds", seconds},
                                                           {"speed", "auto"},
                                                           {"hold", "0.2"},
                                                           {"ramp", "0.5:1,1:0.3"},
                                                           {"blur", "90"},
                                                           {"loop", loop}}),
                                                  200);
            const int last = std::max(schedule.source_of(schedule.length() / 2),
                                      schedule.source_of(schedule.length() - 1));
            const Exposure ending = schedule.exposure_of(last);
            EXPECT_GE(ending.moment.tick - ending.shutter.ticks, 200 - 1e-6);
            EXPECT_LT(schedule.exposure_of(last - 2).moment.tick, 200);
            EXPECT_NEAR(schedule.moment_at(schedule.seconds_of(77)).tick, 77, 1e-6);
        }
    }
    EXPECT_LT(schedule_of(shot_of({{"seconds", "auto"}, {"ramp", "0:1,1:0"}}), 200).length(), 33);
}

TEST(Storyboard, APictureKeepsWhereItIsStruckThroughEveryChange) {
    Scene scene = studio_scene(load_sprite("builtin:logo"), load_preset(kStingPreset));
    scene = with_aim(scene, 0, scene.objects[0].placement()({100.5, 50.5}));
    scene = with_changes(scene, {{}, shot_of({{"size", "1080x1920"}, {"background", "room"}})});
    EXPECT_TRUE(scene.has_walls && scene.arena.y > scene.arena.x && is_lone_picture(scene));
    EXPECT_EQ(struck_pixel(scene), Pixel(100, 50));
    for (const char* preset : {"builtin:snap", "builtin:emoji"}) {
        scene = with_preset(scene, load_preset(preset));
    }
    EXPECT_EQ(struck_pixel(scene), Pixel(100, 50));

    std::size_t index = 0;
    scene = with_new_strike(scene, index, 30, scene.objects[0].centre);
    EXPECT_EQ(index, 1U);
    index = 0;
    scene = with_strike_at(scene, index, 40);
    EXPECT_EQ(index, 1U);
    EXPECT_EQ(struck_pixel(without_strike(scene, 0)), Pixel(100, 50));
    EXPECT_FALSE(is_lone_picture(load_scene("builtin:showcase")));
}

TEST(Storyboard, AnotherPictureLeavesTheFileAndTheCutoutBehind) {
    const Workspace files;
    StudioClip document(
        with_changes(studio_scene(load_sprite("text:A"), {}), {{{Setting::Cutout, 1}}}));
    document.mark_saved(files.path("a.json"));
    document.revise(with_picture(document.scene(), load_sprite("text:B")));
    EXPECT_EQ(document.title(), "a.json*");
    EXPECT_FALSE(document.scene().settings.has(Setting::Cutout));
    EXPECT_TRUE(document.act(UndoAction{}));
    EXPECT_FALSE(document.changed());
    document.revise(with_picture(document.scene(), load_sprite("builtin:gem")));
    EXPECT_TRUE(document.file().empty() && document.has_unsaved_work());
}

TEST(CrackMap, SoftEdgesAndNoiseMakeNoShardsOfTheirOwn) {
    Image map({120, 120});
    Random random(1);
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 120; ++x) {
            const double inside = std::clamp(40.5 - glm::distance(Vec2(x, y), Vec2(60)), 0.0, 1.0);
            const auto level = [&](double from, double to) {
                return static_cast<std::uint8_t>(std::lerp(from, to, inside) + random.below(5));
            };
            map.row(y)[x] = {level(20, 240), level(200, 30), level(90, 100), 255};
        }
    }
    const RunMask solid = filled_box({{0, 0}, {600, 600}});
    const Partition partition = partition_by_map(solid, {600, 600}, flat_regions(map), 20);
    ASSERT_EQ(partition.shard_count(), 2);
    EXPECT_NEAR(static_cast<double>(partition.shard_areas[1]), kPi * 200 * 200, 2500);
    EXPECT_EQ(area_of(partition.map), area_of(solid));
}

}  // namespace
}  // namespace shatterbox
