#include <fmt/core.h>

#include "audio/live_sound.hpp"
#include "formats/preset_file.hpp"
#include "measure.hpp"
#include "platform/output.hpp"
#include "record/soundtrack.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

constexpr int kHeardSeconds = 4;
constexpr int kRunsHeard = 5;

/// A pane of glass whose shards all land on the floor within the clip.
Take take_to_hear(int shards) {
    Preset changes{{{Setting::Shards, shards},
                    {Setting::MaxPieces, 20000},
                    {Setting::Tumble, 1},
                    {Setting::Material, material_named("glass")}}};
    changes.shot.seconds = kHeardSeconds;
    changes.shot.hold = 0;
    changes.shot.background = Backdrop();
    return {
        with_changes(studio_scene(opaque_sprite({2048, 1024}), load_preset(kPlayPreset)), changes)};
}

/// The milliseconds of each tick's sound, as the window makes it.
std::vector<double> live_ms(const std::vector<std::vector<Excitation>>& ticks, const View& view) {
    LiveSound sound;
    sound.set_volume(1);
    std::vector<Stereo> samples(kSampleRate / kTicksPerSecond);
    auto next = ticks.begin();
    return times_ms(static_cast<int>(ticks.size()), [&] {
        sound.hear(*next++, {view, room_at(0).acoustics});
        sound.render(samples);
    });
}

Comparisons measure_hearing(int shards) {
    const Take take = take_to_hear(shards);
    const ClipSpec spec = spec_of(take);
    const Schedule schedule(take, spec);
    Session session = take.start();
    std::vector<std::vector<Excitation>> ticks(std::size_t{kHeardSeconds} * kTicksPerSecond);
    for (std::vector<Excitation>& tick : ticks) {
        session.play_script();
        session.step();
        tick = session.take_excitations();
    }
    const View view = schedule.framing().view();
    const double all_ms =
        median_of(kRunsHeard, [&](int) { return time_ms([&] { live_ms(ticks, view); }); });
    const double worst_ms =
        median_of(kRunsHeard, [&](int) { return std::ranges::max(live_ms(ticks, view)); });

    const ScratchFolder scratch(std::filesystem::temp_directory_path() / "");
    const double mastering_ms = median_of(kRunsHeard, [&](int) {
        SoundPlayer player(take, schedule);
        Mastering mastering(
            {*take.scene.shot.loudness, -1, std::int64_t{kHeardSeconds} * kSampleRate},
            scratch.path() / "sound.wav");
        double spent = 0;
        for (int blocks = 0; blocks * kBlockSeconds < kHeardSeconds;) {
            // A call that gives no block only plays the simulation.
            const Stopwatch call;
            if (const std::optional<Block> block = player.next()) {
                mastering.add(*block);
                spent += call.milliseconds();
                ++blocks;
            }
        }
        return spent + time_ms([&] {
                   while (!mastering.work()) {
                   }
               });
    });
    const std::string work = fmt::format("{} shards of glass", session.stage().pieces().size());
    return {{"The window's sound for " + work, all_ms, "Real time", 1000 * kHeardSeconds,
             Target::TimesFasterAtLeast, 10},
            {"Its busiest tick", worst_ms, "Real time", 1000 * kSecondsPerTick},
            {"A clip's sound for the same, with its loudness set", mastering_ms, "Real time",
             1000 * kHeardSeconds, Target::TimesFasterAtLeast, 10}};
}

}  // namespace

Comparisons measure_sound() {
    Comparisons rows = measure_hearing(10000);
    std::ranges::move(measure_hearing(100), std::back_inserter(rows));
    return rows;
}

}  // namespace shatterbox
