#include <gmock/gmock.h>

#include "formats/shared_level.hpp"
#include "image/codec.hpp"
#include "levels/rehearsal.hpp"
#include "platform/error.hpp"
#include "play/session.hpp"
#include "sim/shatter.hpp"
#include "sim/slice_forecast.hpp"
#include "support/picture_writers.hpp"
#include "support/scenes.hpp"
#include "support/shared_levels.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::ThrowsMessage;

class SharedWork : public SharedLevelTest {
public:
    template <class Make>
    static json list_of(int count, Make make) {
        json list = json::array();
        for (int index = 0; index < count; ++index) {
            list.push_back(make(index));
        }
        return list;
    }
    static std::string name_of(int index) { return "o" + std::to_string(index); }
    /// In rows, 1.5 m apart.
    static json rows_of(int count, json object) {
        return list_of(count, [&](int index) {
            object.update({{"name", name_of(index)},
                           {"x", 1 + index % 10 * 1.5},
                           {"y", 1 + 1.5 * std::floor(index / 10.0)},
                           {"height", 1},
                           {"pinned", true}});
            return object;
        });
    }
    static std::string chessboard(int side) {
        Image image({side, side});
        for (int y = 0; y < side; ++y) {
            for (int x = y % 2; x < side; x += 2) {
                image.row(y)[x] = {0, 0, 0, 255};
            }
        }
        return encode_png(image, PngEffort::Quick);
    }
    static json many_strikes() {
        return {{"settings", {{"shards", 2500}}},
                {"objects", rows_of(50, {{"image", "builtin:window"}})},
                {"actions", list_of(50, [](int index) {
                     return json{{"tick", 5},
                                 {"do", "shatter"},
                                 {"x", 0},
                                 {"y", 0},
                                 {"object", name_of(index)}};
                 })}};
    }
    /// With limits that a small level can pass.
    static Scene limited(const json& keys, const WorkLimits& limits) {
        Scene scene = parse_scene(received(keys), "friend.level");
        scene.work_limits = limits;
        return scene;
    }
};

TEST_F(SharedWork, ALevelThatCostsTooMuchToOpenIsRefusedWithTheCause) {
    const std::string board = chessboard(600);
    const auto heap = [](const json& object) {
        return list_of(300, [&](int index) {
            json each = object;
            each.update({{"height", 6 + index / 300.0}, {"pinned", true}});
            return each;
        });
    };
    for (const auto& [keys, cause] : std::vector<std::pair<json, std::string>>{
             {{{"objects", rows_of(8, {{"image", "builtin:box:2000x2000:#cc8844"}})},
               {"settings", {{"play_on_start", true}, {"frag_size", 3}}}},
              "crumbling"},
             {{{"objects", heap({{"image", "board"}})}}, "the shapes of its objects"},
             {{{"objects", heap({{"image", "builtin:cup"}, {"crack_map", "board"}})}},
              "the shapes of its objects"},
             {{{"objects", heap({{"image", "builtin:candelabra"}})}}, "its collisions"},
             {{{"objects", json::array()}, {"actions", json(5001, 0)}}, "5000 entries"},
             {{{"objects", {{{"image", std::string(401, 'x')}}}}},
              "objects[0].image has 401 bytes"},
             {{{"objects", rows_of(1, {{"image", "builtin:cup"}})},
               {"actions", {{{"do", "crumble"}, {"object", "O0"}}}}},
              "exact name"},
             {{{"objects", json(100, json(2000, 0))}}, "150000 values"}}) {
        const std::string text = received(keys, {{"board", board}});
        EXPECT_THAT([&] { parse_scene(text, "friend.level"); },
                    ThrowsMessage<Error>(HasSubstr(cause)));
    }
}

TEST_F(SharedWork, DecodingPaysForEachScanMarkerProfileAndSpareByte) {
    const Image grey({512, 512}, {99, 99, 99, 255});
    const auto small_png = [](const std::string& rows, const std::string& profile) {
        return png_file(
            {1, 1}, 8, 0, rows,
            profile.empty() ? "" : png_chunk("iCCP", "a" + octets({0, 0}) + zlib_stream(profile)));
    };
    const std::string row = octets({0, 9});
    const std::string jpeg = jpeg_file(grey, JpegKind::Baseline);
    std::string marked = jpeg;
    for (int count = 0; count < 2000; ++count) {
        marked.insert(2, octets({0xff, 0xe1, 0, 2}));
    }
    const std::string blank(std::size_t{8} << 20U, '\0');
    for (const auto& [cheap, costly] : std::vector<std::pair<std::string, std::string>>{
             {jpeg, jpeg_file(grey, JpegKind::Progressive)},
             {jpeg, marked},
             {small_png(row, ""), small_png(row + blank, "")},
             {small_png(row, "profile"), small_png(row, blank)},
             {small_png(row, std::string(400, 'x')),
              small_png(row, "mpet" + std::string(400, 'x'))}}) {
        const auto decode = [](const std::string& bytes) {
            WorkBudget budget({.set_up = 6e6});
            decode_png_or_jpeg(bytes, "picture", kMaxImagePixels, {budget, "pictures"});
        };
        EXPECT_NO_THROW(decode(cheap));
        const std::string& bytes = costly;
        EXPECT_THAT([&] { decode(bytes); }, ThrowsMessage<Error>(HasSubstr("too much")));
    }
}

TEST_F(SharedWork, AnAttemptThatCostsTooMuchHaltsAndIsLostAsItsReplayIs) {
    Session game(parse_scene(received(many_strikes()), "friend.level"), {});
    while (game.stage().tick() < Checkpoints::kTicksBetween + 10) {
        game.advance();
    }
    EXPECT_EQ(game.outcome(), Outcome::Lost);
    EXPECT_THAT(game.take_warnings(),
                testing::ElementsAre("This level is too heavy for the computer: at tick 5 it needs "
                                     "too much work for breaking things"));
    EXPECT_FALSE(game.simulation().in_motion());
    EXPECT_EQ(game.frame().pieces.size(), game.stage().pieces().size());
    Session again(game.as_replay(), {});
    play_to_verdict(again);
    EXPECT_EQ(again.simulation().hash(), game.simulation().hash());
}

TEST_F(SharedWork, WhatWouldHaltIsNotWrittenAndTheCommandFails) {
    EXPECT_THAT([&] { share(own_level(many_strikes())); },
                ThrowsMessage<Error>(
                    HasSubstr("out.level: This level is too heavy for the computer: at tick 5")));
    EXPECT_FALSE(files.has("out.level"));
    files.write("friend.level", received(many_strikes()));
    const Finished run = files.shatterbox({"run", "friend.level"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("too much work for breaking things"));
}

TEST_F(SharedWork, OnlyASharedLevelHasLimitsAndOnlyUnattendedPlayHasATotal) {
    const json keys{{"objects", rows_of(1, {{"image", "builtin:cup"}})}};
    EXPECT_EQ(unattended(own_level(keys)).work_limits, WorkLimits());
    const Scene opened = parse_scene(received(keys), "friend.json");
    EXPECT_LT(opened.work_limits.at_once, WorkLimits::kNone);
    EXPECT_EQ(opened.work_limits.in_all, WorkLimits::kNone);
    EXPECT_LT(unattended(opened).work_limits.in_all, WorkLimits::kNone);
}

TEST_F(SharedWork, EachTickRenewsTheBudgetButNotTheTotalOrTheMemory) {
    const auto strikes = [](int ticks_apart) {
        return json{{"ticks", 400},
                    {"objects", rows_of(20, {{"image", "builtin:box:200x200:#cc8844"}})},
                    {"actions", list_of(20, [=](int index) {
                         return json{{"tick", index * ticks_apart},
                                     {"do", "shatter"},
                                     {"x", 0},
                                     {"y", 0},
                                     {"object", name_of(index)}};
                     })}};
    };
    const WorkLimits paced{.at_once = 1e7, .each_tick = 3e6};
    EXPECT_EQ(rehearse(limited(strikes(15), paced)).halt_cause, std::nullopt);
    EXPECT_THAT(rehearse(limited(strikes(0), paced)).halt_cause,
                testing::Optional(HasSubstr("much work for")));
    EXPECT_THAT(rehearse(limited(strikes(15), {.in_all = 1e7})).halt_cause,
                testing::Optional(HasSubstr("much work in all")));
    EXPECT_THAT(rehearse(limited(strikes(15), {.bytes = 5e5})).halt_cause,
                testing::Optional(HasSubstr("much memory")));
}

TEST_F(SharedWork, ItCanHaltAtAnyPointOfAChainReactionAndStillBeShown) {
    const Scene whole = load_scene("builtin:gunpowder-plot");
    int halts = 0;
    for (double total = 1e6; total < 3e8; total *= 1.4) {
        Scene scene = with_solution(whole, "");
        scene.work_limits = {.in_all = total};
        Session game(scene, {});
        play_to_verdict(game);
        halts += game.stage().halt_cause() ? 1 : 0;
        Simulation copy = game.simulation();
        copy.step();
        EXPECT_EQ(game.frame().pieces.size(), game.stage().pieces().size());
        EXPECT_THAT(game.report(), HasSubstr("outcome"));
    }
    EXPECT_GT(halts, 10);
}

TEST_F(SharedWork, RemakingBodiesInACrowdCostsMoreThanInTheOpen) {
    const auto work_of_changes = [](double spacing) {
        json objects = rows_of(10, {{"image", "builtin:candelabra"}});
        for (json& object : objects) {
            object["x"] = 1 + object["x"].get<double>() * spacing;
        }
        Simulation simulation(limited({{"objects", objects}}, kSharedPlay), {});
        const double before = simulation.stage().budget().spent();
        simulation.apply(SetAction{{{Setting::Material, material_named("wood")}}});
        return simulation.stage().budget().spent() - before;
    };
    EXPECT_GT(work_of_changes(0), 2 * work_of_changes(1));
}

TEST_F(SharedWork, APreviewThatCostsTooMuchShowsNothing) {
    const json keys{{"objects", rows_of(1, {{"image", "builtin:box:500x500:#cc8844"}})}};
    for (const bool affords : {false, true}) {
        const Simulation simulation(limited(keys, {.at_once = affords ? 1e9 : 1e4}), {});
        const Stage& stage = simulation.stage();
        EXPECT_EQ(plan_strike(stage, {0, {250, 250}}, stage.settings()).has_value(), affords);
        EXPECT_EQ(forecast_slice(stage, {{0, 1}, {2, 1}}).size(), affords ? 1U : 0U);
        EXPECT_EQ(stage.halt_cause(), std::nullopt);
    }
}

TEST_F(SharedWork, ABusyLevelOfTheUsualKindCanBeShared) {
    const Scene opened =
        share(own_level({{"ticks", 120},
                         {"settings", {{"shards", 2500}, {"tumble", 0.7}}},
                         {"objects", {{{"image", "builtin:window"}, {"pinned", true}}}},
                         {"solution", {{{"do", "shatter"}, {"x", 8}, {"y", 4.5}}}}}));
    Session game(with_solution(opened, ""), {});
    play_to_verdict(game);
    EXPECT_EQ(game.outcome(), Outcome::Won);
    EXPECT_GT(game.stage().pieces().size(), 2000U);
}

TEST_F(SharedWork, LoadingStopsOnceItIsCancelled) {
    const json keys{{"objects", rows_of(1, {{"image", "builtin:cup"}})}};
    std::stop_source cancel;
    cancel.request_stop();
    for (const std::string& text : {level_with(keys).dump(), received(keys, {{"p", "not read"}})}) {
        EXPECT_THAT([&] { parse_scene(text, "slow.json", {.stop = cancel.get_token()}); },
                    ThrowsMessage<Error>(HasSubstr("cancelled")));
    }
}

}  // namespace
}  // namespace shatterbox
