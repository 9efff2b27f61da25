#include "formats/scene_file.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/preferences_file.hpp"
#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "scene/room.hpp"
#include "support/scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(SceneFile, OpensTheSampleOfVersion1) {
    const Scene scene = load_scene(SHATTERBOX_SAMPLES "/scene_v1.json");
    EXPECT_EQ(scene.arena, Vec2(20, 10));
    EXPECT_EQ(scene.ticks, 90);
    EXPECT_EQ(scene.settings[Setting::Seed], 4000000000);
    EXPECT_EQ(scene.settings[Setting::Gravity], 5.5);
    EXPECT_EQ(scene.settings[Setting::Segment], kAutomatic);

    const SceneObject& urn = scene.objects.at(0);
    EXPECT_EQ(urn.name, "urn");
    EXPECT_EQ(urn.centre, Vec2(8, 4));
    EXPECT_EQ(urn.height, 3);
    EXPECT_EQ(urn.angle, 90);
    EXPECT_EQ(urn.spin, 180);
    EXPECT_EQ(urn.velocity, Vec2(1, 2));
    EXPECT_TRUE(urn.flip && !urn.pinned);
    EXPECT_EQ(material_at(urn.material.value_or(0)).name, "ceramic");

    const SceneObject& logo = scene.objects.at(1);
    EXPECT_EQ(logo.name, "logo");
    EXPECT_EQ(logo.centre, Vec2(10, 5));
    EXPECT_DOUBLE_EQ(logo.metres_per_pixel() * logo.sprite->size().x, 10);

    EXPECT_EQ(std::get<SetAction>(scene.actions.at(0).action).settings[Setting::Burst], 6);
    const auto& strike = std::get<ShatterAction>(scene.actions.at(1).action);
    EXPECT_EQ(scene.actions[1].tick, 30);
    EXPECT_EQ(strike.depth, 2);
    EXPECT_EQ(strike.settings[Setting::Bend], 0);
}

TEST(SceneFile, FindsImagesBesideItselfAndNumbersRepeatedNames) {
    const Workspace files;
    files.write("scenes/art/ring.png", ring_image(16));
    files.write("scenes/two.json",
                R"({"objects": [{"image": "art/ring.png"}, {"image": "art/ring.png"},
                                                   {"image": "art/ring.png", "name": "ring-2"}]})");
    const Scene scene = load_scene(files.path("scenes/two.json").string());
    EXPECT_EQ(scene.objects[0].name, "ring");
    EXPECT_EQ(scene.objects[1].name, "ring-3");
    EXPECT_EQ(scene.objects[0].sprite, scene.objects[1].sprite);
}

TEST(SceneFile, NamesThePlaceAndTheCauseOfAFault) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"{\n\"objects\": [}", "line 2"},
        {"[]", "must be an object"},
        {"{}", "objects is missing"},
        {std::string(100, '['), "nested"},
        {R"({"version": 99, "objects": []})", "version is 99"},
        {R"({"objects": [], "setings": {}})", "setings is not a known key"},
        {R"({"objects": [], "settings": {"cracks": 65}})",
         "settings.cracks must be a whole number from 1 to 64"},
        {R"({"objects": [], "settings": {"cracks": 2.5}})", "not 2.5"},
        {R"({"objects": [], "settings": {"bend": "5"}})", "settings.bend must be a number"},
        {R"({"objects": [{}]})", "objects[0].image is missing"},
        {R"({"objects": [{"image": "gone.png"}]})", "gone.png: cannot open"},
        {R"({"objects": [{"image": "builtin:nope"}]})", "knight, lantern"},
        {R"({"objects": [{"image": "builtin:knight", "height": 0}]})", "objects[0].height must be"},
        {R"({"objects": [{"image": "builtin:knight", "flip": 1}]})", "true or false"},
        {R"({"objects": [{"image": "builtin:knight", "material": "jelly"}]})", "glass, ceramic"},
        {R"({"objects": [{"image": "builtin:knight", "name": "a"}, {"image": "builtin:gem", "name": "a"}]})",
         "must be unique"},
        {R"({"objects": [], "actions": [{"do": "melt"}]})", "actions[0].do must be one of shatter"},
        {R"({"objects": [], "actions": [{"do": "shatter", "x": 1}]})", "actions[0].y is missing"},
        {R"({"objects": [], "actions": [{"do": "set", "settings": {}, "tick": -1}]})",
         "tick must be"},
        {R"({"objects": [], "settings": {"frag_rate": -1}})",
         "frag_rate must be a number from 0 to"},
        {R"({"objects": [], "settings": {"fragment_type": "goo"}})",
         "one of scatter, ash, ember, fall"},
        {R"({"objects": [{"image": "builtin:gem"}], "actions": [{"do": "crumble_stop", "object": "jem"}]})",
         "one of gem, not"},
    };
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { parse_scene(fault.first, "my.json"); },
                    ThrowsMessage<Error>(AllOf(HasSubstr("my.json: "), HasSubstr(fault.second))));
    }
}

TEST(Builtins, AllLoad) {
    const std::vector<std::string> sprites = builtin_names("assets/sprites/", ".png");
    EXPECT_GE(sprites.size(), 8U);
    for (const std::string& name : sprites) {
        EXPECT_GT(load_sprite("builtin:" + name)->size().x, 0);
    }
}

TEST(Builtins, EveryScenesObjectsStandStillAndUnbroken) {
    const std::vector<std::string> names = builtin_names("assets/scenes/", ".json");
    EXPECT_GE(names.size(), 6U);
    for (const std::string& name : names) {
        SCOPED_TRACE(name);
        Simulation simulation(load_scene("builtin:" + name), {});
        const std::vector<Piece> start = simulation.stage().contents().pieces.all();
        run_ticks(simulation, 300);
        EXPECT_FALSE(simulation.in_motion());
        ASSERT_EQ(simulation.stage().pieces().size(), start.size());
        for (std::size_t i = 0; i < start.size(); ++i) {
            EXPECT_LT(glm::distance(simulation.stage().pieces()[i].motion.position,
                                    start[i].motion.position),
                      0.12)
                << i;
        }
    }
}

TEST(SceneFile, OpensTheSavedSampleOfVersion1AndWarnsOfItsBuild) {
    const Scene scene = load_scene(SHATTERBOX_SAMPLES "/saved_v1.json");
    EXPECT_THAT(scene.warnings, testing::ElementsAre(HasSubstr("saved by build 0.1.0+sample")));
    std::set<std::size_t> kinds;
    for (const TimedAction& timed : scene.actions) {
        kinds.insert(timed.action.index());
    }
    EXPECT_EQ(kinds.size(), 16U);
    EXPECT_TRUE(scene.objects.at(0).anchored);
    EXPECT_EQ(std::get<SetAction>(scene.actions.at(0).action).rank, SettingRank::Forced);
}

TEST(SceneFile, OpensTheSamplesOfVersion2) {
    const Scene scene = load_scene(SHATTERBOX_SAMPLES "/scene_v2.json");
    EXPECT_EQ(scene.settings, load_preset(SHATTERBOX_SAMPLES "/preset_v2.json").settings);
    EXPECT_EQ(room_at(scene.settings.whole(Setting::Room)).name, "cellar");
    EXPECT_EQ(scene.settings[Setting::Weights], kSolidWeights);
    EXPECT_EQ(scene.objects.at(0).label, "Best china");
}

TEST(SceneFile, AlwaysWritesTheCurrentVersion) {
    const Workspace files;
    save_scene({}, files.path("scene.json"));
    save_preset({}, files.path("preset.json"));
    EXPECT_EQ(files.read_json("scene.json")["version"], kSceneVersion);
    EXPECT_EQ(files.read_json("preset.json")["version"], kSceneVersion);
}

TEST(Presets, OpenWhateverVersionTheirSettingsOnceGaveThem) {
    const Workspace files;
    files.write("keg.json", R"({"version": 4, "settings": {"material": "explosive"}})");
    EXPECT_EQ(load_preset(files.path("keg.json")).settings,
              (Settings{{Setting::Material, material_named("explosive")}}));
}

TEST(Preferences, OpenTheSamplesOfVersion1AndSurviveSaving) {
    const Preferences preferences = load_preferences(SHATTERBOX_SAMPLES "/preferences_v1.json");
    EXPECT_EQ(preferences.window_size, Pixel(1500, 900));
    EXPECT_EQ(preferences.settings, (Settings{{Setting::Cracks, 12}}));
    EXPECT_TRUE(!preferences.look.shake && preferences.look.dust && preferences.muted);
    const Settings preset = load_preset(SHATTERBOX_SAMPLES "/preset_v1.json").settings;
    EXPECT_EQ(preset,
              (Settings{{Setting::Pattern, 1}, {Setting::Bend, 2.5}, {Setting::PlayOnStart, 1}}));

    const Workspace files;
    save_preferences(preferences, files.path("new/a.json"));
    save_preset({preset}, files.path("b.json"));
    EXPECT_EQ(load_preferences(files.path("new/a.json")), preferences);
    EXPECT_EQ(load_preset(files.path("b.json")).settings, preset);

    Preferences fast = preferences;
    fast.quality = Quality::Fast;
    save_preferences(fast, files.path("c.json"));
    EXPECT_EQ(load_preferences(files.path("c.json")), fast);
}

}  // namespace
}  // namespace shatterbox
