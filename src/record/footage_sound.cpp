#include "record/footage_sound.hpp"

#include <fmt/core.h>

#include "record/build_up.hpp"
#include "record/played_scene.hpp"

namespace shatterbox {

FootageSound::FootageSound(const Take& take, const Schedule& schedule, double seconds) {
    if (schedule.plays_videos_by_ticks()) {
        return;
    }
    const Scene& scene = take.scene;
    const std::optional<int> burst = burst_tick(scene, take.flags);
    const bool uncovers = burst && covers_frame(take);
    burst_seconds_ = schedule.seconds_of(burst.value_or(0));
    if (const std::shared_ptr<const Sprite>& background = scene.shot.background->picture) {
        open(*background, seconds, uncovers ? Heard::FromBurst : Heard::Throughout);
    }
    for (const Backing& backing : backings_of(take)) {
        const bool is_hidden = backing.reveal_tick || (uncovers && !backing.is_in_front);
        open(*backing.picture, seconds, is_hidden ? Heard::FromBurst : Heard::Throughout);
    }
    const bool gives_way = std::ranges::count(tracks_, Heard::FromBurst, &Track::heard) > 0;
    for (const SceneObject& object : scene_as_played(take, SheetDetail::Rough).objects) {
        open(*object.sprite, seconds, gives_way ? Heard::UntilBurst : Heard::Throughout);
    }
}

// The resampler keeps to the timestamps, so a late start or a gap is filled with silence.
void FootageSound::open(const Sprite& picture, double seconds, Heard heard) {
    const std::shared_ptr<const Video>& video = picture.extraction().video;
    if (!video || !video->has_sound) {
        return;
    }
    const double start = picture.extraction().options.start + seconds;
    const double seek = video->first_seconds + std::max(0.0, start);
    tracks_.push_back(
        {std::make_unique<FfmpegReader>(
             *video, seek > 0 ? fmt::format("-loglevel error -ss {:.6f}", seek) : "-loglevel error",
             fmt::format("-map 0:a:0 -af aresample={}:async=1:first_pts=0 -ac {} -f f32le",
                         kSampleRate, kChannels)),
         std::llround(std::max(0.0, -start) / kBlockSeconds), heard});
}

void FootageSound::add_to(Block& sum, double clip_seconds) {
    constexpr double kHandOverSeconds = 0.7;
    constexpr float kLoudest = 8;  // A file of floats may hold anything.
    const double angle =
        kPi / 2 * std::clamp((clip_seconds - burst_seconds_) / kHandOverSeconds, 0.0, 1.0);
    for (Track& track : tracks_) {
        if (!track.reader || track.silent_blocks-- > 0) {
            continue;
        }
        Block own{};
        if (track.reader->read({reinterpret_cast<char*>(own.data()), sizeof own}) < sizeof own) {
            if (!track.reader->finish()) {
                refuse_video(track.reader->video(),
                             fmt::format("its sound cannot be decoded ({}); --mute leaves it out",
                                         track.reader->complaint()));
            }
            track.reader.reset();
        }
        const double changing =
            track.heard == Heard::UntilBurst ? std::cos(angle) : std::sin(angle);
        const auto gain = static_cast<float>(track.heard == Heard::Throughout ? 1 : changing);
        for (Stereo& sample : own) {
            for (float& level : sample) {
                level = std::abs(level) < kLoudest ? level * gain : 0;
            }
        }
        mix_into(sum, own);
    }
}

}  // namespace shatterbox
