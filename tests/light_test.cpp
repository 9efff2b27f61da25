#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "scene/room.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"
#include "support/studio.hpp"

namespace shatterbox {
namespace {

using Light = Studio;

constexpr PixelBox kInsideSquare{{75, 75}, {325, 325}};  ///< Of an object 4 m across.

SceneObject plain_square(Rgba colour, std::string_view material) {
    SceneObject object = object_of(sprite_of(Image({600, 600}, colour)));
    object.material = material_named(material);
    object.pinned = true;
    return object;
}

TEST_F(Light, AnUnbrokenPictureIsDrawnAsItIsUnlessASheenIsAskedFor) {
    constexpr Rgba kColour{40, 90, 160, 255};
    const Image expected(kSize, kColour);
    const Scene scene =
        scene_of({plain_square(kColour, "glass")}, load_preset(kPlayPreset).settings);
    for (int room = 0; room < std::ssize(room_names()); ++room) {
        EXPECT_EQ(count_differences(draw(Simulation(scene, {{Setting::Room, room}}).stage(), {}),
                                    expected, kInsideSquare),
                  0);
    }
    EXPECT_GT(count_differences(draw(Simulation(scene, {{Setting::Sheen, 1}}).stage(), {}),
                                expected, kInsideSquare, 10),
              3000);
}

TEST_F(Light, EveryRoomIsUnlikeTheOthersOnTheWallAndOnTheFloor) {
    std::vector<Image> rooms;
    for (int room = 0; room < std::ssize(room_names()); ++room) {
        const Simulation empty(Scene(), {{Setting::Room, room}});
        const Image shown =
            renderer.draw(frame_of(empty.stage()), {}, View::of_arena({16, 9}, {320, 180}), {})
                .read();
        for (const Image& other : rooms) {
            EXPECT_GT(count_differences(shown, other, {{100, 40}, {200, 90}}, 8), 3500) << room;
            EXPECT_GT(count_differences(shown, other, {{100, 165}, {200, 175}}, 8), 700) << room;
        }
        rooms.push_back(shown);
    }
    EXPECT_GE(rooms.size(), 4U);
}

TEST_F(Light, CracksRunOutwardAndShowOnWhiteAndOnBlack) {
    for (const Rgba colour : {Rgba{255, 255, 255, 255}, Rgba{0, 0, 0, 255}}) {
        Simulation simulation(scene_of({plain_square(colour, "glass")}),
                              {{Setting::CrackTime, 1}, {Setting::CrackHold, 1}});
        const Image whole = draw(simulation.stage(), {});
        simulation.apply(ShatterAction{kMiddle});
        run_ticks(simulation, 15);
        const Image early = draw(simulation.stage(), {});
        const int near = count_differences(whole, early, {{148, 148}, {252, 252}}, 25);
        EXPECT_GT(near, 150);
        EXPECT_EQ(count_differences(whole, early, kInsideSquare, 25), near);
        run_ticks(simulation, 50);
        EXPECT_GT(count_differences(whole, draw(simulation.stage(), {}), kInsideSquare, 25),
                  3 * near);
    }
}

TEST_F(Light, CracksThatStayRunOutwardAndShowOnWhiteAndOnBlack) {
    for (const Rgba colour : {Rgba{255, 255, 255, 255}, Rgba{0, 0, 0, 255}}) {
        Simulation simulation(scene_of({plain_square(colour, "glass")}),
                              {{Setting::CrackTime, 1}, {Setting::Power, 0.6}});
        const Image whole = draw(simulation.stage(), {});
        simulation.apply(ShatterAction{kMiddle});
        run_ticks(simulation, 15);
        const int early = count_differences(whole, draw(simulation.stage(), {}), kInsideSquare, 25);
        EXPECT_GT(early, 50);
        run_ticks(simulation, 600);
        EXPECT_GT(count_differences(whole, draw(simulation.stage(), {}), kInsideSquare, 25),
                  2 * early);
    }
}

TEST_F(Light, AHoleChangesNothingFarFromIt) {
    Simulation simulation(scene_of({plain_square({40, 90, 160, 255}, "glass")}),
                          Settings{{Setting::Reach, 0.3}}.over(load_preset(kPlayPreset).settings));
    const Image whole = draw(simulation.stage(), {});
    simulation.apply(ShatterAction{kMiddle - Vec2(0, 1)});
    run_ticks(simulation, 300);
    const Image holed = draw(simulation.stage(), {});
    EXPECT_GT(count_differences(whole, holed, kInsideSquare, 30), 800);
    EXPECT_EQ(count_differences(whole, holed, {{75, 75}, {325, 190}}), 0);
}

TEST_F(Light, SidesSuitTheMaterial) {
    Renderer on_black(Rgba{0, 0, 0, 255});
    const auto sides_of = [&](std::string_view material, double thickness, auto matches) {
        Simulation simulation(scene_of({plain_square({0, 0, 0, 255}, material)}),
                              {{Setting::Tumble, 1},
                               {Setting::BurstSpin, 300},
                               {Setting::Gravity, 0},
                               {Setting::Thickness, thickness}});
        simulation.apply(ShatterAction{kMiddle});
        run_ticks(simulation, 15);
        return count_in(on_black
                            .draw(frame_of(simulation.stage()), {}, view_of(simulation.stage()),
                                  {Look().without_effects()})
                            .read(),
                        matches);
    };
    const auto green = [](Rgba pixel) { return pixel.g > pixel.r + 15 && pixel.g > pixel.b; };
    const auto white = [](Rgba pixel) { return pixel.b > 150 && pixel.r < pixel.b + 25; };
    const auto tan = [](Rgba pixel) { return pixel.r > pixel.b + 45; };
    EXPECT_GT(sides_of("glass", kAutomatic, green), 500);
    EXPECT_GT(sides_of("ceramic", kAutomatic, white), 500);
    EXPECT_GT(sides_of("wood", kAutomatic, tan), 500);
    EXPECT_EQ(sides_of("ceramic", kAutomatic, green) + sides_of("wood", 0, tan), 0);
}

TEST_F(Light, WhatLiesOnTheFloorKeepsItsColour) {
    constexpr Rgba kColour{200, 40, 40, 255};
    Renderer on_black(Rgba{0, 0, 0, 255});
    for (int seed = 1; seed <= 10; ++seed) {
        Simulation simulation(scene_of({plain_square(kColour, "ceramic")}),
                              {{Setting::Tumble, 1}, {Setting::Seed, seed}});
        simulation.apply(ShatterAction{kMiddle});
        run_ticks(simulation, 300);
        const Image shown =
            on_black.draw(frame_of(simulation.stage()), {}, View::of_arena({16, 9}, {480, 270}), {})
                .read();
        const auto brighter_than = [&](double share) {
            return count_in(shown, [&](Rgba pixel) { return pixel.r > share * kColour.r; });
        };
        EXPECT_GT(2 * brighter_than(0.8), brighter_than(0.4)) << seed;
    }
}

TEST_F(Light, GlassShowsWhatIsBehindItOutOfPlace) {
    // A red half over a black half, behind a pane that has cracked and stays where it is.
    Image halves({400, 400}, {0, 0, 0, 255});
    std::ranges::fill(halves.pixels().first(400 * 200), Rgba{255, 0, 0, 255});
    Renderer on_halves(sprite_of(halves));
    for (const Quality quality : {Quality::Fast, Quality::Full}) {
        const auto red_in = [&](std::string_view material, const PixelBox& box) {
            Simulation simulation(
                scene_of({plain_square({0, 0, 80, 255}, material)}),
                {{Setting::Thickness, 0.01}, {Setting::Burst, 0}, {Setting::Gravity, 0}});
            simulation.apply(ShatterAction{kMiddle});
            run_ticks(simulation, 12);
            const Image shown =
                on_halves
                    .draw(frame_of(simulation.stage()), {}, view_of(simulation.stage()),
                          {{.lit_edges = false, .glint = false}, false, quality})
                    .read();
            std::ptrdiff_t red = 0;
            for (const shatterbox::Run& run : filled_box(box)) {
                red += std::ranges::count_if(shown.row(run.y).subspan(run.x0, run.length()),
                                             [](Rgba pixel) { return pixel.r > 22; });
            }
            return red;
        };
        constexpr PixelBox kAbove{{100, 100}, {300, 150}};
        EXPECT_GT(red_in("glass", kAbove), 9500);
        EXPECT_LT(red_in("ceramic", kAbove), 500);
        EXPECT_GT(red_in("glass", {{100, 201}, {300, 205}}), 5);
        EXPECT_LT(red_in("glass", {{100, 250}, {300, 300}}), 20);
    }
}

TEST_F(Light, AShardInPerspectiveIsDrawnWhereAClickFindsIt) {
    Renderer on_black(Rgba{0, 0, 0, 255});
    Simulation simulation(
        scene_of({object_of(square_sprite(128))}),
        {{Setting::Tumble, 1}, {Setting::Cracks, 1}, {Setting::Gravity, 0}, {Setting::Burst, 0}});
    simulation.apply(ShatterAction{kMiddle});
    run_ticks(simulation, 25);
    const Stage& stage = simulation.stage();
    const Image shown =
        on_black.draw(frame_of(stage), {}, view_of(stage), {Look().without_effects()}).read();
    int hits = 0;
    int misses = 0;
    for (int y = 2; y < kSize.y; y += 5) {
        for (int x = 2; x < kSize.x; x += 5) {
            const bool is_hit =
                stage.hit_test(view_of(stage).world_to_screen().unapply(centre_of({x, y})))
                    .has_value();
            const bool is_drawn = shown.row(y)[x] != Rgba{0, 0, 0, 255};
            hits += is_hit ? 1 : 0;
            misses += is_hit && !is_drawn ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 1000);
    EXPECT_LT(misses, hits / 200);  // A smooth edge cuts the corners of some pixels.
}

TEST_F(Light, ABlastBurnsAndThenLeavesAScorch) {
    Simulation simulation(Scene(), {{Setting::Room, 2}});
    const Image clean = draw(simulation.stage(), {});
    simulation.apply(BlastAction{kMiddle});
    Effects effects;
    effects.notice(simulation.take_events(), 0);
    run_ticks(simulation, 10);
    EXPECT_GT(count_in(draw(simulation.stage(), {}, effects),
                       [](Rgba pixel) { return pixel.r > 220 && pixel.b < 170; }),
              5000);
    run_ticks(simulation, 130);
    EXPECT_FALSE(effects.active(simulation.stage().tick()));
    const Image after = draw(simulation.stage(), {}, effects);
    EXPECT_LT(after.row(190)[200].g, 0.7 * clean.row(190)[200].g);
}

TEST_F(Light, DrawCallsDoNotGrowWithTheShards) {
    const auto most_calls = [&](int shards) {
        Simulation simulation(scene_of({plain_square({200, 90, 60, 255}, "glass")},
                                       load_preset(kPlayPreset).settings),
                              {{Setting::Shards, shards}, {Setting::Burst, 5}});
        simulation.apply(ShatterAction{kMiddle});
        Effects effects;
        effects.notice(simulation.take_events(), 0);
        run_ticks(simulation, 35);  // By then there are shards at every depth.
        int most = 0;
        for (const DrawOptions& options :
             {DrawOptions(), {.optics = {.focus = 1}, .shutter = {.ticks = 1}}}) {
            renderer.draw(frame_of(simulation.stage()), effects, view_of(simulation.stage()),
                          options);
            most = std::max(most, renderer.draw_calls());
        }
        return most;
    };
    const int few = most_calls(100);
    EXPECT_LT(few, 40);
    EXPECT_LE(most_calls(1500), few);
}

}  // namespace
}  // namespace shatterbox
