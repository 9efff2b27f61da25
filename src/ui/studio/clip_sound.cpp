#include "ui/studio/clip_sound.hpp"

#include <imgui.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "record/soundtrack.hpp"

namespace shatterbox {
namespace {

/// Whether the sound of one will do for the other, until that has its own.
bool keep_time(const Scene& a, const Scene& b) {
    const auto timing_of = [](const Shot& shot) {
        return std::tuple(*shot.seconds, *shot.hold, *shot.speed, *shot.ramp, *shot.reverse,
                          *shot.loop);
    };
    return timing_of(a.shot) == timing_of(b.shot) && plays_alike(a, b);
}

}  // namespace

ClipSound::Made::Made() : scratch(std::filesystem::temp_directory_path() / "") {}

std::unique_ptr<ClipSound::Made> ClipSound::make(const Take& take, const ClipSpec& spec,
                                                 const Schedule& schedule,
                                                 const std::stop_token& stop) {
    auto made = std::make_unique<Made>();
    const std::filesystem::path path = made->scratch.path() / "sound.wav";
    Soundtrack soundtrack(take, spec, schedule, {0, schedule.length() / schedule.fps()}, path);
    while (!soundtrack.work()) {
        if (stop.stop_requested()) {
            return nullptr;
        }
    }
    made->length = soundtrack.length();
    made->file.open(path, std::ios::binary);
    std::array<Stereo, kSamplesPerPeak> samples{};
    for (std::int64_t first = 0; first + kSamplesPerPeak <= made->length;
         first += kSamplesPerPeak) {
        read_wav_samples(made->file, first, samples);
        made->peaks.push_back(peak_of(samples));
    }
    return made;
}

void ClipSound::update(const Director& director) {
    if (std::exchange(revision_, director.revision()) != revision_) {
        if (!keep_time(std::exchange(scene_, director.scene()), director.scene())) {
            made_.reset();
        }
        if (making_) {
            making_->cancel();
        }
        is_owed_ = true;
    }
    if (making_ && is_ready(making_->result)) {
        auto result = std::move(making_->result);
        making_.reset();
        if (!is_owed_) {
            made_ = result.get();
        }
    }
    // The picture comes first, and a drag would only have it begun again and again.
    if (is_owed_ && !making_ && director.is_timed() && !director.film().busy() &&
        !ImGui::IsAnyMouseDown()) {
        is_owed_ = false;
        making_.emplace([take = director.take(), spec = director.spec(),
                         schedule = director.schedule()](const std::stop_token& stop) {
            return make(take, spec, schedule, stop);
        });
    }
}

std::span<const float> ClipSound::peaks() const {
    return made_ ? made_->peaks : std::span<const float>();
}

std::optional<Excerpt> ClipSound::excerpt(const Director& director, double speed) {
    constexpr double kSecondsAhead = 0.4;  // It lasts through a slow frame.
    const Schedule& schedule = director.schedule();
    const auto sample_of = [&](double frame) {
        return std::min<std::int64_t>(std::llround(frame / schedule.fps() * kSampleRate),
                                      made_ ? made_->length : 0);
    };
    const std::int64_t start = sample_of(schedule.first());
    const std::int64_t length = sample_of(schedule.first() + schedule.count()) - start;
    if (length <= 0) {
        return std::nullopt;
    }
    const auto in_loop = [&](std::int64_t place) { return (place % length + length) % length; };
    Excerpt excerpt{in_loop(sample_of(director.playhead()) - start - Excerpt::kLeadIn), length,
                    speed};
    excerpt.samples.resize(Excerpt::kLeadIn + std::lround(kSecondsAhead * speed * kSampleRate));
    std::int64_t place = excerpt.first;
    for (std::span rest(excerpt.samples); !rest.empty(); place = 0) {
        const std::span run = rest.first(std::min<std::int64_t>(std::ssize(rest), length - place));
        read_wav_samples(made_->file, start + place, run);
        fade_at_cuts(run, place, length);
        rest = rest.subspan(run.size());
    }
    return excerpt;
}

}  // namespace shatterbox
