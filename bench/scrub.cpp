#include <fmt/core.h>

#include <thread>

#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "measure.hpp"
#include "record/clip_player.hpp"
#include "record/film.hpp"
#include "record/storyboard.hpp"
#include "render/gl_window.hpp"

namespace shatterbox {
namespace {

constexpr int kScrubs = 60;

/// Ten seconds in which 2,000 shards never leave the frame.
Take take_to_scrub(std::string_view preset, double gravity) {
    Preset changes{{{Setting::Shards, 2000}, {Setting::Gravity, gravity}, {Setting::Burst, 0.4}}};
    changes.shot.seconds = 10;
    changes.shot.hold = 0;
    return {with_changes(studio_scene(opaque_sprite({2048, 1024}), load_preset(preset)), changes)};
}

Comparisons measure_scrubs(const std::string& kind, const Take& take) {
    const ClipSpec spec = spec_of(take);
    const Schedule schedule(take, spec);
    FrameComposer composer;
    ClipPlayer player(take, spec, schedule, composer);
    std::vector<double> drawn_ms;
    for (int source = 0; source < schedule.length(); source += schedule.length() / kScrubs) {
        // Only the last call draws, and it plays no tick.
        std::optional<Image> frame;
        drawn_ms.push_back(0);
        while (!frame) {
            drawn_ms.back() = time_ms([&] { frame = player.shoot(source); });
        }
    }

    Film film;
    const double last_tick = schedule.exposure_of(schedule.length() - 1).moment.tick;
    const auto wait_for = [&](const Moment& moment) {
        for (film.update(moment.tick, last_tick); film.find(moment) == nullptr;
             film.update(moment.tick, last_tick)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return film.find(moment);
    };
    const double filling_ms = time_ms([&] {
        film.load(take, spec);
        wait_for({last_tick});
    });
    Random random(1);
    const std::vector<double> scrub_ms = times_ms(kScrubs, [&] {
        const Moment moment = schedule.exposure_of(random.below(schedule.length())).moment;
        const TickSnapshot& snapshot = *wait_for(moment);
        composer.compose(snapshot.frame(moment.progress_to(snapshot.tick())), snapshot.effects(),
                         moment.view);
    });
    const std::string peer = "A drawn frame";
    return {{fmt::format("Slowest of {} scrubs, 10 s of 2,000 {} shards", kScrubs, kind),
             std::ranges::max(scrub_ms), peer, median(drawn_ms), Target::TimesCostAtMost, 3},
            {fmt::format("Playing all of it after a change, into {} MB", film.bytes() >> 20U),
             filling_ms, peer, median(drawn_ms)}};
}

}  // namespace

Comparisons measure_scrubbing() {
    const GlWindow context(GlWindow::Kind::Offscreen);
    Comparisons rows = measure_scrubs("tumbling", take_to_scrub(kPlayPreset, 0));
    std::ranges::move(measure_scrubs("flat", take_to_scrub(kClassicPreset, 9.81)),
                      std::back_inserter(rows));
    return rows;
}

}  // namespace shatterbox
