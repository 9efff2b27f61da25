#include <set>

#include "formats/sprite_file.hpp"
#include "platform/embedded.hpp"
#include "platform/numbers.hpp"
#include "render/shader_watcher.hpp"
#include "support/masks.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"
#include "support/studio.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

using Render = Studio;

std::size_t colours_in(const Image& image, const PixelBox& box) {
    std::set<std::uint32_t> colours;
    for (const Run& run : filled_box(box)) {
        for (const Rgba pixel : image.row(run.y).subspan(run.x0, run.length())) {
            colours.insert(std::bit_cast<std::uint32_t>(pixel));
        }
    }
    return colours.size();
}

TEST_F(Render, NothingJumpsOnAStrike) {
    // A shard's edges are smoothed, so the new ones of its parts are blended over their neighbours.
    // That rounds differently, and covers a pixel twice where a crack meets the outline.
    constexpr int kRounding = 3;
    constexpr int kCoveredTwice = 30;
    const std::vector sprites{load_sprite("builtin:vase"),
                              load_sprite("builtin:ice"),
                              load_sprite("builtin:logo"),
                              load_sprite("builtin:knight"),
                              square_sprite(48),
                              sprite_of(painted(kMaskSize, random_mask(4))),
                              sprite_of(painted(kMaskSize, random_mask(3)))};
    Random random(1);
    for (int round = 0; round < 21; ++round) {
        SCOPED_TRACE(round);
        const auto& sprite = sprites[round % sprites.size()];
        SceneObject object = object_of(sprite, height_to_fit(*sprite, Vec2(random.between(2, 4))));
        object.angle = round < 7 ? 0 : random.between(-180, 180);
        object.flip = round % 2 == 1;
        Simulation simulation(scene_of({object}), {{Setting::Gravity, 0}, {Setting::Cracks, 7}});
        const Stage& stage = simulation.stage();
        for (int generation = 0; generation < 3; ++generation) {
            const Image before = draw(stage);
            const Piece& largest = *std::ranges::max_element(
                stage.pieces(), {}, [](const Piece& p) { return p.shape->moments.area; });
            ASSERT_TRUE(simulation.apply(ShatterAction{point_on(largest)}));
            const Image after = draw(stage);
            if (round < 7 && generation == 0 && stage.dust().empty()) {
                EXPECT_EQ(count_differences(before, after), 0);
            }
            EXPECT_LE(count_differences(before, after, kRounding), kCoveredTwice);
            EXPECT_EQ(count_differences(before, after, 64), 0);
            run_ticks(simulation, 4);
            EXPECT_GT(count_differences(after, draw(stage), kRounding), 2 * kCoveredTwice);
        }
    }
}

TEST_F(Render, ACrumbleChangesOnlyTheTrianglesThatHaveLeft) {
    for (const char* name : {"builtin:doughnut", "builtin:ice", "builtin:knight"}) {
        SceneObject object = object_of(load_sprite(name));
        object.pinned = true;
        object.angle = 20;
        Simulation simulation(scene_of({object}),
                              {{Setting::FragRate, 60}, {Setting::FragHealth, 0}});
        const Image whole = draw(simulation.stage());
        simulation.apply(
            CrumbleAction{Vec2(20, 4.5), simulation.stage().objects()[0].definition().name});
        EXPECT_EQ(count_differences(whole, draw(simulation.stage())), 0);
        run_ticks(simulation, 20);
        const Image nibbled = draw(simulation.stage());
        EXPECT_GT(count_differences(whole, nibbled), 200) << name;
        EXPECT_LE(count_differences(whole, nibbled, {{0, 0}, {200, 400}}), 20) << name;
    }
}

TEST_F(Render, EachEffectShowsAndCanBeTurnedOff) {
    SceneObject object = object_of(square_sprite(128));
    object.material = material_named("glass");
    SceneObject hanging = object_of(object.sprite, 0.6);
    hanging.centre = {5.5, 3};
    hanging.pinned = true;
    Simulation simulation(scene_of({object, hanging}), {{Setting::Tumble, 0.5}});
    simulation.apply(ShatterAction{object.centre});
    Effects effects;
    effects.notice(simulation.take_events(), simulation.stage().tick());
    run_ticks(simulation, 4);
    const Image all_on = draw(simulation.stage(), {}, effects);
    for (const LookSwitch& each : kLookSwitches) {
        Look look;
        look.*each.member = false;
        EXPECT_GT(count_differences(all_on, draw(simulation.stage(), look, effects), 3), 30)
            << each.name;
    }
    EXPECT_EQ(renderer.uploads(), 3);  // The picture, plain colour and haze.
}

TEST_F(Render, AFrameOutlivesItsSimulation) {
    auto simulation =
        std::make_unique<Simulation>(scene_of({object_of(square_sprite(128))}), Settings());
    simulation->apply(ShatterAction{{8, 4.5}});
    simulation->apply(CrumbleAction{point_on(simulation->stage().pieces()[0])});
    run_ticks(*simulation, 10);
    const View view = view_of(simulation->stage());
    const Frame frame = frame_of(simulation->stage());
    const Image then = draw(simulation->stage(), {});
    run_ticks(*simulation, 10);
    ASSERT_NE(draw(simulation->stage(), {}), then);
    simulation.reset();
    EXPECT_EQ(renderer.draw(frame, {}, view, {}).read(), then);
}

TEST_F(Render, KeepsTheLastGoodShader) {
    const Workspace files;
    const Simulation empty(Scene(), {});
    files.write("backdrop.frag",
                "#version 330 core\nout vec4 colour; void main() { colour = vec4(1, 0, 0, 1); }");
    ShaderWatcher watcher(files.path());
    ASSERT_TRUE(watcher.update(renderer));
    EXPECT_EQ(draw(empty.stage()).row(9)[9], (Rgba{255, 0, 0, 255}));
    files.write("backdrop.frag", "#version 330 core\nnonsense");
    std::filesystem::last_write_time(
        files.path("backdrop.frag"),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    while (!watcher.update(renderer)) {
    }
    EXPECT_NE(watcher.error().find("backdrop.frag"), std::string::npos);
    EXPECT_EQ(draw(empty.stage()).row(9)[9], (Rgba{255, 0, 0, 255}));
}

TEST_F(Render, ShowsTheImageTheRightWayRound) {
    SceneObject object = object_of(square_sprite(128));
    const Image upright = draw(Simulation(scene_of({object}), {}).stage());
    object.flip = true;
    const Image flipped = draw(Simulation(scene_of({object}), {}).stage());
    EXPECT_LT(difference(upright.row(70)[70], object.sprite->image().row(1)[1]), 4);
    EXPECT_LT(difference(flipped.row(70)[70], object.sprite->image().row(1)[126]), 4);
}

TEST_F(Render, KeepsPixelArtCrispAndPhotographsSmooth) {
    Image checks({8, 8});
    for (int i = 0; i < 64; ++i) {
        checks.pixels()[i] = (i + i / 8) % 2 == 0 ? Rgba{255, 0, 0, 255} : Rgba{0, 0, 255, 255};
    }
    constexpr PixelBox kInside{{100, 100}, {300, 300}};
    EXPECT_EQ(
        colours_in(draw(Simulation(scene_of({object_of(sprite_of(checks))}), {}).stage()), kInside),
        2U);
    EXPECT_GT(
        colours_in(draw(Simulation(scene_of({object_of(square_sprite(24))}), {}).stage()), kInside),
        10U * 24 * 24);
}

// GLSL leaves it undefined unless the first edge is below the second.
TEST(Shaders, GiveSmoothstepRisingEdges) {
    constexpr std::string_view kCall = "smoothstep(";
    int calls = 0;
    for (const auto& [path, bytes] : embedded_files()) {
        for (std::size_t at = 0; (at = bytes.find(kCall, at)) != std::string_view::npos; ++calls) {
            at += kCall.size();
            const std::vector<std::string_view> edges = split(bytes.substr(at, 80), ',');
            EXPECT_LT(parse_number(edges.at(0)).value_or(NAN),
                      parse_number(edges.at(1)).value_or(NAN))
                << path << ": " << edges[0] << "," << edges[1];
        }
    }
    EXPECT_GT(calls, 0);
}

}  // namespace
}  // namespace shatterbox
