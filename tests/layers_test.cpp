#include <gmock/gmock.h>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "fracture/random.hpp"
#include "play/layout.hpp"
#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/layers.hpp"
#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "support/footage.hpp"
#include "support/shots.hpp"

namespace shatterbox {
namespace {

Scene gem_over_tagline(std::size_t& index) {
    return with_layer(studio_scene(load_sprite("builtin:gem"), load_preset(kStingPreset)), index,
                      load_sprite("text:Tagline"));
}

void expect_same_place(const Bounds& a, const Bounds& b) {
    EXPECT_LT(glm::distance(a.min, b.min) + glm::distance(a.max, b.max), 2e-3);
}

TEST(StudioLayers, KeepTheirPlacesAndRolesThroughEveryCardAndASave) {
    std::size_t text = 0;
    Scene scene = gem_over_tagline(text);
    const Bounds tagline = place_of(scene, text);
    const Bounds gem = place_of(scene, 1 - text);
    EXPECT_GT(tagline.min.y, gem.max.y);
    EXPECT_LT(tagline.max.y, 0.95);
    for (const char* card :
         {"title", "glass", "reveal", "screen", "transition", "stinger", "snap", "sting"}) {
        SCOPED_TRACE(card);
        scene = with_preset(scene, load_preset(std::string(kBuiltinPrefix) + card));
        ASSERT_TRUE(is_composition(scene));
        EXPECT_EQ(scene.objects.at(text).role, LayerRole::Whole);
        expect_same_place(place_of(scene, text), tagline);
        expect_same_place(place_of(scene, 1 - text), gem);
    }
    const Workspace files;
    save_scene(scene, files.path("a.json"));
    const Scene opened = load_scene(files.path("a.json").string());
    EXPECT_TRUE(is_composition(opened));
    EXPECT_EQ(opened.objects.at(text).role, LayerRole::Whole);
    expect_same_place(place_of(opened, text), tagline);
}

TEST(StudioLayers, StayInAFrameOfAnotherShapeAndComeBackFromIt) {
    std::size_t text = 0;
    const Scene wide = with_layer_picture(
        gem_over_tagline(text), 0,
        load_sprite("text:A tagline that is far too long for one line of the frame"));
    const Scene tall = with_changes(wide, {{}, shot_of({{"size", "1080x1920"}})});
    for (const Scene& scene : {wide, tall}) {
        EXPECT_GT((Bounds{Vec2(0), Vec2(1)}.margin_around(place_of(scene, text))), 0.03);
    }
    expect_same_place(place_of(with_changes(tall, {{}, shot_of({{"size", "1920x1080"}})}), text),
                      place_of(wide, text));
}

TEST(StudioCards, KeepABackgroundPictureUnlessTheClipMustEndClear) {
    const auto keeps = [](const char* picture, const char* from, const char* to) {
        const Scene scene = with_background(studio_scene(load_sprite(picture), load_preset(from)),
                                            load_sprite("builtin:vase"));
        return with_preset(scene, load_preset(to)).shot.background->picture != nullptr;
    };
    const char* photo = "builtin:box:320x180:#406080";
    EXPECT_TRUE(keeps("builtin:gem", "builtin:title", "builtin:sting"));
    EXPECT_TRUE(keeps(photo, "builtin:screen", "builtin:transition"));
    EXPECT_FALSE(keeps(photo, "builtin:screen", "builtin:sting"));
    EXPECT_FALSE(keeps("builtin:gem", "builtin:screen", "builtin:sting"));
    EXPECT_FALSE(keeps("builtin:gem", "builtin:title", "builtin:stinger"));
}

TEST(StudioLayers, ALogoGoesBackToTheMiddleWithoutItsTaglineUnlessItWasMoved) {
    std::size_t text = 0;
    const Scene scene = gem_over_tagline(text);
    ASSERT_LT(place_of(scene, 1 - text).centre().y, 0.47);
    std::size_t index = text;
    EXPECT_NEAR(place_of(without_layer(scene, index), 0).centre().y, 0.5, 0.002);
    const Scene moved = with_place(scene, 1 - text, {{0.1, 0.3}, {0.3, 0.5}});
    index = text;
    expect_same_place(place_of(without_layer(moved, index), 0), place_of(moved, 1 - text));
}

TEST(HitsOfABuildUp, LandWellWithinAPictureOfAnyShape) {
    for (const char* name : {"builtin:trophy", "builtin:knight", "builtin:teapot", "text:OIL"}) {
        const Scene scene = scene_of_sprites({load_sprite(name)});
        const SceneObject& picture = scene.objects.at(0);
        const Settings settings = Settings().over({});
        const RunMask visible = visible_pixels(picture, settings);
        const Pixel size = box_of(visible).size();
        std::vector<Pixel> points = hit_points(picture, {scene}, 5, {});
        points.pop_back();  // The last is where the picture is to break.
        for (const Pixel point : points) {
            for (const Pixel way : {Pixel(1, 0), Pixel(-1, 0), Pixel(0, 1), Pixel(0, -1)}) {
                EXPECT_TRUE(contains(visible, point + way * (std::min(size.x, size.y) / 100)))
                    << name;
            }
        }
    }
}

/// As shares of the frame.
std::vector<Vec2> hits_in_frame(const Scene& scene) {
    const View view = Framing({scene}, frame_size(scene)).view();
    std::vector<Vec2> hits;
    hits.reserve(scene.actions.size());
    for (const TimedAction& timed : scene.actions) {
        hits.push_back(view.world_to_screen()(std::get<ShatterAction>(timed.action).point) /
                       view.size);
    }
    return hits;
}

void expect_three_hits_apart_and_in_frame(const Scene& scene) {
    const std::vector<Vec2> hits = hits_in_frame(scene);
    ASSERT_EQ(hits.size(), 3U);
    for (std::size_t hit = 0; hit < hits.size(); ++hit) {
        EXPECT_GT(Bounds(Vec2(0), Vec2(1)).margin_around({hits[hit], hits[hit]}), 0.09) << hit;
        EXPECT_GT(glm::distance(hits[hit], hits[(hit + 1) % 3]), 0.1) << hit;
    }
}

TEST(HitsOfABuildUp, StayApartAndInAFrameThatCutsThePicture) {
    const auto wide = load_sprite("builtin:box:640x360:#406080");
    const auto tall = load_sprite("builtin:box:200x900:#406080");
    const Preset screen = load_preset("builtin:screen");
    for (const auto& [sprite, other, size] :
         {std::tuple(wide, tall, Pixel(1080, 1920)), std::tuple(wide, tall, Pixel(1080, 1350)),
          std::tuple(tall, wide, Pixel(1920, 1080))}) {
        SCOPED_TRACE(size.y);
        Preset sized;
        sized.shot.size = FrameSize{size};
        const Scene scene = studio_scene(sprite, sized.over(screen));
        expect_three_hits_apart_and_in_frame(scene);
        expect_three_hits_apart_and_in_frame(with_changes(studio_scene(sprite, screen), sized));
        expect_three_hits_apart_and_in_frame(
            with_picture(studio_scene(other, sized.over(screen)), sprite));
        std::size_t index = 0;
        expect_three_hits_apart_and_in_frame(with_build_up(scene, index));
        expect_three_hits_apart_and_in_frame(with_changes(
            with_layer(studio_scene(sprite, screen), index, load_sprite("text:Tagline")), sized));
    }
}

TEST(HitsOfABuildUp, KeepTheirPlacesOnAPictureThatANewFrameShowsWhole) {
    std::size_t index = 0;
    Scene scene = studio_scene(load_sprite("builtin:logo"), load_preset(kStingPreset));
    scene = with_build_up(scene, index);
    scene = with_aim(scene, 0, visible_bounds(scene.objects[0], scene.settings.over({})).min);
    Preset upright;
    upright.shot.size = FrameSize{{1080, 1920}};
    const Scene turned = with_changes(scene, upright);
    for (std::size_t hit = 0; hit < 3; ++hit) {
        const auto pixel_in = [&](const Scene& one) {
            return pixel_at(one.objects[0].placement().unapply(
                std::get<ShatterAction>(one.actions.at(hit).action).point));
        };
        EXPECT_EQ(pixel_in(turned), pixel_in(scene));
    }
}

Scene after_random_edit(Scene scene, std::size_t& index, Random& random) {
    const auto count = static_cast<int>(scene.objects.size());
    index = random.below(count);
    switch (random.below(count > 1 ? 5 : 2)) {
        case 0:
            return with_layer(std::move(scene), index, load_sprite("builtin:knight"));
        case 1: {
            const Vec2 half = place_of(scene, index).size() * random.between(0.3, 0.7);
            const Vec2 middle(random.between(0.2, 0.8), random.between(0.2, 0.8));
            scene = with_place(std::move(scene), index, {middle - half, middle + half});
            expect_same_place(place_of(scene, index), {middle - half, middle + half});
            return scene;
        }
        case 2:
            return with_role(std::move(scene), index, static_cast<LayerRole>(random.below(3)));
        case 3:
            return with_layer_order(std::move(scene), index, random.below(count));
        default:
            return without_layer(std::move(scene), index);
    }
}

TEST(StudioLayers, AreStruckJustIfTheyBreakWhateverIsDoneToThem) {
    Random random(3);
    Scene scene = studio_scene(load_sprite("builtin:knight"), load_preset("builtin:title"));
    for (int step = 0; step < 150; ++step) {
        std::size_t index = 0;
        scene = after_random_edit(std::move(scene), index, random);
        ASSERT_TRUE(is_composition(scene)) << step;
        ASSERT_EQ(scene.is_layered, scene.objects.size() > 1);
        std::vector<bool> is_struck(scene.objects.size());
        for (std::size_t action = 0; action < scene.actions.size(); ++action) {
            const SceneObject& layer = scene.objects[layer_struck_by(scene, action)];
            is_struck[layer_struck_by(scene, action)] = true;
            EXPECT_TRUE((PixelBox{{0, 0}, layer.sprite->size()}.contains(
                pixel_at(layer.placement().unapply(*point_of(scene.actions[action].action))))));
        }
        for (std::size_t layer = 0; layer < is_struck.size(); ++layer) {
            ASSERT_EQ(is_struck[layer], scene.objects[layer].role == LayerRole::Breaks) << step;
        }
    }
}

TEST_F(Footage, ShowsLayersInTheirOrderAndARevealedOneOnlyAfterTheBreak) {
    constexpr Rgba kBroken{255, 0, 0, 255};
    constexpr Rgba kInFront{0, 255, 0, 255};
    constexpr Rgba kBehind{0, 0, 255, 255};
    write_square("red.png", kBroken);
    write_square("green.png", kInFront);
    write_square("blue.png", kBehind);
    write_square("white.png", kOpaqueWhite);
    files.write(
        "a.json",
        R"({"version": 6, "layers": true, "arena": {"width": 8, "height": 6, "walls": false}, "objects": [
        {"image": "blue.png", "x": 4, "y": 3, "height": 5, "role": "revealed", "pinned": true},
        {"image": "white.png", "x": 3, "y": 3, "height": 1, "role": "whole", "pinned": true},
        {"image": "red.png", "x": 4, "y": 3, "height": 2, "pinned": true},
        {"image": "green.png", "x": 5, "y": 3, "height": 1, "role": "whole", "pinned": true}],
        "actions": [{"tick": 30, "do": "shatter", "object": "red", "x": 4, "y": 3}]})");
    const auto row_at = [&](double seconds) {
        const Image frame = still("a.json --no-effects", seconds);
        const auto row = frame.row(90);
        return std::vector{row[55], row[80], row[100], row[120], row[140]};
    };
    EXPECT_THAT(row_at(0.3),
                testing::ElementsAre(Rgba(), kOpaqueWhite, kBroken, kBroken, kInFront));
    EXPECT_THAT(row_at(3),
                testing::ElementsAre(kBehind, kOpaqueWhite, kOpaqueWhite, kBehind, kInFront));
}

}  // namespace
}  // namespace shatterbox
