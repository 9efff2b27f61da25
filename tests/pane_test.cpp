#include "record/played_scene.hpp"
#include "record/viewfinder.hpp"

#include <nlohmann/json.hpp>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "play/studio_clip.hpp"
#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/futile_script.hpp"
#include "record/storyboard.hpp"
#include "scene/shot_options.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using ClearSheet = ProgramTest;
using FutileClip = ProgramTest;
using WithoutLayers = ProgramTest;

Scene on_card(std::shared_ptr<const Sprite> sprite, const std::string& card) {
    return studio_scene(std::move(sprite), load_preset("builtin:" + card));
}

Scene with_option(Scene scene, std::string_view key, std::string_view text) {
    Preset changes;
    EXPECT_TRUE(shot_option(key).parse(changes.shot, text));
    return with_changes(std::move(scene), changes);
}

std::string_view first_material(const Take& take) {
    return take.start().stage().objects().front().material().name;
}

TEST_F(ClearSheet, IsSolidGlassUnlessItIsGivenAMaterial) {
    const auto sheet = load_sprite("builtin:sheet:40x30");
    EXPECT_TRUE(sheet->is_clear() && !sheet->is_pixel_art());
    EXPECT_EQ(area_of(sheet->pixels_with_alpha(255, 256)), 40 * 30);
    Take take{scene_of({object_of(sheet)})};
    EXPECT_EQ(first_material(take), "glass");
    take.flags.set(Setting::Material, material_named("none"));
    EXPECT_EQ(first_material(take), "none");
    take.scene.objects.front().material = material_named("ice");
    EXPECT_EQ(first_material(take), "ice");
    EXPECT_FALSE(load_sprite("builtin:sheet")->is_clear());
}

TEST_F(ClearSheet, IsSavedAndSharedByItsName) {
    files.write("a.json", R"({"version": 6, "goal": {"kind": "break"}, "tools": {"shatter": 1},
        "objects": [{"image": "builtin:sheet:40x30", "x": 8, "y": 4, "pinned": true}]})");
    for (const char* name : {"b.json", "b.level"}) {
        save_scene(load_scene(files.path("a.json").string()), files.path(name));
        const Take again{load_scene(files.path(name).string())};
        EXPECT_EQ(again.scene.objects.front().sprite->source(), "builtin:sheet:40x30");
        EXPECT_EQ(first_material(again), "glass");
    }
}

TEST_F(ClearSheet, RefusesABadSize) {
    for (const std::string size : {"", "40", "0x30", "40x30x2", "-4x9", "99999x99999", "9e99x4"}) {
        expect_refusal({"split", "builtin:sheet:" + size, "--out", "a"}, 1, "sides of 4 to 4096");
    }
}

TEST_F(ClearSheet, IsPushedByOneFlag) {
    succeed({"split", "builtin:sheet:80x60", "--push", "0,9,0", "--burst", "0", "--out", "a"});
    const nlohmann::json exported = files.read_json("a/shards.json");
    for (const nlohmann::json& shard : exported["shards"]) {
        EXPECT_LT(shard["velocity"][1], 0);
    }
    expect_refusal({"split", "ring.png", "--push", "1,2", "--out", "b"}, 2, "must be X,Y,Z");
    expect_refusal({"split", "ring.png", "--push", "0,0,101", "--out", "b"}, 2, "-100 to 100");
}

TEST(Pane, FillsTheFrameAndBreaksBeforeThePicture) {
    const auto ring = sprite_of(ring_image(64));
    const Scene card = on_card(ring, "glass");
    for (const Scene& scene : {with_option(card, "size", "320x180"),
                               with_option(with_option(card, "size", "90x160"), "zoom", "0.3")}) {
        const Take take = take_of_scene(scene);
        const ClipSpec spec = spec_of(take);
        const SceneObject& picture = take.scene.objects.front();
        EXPECT_EQ(spec.optics.backings, (std::vector{Backing{ring, picture.placement()}}));
        Session session = take.start();
        const Stage& stage = session.stage();
        EXPECT_TRUE(stage.objects().front().sprite().is_clear());
        EXPECT_NEAR(stage.objects().front().sprite().size().x, spec.size.x, 8);
        EXPECT_GT(stage.pieces().front().world_bounds().margin_around(
                      Framing(take, spec.size).view().bounds()),
                  0);
        session.play_script();
        EXPECT_GT(stage.pieces().size(), 100U);
    }
    const Scene large = scene_as_played({with_option(card, "size", "3840x2160")});
    EXPECT_EQ(large.objects.front().sprite->size().x, 2048);
}

TEST(Pane, ShowsALogoWholeAndFillsTheFrameWithAPhoto) {
    for (const auto& [sprite, is_photo] :
         {std::pair(load_sprite("builtin:logo"), false), std::pair(square_sprite(64), true)}) {
        const Take take = take_of_scene(on_card(sprite, "glass"));
        const Bounds seen = Framing(take, {320, 180}).view().bounds();
        const SceneObject& picture = take.scene.objects.front();
        const PixelBox box = visible_box(picture, take.settings());
        const Bounds shown = bounds_of(
            std::array{picture.placement()(Vec2(box.min)), picture.placement()(Vec2(box.max))});
        EXPECT_GT(is_photo ? shown.margin_around(seen) : seen.margin_around(shown), -1e-6);
    }
}

TEST(Pane, KeepsTheEdgesOfAPhotoOutOfATurningCamerasSight) {
    const Take take = take_of_scene(with_option(on_card(square_sprite(64), "glass"), "camera",
                                                "0:0:0:1,1:25:0:1,2:-50:30:0.9"));
    const Framing framing(take, {320, 180});
    const Bounds photo = framing.view().bounds();
    EXPECT_EQ(framing.view_at(0), framing.view());
    for (const double seconds : {0.3, 1.0, 1.6, 2.0}) {
        const Viewfinder finder(framing.view_at(seconds), take.scene.arena);
        const Bounds seen = finder.plane_in_view().value_or(photo.grown(1));
        EXPECT_NEAR(photo.margin_around(seen), 0, 1e-4) << seconds;
    }
}

TEST(Pane, ComesAndGoesWithItsCardAndIsNeverDoubled) {
    const Scene glass = on_card(square_sprite(32), "glass");
    EXPECT_TRUE(is_lone_picture(glass));
    const Take title = take_of_scene(with_preset(glass, load_preset("builtin:title")));
    EXPECT_TRUE(spec_of(title).optics.backings.empty());
    EXPECT_EQ(first_material(title), "stone");
    EXPECT_FALSE(plays_alike(glass, with_option(glass, "pane", "false")));
    EXPECT_FALSE(plays_alike(glass, with_option(glass, "zoom", "0.5")));
    EXPECT_TRUE(plays_alike(glass, with_option(glass, "blur", "90")));

    const Take sheet = take_of_scene(on_card(load_sprite("builtin:sheet:64x36"), "glass"));
    EXPECT_TRUE(spec_of(sheet).optics.backings.empty());
    EXPECT_EQ(scene_as_played(sheet), sheet.scene);
}

TEST(Cards, LeaveThePatternToTheMaterial) {
    for (const char* card : {"sting", "title"}) {
        const auto pattern_in = [&](const char* material) {
            const Take take{on_card(square_sprite(32), card),
                            {{Setting::Material, material_named(material)}}};
            const Settings settings = take.settings();
            return Object(take.scene.objects.front(), settings, {}, {})
                .resolve(settings)[Setting::Pattern];
        };
        EXPECT_EQ(pattern_in("wood"), spec_of(Setting::Pattern).value_named("splinter")) << card;
        EXPECT_EQ(pattern_in("stone"), spec_of(Setting::Pattern).value_named("cells")) << card;
    }
}

TEST_F(FutileClip, SaysWhyNothingBreaks) {
    const Take sting = take_of_scene(on_card(sprite_of(ring_image(64)), "sting"));
    const auto note_with = [&](const Settings& flags) {
        return why_nothing_breaks({sting.scene, flags}).value_or("");
    };
    EXPECT_EQ(note_with({}), "");
    EXPECT_EQ(note_with({{Setting::Power, 0.2}}), "");
    EXPECT_THAT(note_with({{Setting::Power, 0}}), testing::HasSubstr("power of 0"));

    Take missing = sting;
    missing.scene.actions = {{0, ShatterAction{sting.scene.objects.front().centre}}};
    EXPECT_THAT(why_nothing_breaks(missing).value_or(""), testing::HasSubstr("misses"));
    missing.scene.shot.pane = true;
    EXPECT_EQ(why_nothing_breaks(missing), std::nullopt);

    EXPECT_THAT(succeed({"record", "ring.png", "--material", "metal", "--size", "32x18",
                         "--seconds", "0.1", "--out", "a.gif"})
                    .err,
                testing::HasSubstr(
                    "note: a.gif: nothing can break in this clip, because metal does not break"));
}

TEST_F(WithoutLayers, AddUpUnlessOneStartsWithNone) {
    const Scene dustless = on_card(square_sprite(16), "emoji");
    const Scene plainer = with_option(dustless, "without", "refraction");
    EXPECT_FALSE(plainer.shot.look().dust || plainer.shot.look().refraction);
    EXPECT_EQ(with_option(plainer, "without", "none").shot.look(), Look());
    const Scene dusty = with_option(plainer, "without", "none,glint");
    EXPECT_EQ(dusty.shot.look(), Look{.glint = false});

    for (const Scene& scene : {plainer, dusty}) {
        save_preset({{}, scene.shot}, files.path("look.json"));
        EXPECT_EQ(load_preset(files.path("look.json")).shot, scene.shot);
    }
}

}  // namespace
}  // namespace shatterbox
