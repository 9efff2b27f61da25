#include <gtest/gtest.h>

#include <thread>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "record/clip_player.hpp"
#include "record/film.hpp"
#include "record/rewinder.hpp"
#include "record/storyboard.hpp"
#include "render/gl_window.hpp"
#include "support/monkey.hpp"
#include "support/pictures.hpp"

namespace shatterbox {
namespace {

const TickSnapshot& wait_for(Film& film, const Moment& moment, double last_tick) {
    for (film.update(moment.tick, last_tick); film.find(moment) == nullptr;
         film.update(moment.tick, last_tick)) {
        std::this_thread::yield();
    }
    return *film.find(moment);
}

Take small_take(const std::string& preset) {
    Preset changes{{{Setting::Shards, 60}, {Setting::FragCount, 500}}};
    changes.shot.size = FrameSize{{200, 120}};
    changes.shot.seconds = 2.4;
    changes.shot.fps = 7;
    changes.shot.without = Without::exactly({});
    changes.shot.background = Backdrop{Backdrop::Kind::Colour, {0, 0, 0, 255}};
    return {
        with_changes(studio_scene(load_sprite("builtin:teapot"), load_preset(preset)), changes)};
}

TEST(Film, ShowsInAnyOrderWhatARecordingShows) {
    const GlWindow context(GlWindow::Kind::Offscreen);
    FrameComposer composer;
    for (const std::string preset : {"builtin:sting", "builtin:snap", "builtin:play"}) {
        const Take take = small_take(preset);
        const ClipSpec spec = spec_of(take);
        const Schedule schedule(take, spec, {200});
        ClipPlayer player(take, spec, schedule, composer);
        std::vector<Image> recorded;
        while (std::ssize(recorded) < schedule.length()) {
            if (std::optional<Image> frame = player.shoot(static_cast<int>(recorded.size()))) {
                recorded.push_back(*std::move(frame));
            }
        }
        Film film;
        film.load(take, spec);
        for (const int source : {12, 0, 16, 4, 9, 7, 3}) {
            const Moment moment = schedule.exposure_of(source).moment;
            const TickSnapshot& snapshot = wait_for(film, moment, 200);
            const Image shown =
                composer.compose(snapshot.frame(moment.progress_to(snapshot.tick())),
                                 snapshot.effects(), moment.view);
            EXPECT_LT(count_differences(shown, recorded[source], 80), 40) << preset << source;
        }
        EXPECT_GT(count_differences(recorded[9], recorded[12], 80), 400);
    }
}

TEST(TickSnapshot, KeepsEveryPieceAndFragmentAsItWasSeen) {
    std::size_t cracked = 0;
    std::size_t flying = 0;
    std::size_t fragments = 0;
    for (const std::string preset : {"builtin:sting", "builtin:snap"}) {
        Session session = small_take(preset).start();
        std::optional<TickSnapshot> snapshot;
        for (int tick = 1; tick <= 120; ++tick) {
            session.advance();
            snapshot = TickSnapshot(session, {}, snapshot ? &*snapshot : nullptr);
            const Frame seen = session.frame();
            const Frame kept = snapshot->frame();
            ASSERT_EQ(kept.pieces.size(), seen.pieces.size());
            for (std::size_t i = 0; i < seen.pieces.size(); ++i) {
                const Frame::Piece& piece = seen.pieces[i];
                ASSERT_TRUE(kept.pieces[i] == piece);  // This compares their identities.
                const Vec2 middle = piece.shape->moments.centroid;
                EXPECT_LT(glm::distance(kept.pieces[i].placement(middle), piece.placement(middle)),
                          1e-4);
                EXPECT_LT(glm::distance(kept.pieces[i].drift, piece.drift), 1e-4);
                cracked += piece.is_waiting ? 1 : 0;
                flying += piece.in_plane ? 0 : 1;
            }
            ASSERT_EQ(kept.fragments.size(), seen.fragments.size());
            for (std::size_t i = 0; i < seen.fragments.size(); ++i, ++fragments) {
                EXPECT_EQ(kept.fragments[i].patch.triangle, seen.fragments[i].patch.triangle);
                EXPECT_EQ(kept.fragments[i].patch.opacity, seen.fragments[i].patch.opacity);
            }
        }
    }
    EXPECT_GT(std::min({cracked, flying, fragments}), 0U);
}

TEST(Film, ALongTakeStaysWithinItsMemoryAndStillGoesAnywhere) {
    constexpr std::size_t kBudget = 200'000;
    const Take take = small_take("builtin:sting");
    Film film(kBudget);
    film.load(take, spec_of(take));
    for (const double tick : {10.0, 3000.0, 2999.5, 50.0, 2000.0}) {
        EXPECT_EQ(wait_for(film, {tick}, tick).tick(), std::ceil(tick));
        EXPECT_LT(film.held().max - film.held().min, 600);
    }
    EXPECT_LT(film.bytes(), 2 * kBudget);
}

/// As the window does it, with a frame for every tick.
struct RewoundGame {
    explicit RewoundGame(Scene scene) : document(std::move(scene), {}) {}

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            document.advance();
            rewinder.follow(document, {});
            hashes[document.stage().tick()] = document.session().simulation().hash();
        }
    }

    void go_back(int ticks) {
        rewinder.go_back(ticks);
        rewinder.resume(document);
        document.skip_to_end();
        rewinder.stop();
    }

    Sandbox document;
    Rewinder rewinder;
    std::map<int, std::uint64_t> hashes;
};

TEST(Rewinder, TheGameGoesOnExactlyFromWhatWasShownAndStillReplays) {
    for (int seed = 0; seed < 3; ++seed) {
        SCOPED_TRACE(seed);
        Monkey monkey(seed);
        RewoundGame game(monkey.scene());
        for (const int back : {90, 420, 5000}) {
            for (int turn = 0; turn < 24; ++turn) {
                game.play(30);
                if (const Action action = monkey.action(game.document.stage());
                    !is_one_of<SetAction>(action) && !arranges(action)) {
                    game.document.act(action);
                }
            }
            const int left = game.document.stage().tick();
            game.go_back(back);
            const int tick = game.document.stage().tick();
            EXPECT_NEAR(tick, left - std::min(back, Checkpoints::kRewindTicks), 2);
            EXPECT_FALSE(game.document.replaying());
            EXPECT_EQ(game.document.session().simulation().hash(), game.hashes[tick]);
        }
        game.play(40);
        Session replay(game.document.session().as_replay(), {});
        while (replay.stage().tick() < game.document.stage().tick()) {
            replay.advance();
        }
        EXPECT_EQ(replay.simulation().hash(), game.document.session().simulation().hash());
    }
}

TEST(Rewinder, PlayIsTakenBackEditingStaysAndTheScriptPlaysAgain) {
    RewoundGame game(parse_scene(R"({"objects": [{"image": "builtin:gem", "pinned": true}],
        "actions": [{"tick": 50, "do": "shatter", "x": 8, "y": 4.5}]})",
                                 "a.json"));
    game.play(30);
    game.document.add_picture(load_sprite("builtin:ball"), {2, 7}, {});
    game.document.move_sliders({{Setting::Gravity, 3}});
    game.document.act(ThrowAction{load_sprite("builtin:ball"), {14, 7}});
    game.play(40);
    game.go_back(50);
    EXPECT_EQ(game.document.stage().pieces().size(), 2U);
    EXPECT_EQ(game.document.scene().objects.size(), 2U);
    EXPECT_EQ(game.document.stage().settings()[Setting::Gravity], 3);
    game.play(40);
    EXPECT_GT(game.document.stage().pieces().size(), 3U);
}

}  // namespace
}  // namespace shatterbox
