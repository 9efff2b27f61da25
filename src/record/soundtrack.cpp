#include "record/soundtrack.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {
namespace {

std::int64_t blocks_in(double seconds) {
    return std::llround(seconds / kBlockSeconds);
}

/// Decibels of true peak. It leaves a margin under -1 for meters that look more finely between the
/// samples, and for what a lossy codec adds, which grows as its quality falls.
double ceiling_for(const ClipSpec& spec) {
    constexpr double kLossless = -1.6;
    constexpr Range kLossy{-5.5, -3};
    return spec.format == ClipFormat::Mp4 || spec.format == ClipFormat::WebM
               ? std::lerp(kLossy.min, kLossy.max, spec.quality * spec.quality)
               : kLossless;
}

}  // namespace

Soundtrack::Backward Soundtrack::backward_of(const Shot& shot, const Schedule& schedule) {
    const std::int64_t count = blocks_in(schedule.sound_seconds());
    if (*shot.assemble) {
        const std::int64_t turn = blocks_in(schedule.turning_frame() / schedule.fps());
        return {0, turn, false};
    }
    return *shot.reverse || *shot.loop ? Backward{*shot.loop ? count / 2 : 0, count, true}
                                       : Backward();
}

Soundtrack::Soundtrack(const Take& take, const ClipSpec& spec, const Schedule& schedule, Range part,
                       const std::filesystem::path& out)
    : length_(std::llround((part.max - part.min) * kSampleRate)),
      first_(blocks_in(part.min)),
      count_((length_ + kBlockLength - 1) / kBlockLength),
      backward_(backward_of(take.scene.shot, schedule)),
      player_(take, schedule),
      is_reversed_(*take.scene.shot.reverse),
      footage_(take, schedule, is_reversed_ ? part.min : 0),
      heard_(std::filesystem::path(out) += ".heard"),
      mastering_({*take.scene.shot.loudness, ceiling_for(spec), length_}, out) {
    const std::int64_t last = first_ + count_ - 1;
    for (const std::int64_t block : {first_, backward_.first - 1, backward_.first, last}) {
        to_hear_ = std::max(to_hear_, source_of(std::clamp(block, first_, last)) + 1);
    }
    room_.set_room(room_at(take.settings().whole(Setting::Room)).acoustics);
}

void Soundtrack::hear(Block block) {
    if (!is_reversed_) {
        footage_.add_to(block, static_cast<double>(heard_.count()) * kBlockSeconds);
    }
    heard_.add({block});
}

void Soundtrack::cut_block() {
    const std::int64_t place = first_ + cut_;
    Block block = heard_.read(source_of(place)).block;
    if (runs_backward(place)) {
        std::ranges::reverse(block);
        mix_into(block, room_.echoes_of(block));
    }
    if (is_reversed_) {
        footage_.add_to(block, static_cast<double>(source_of(place)) * kBlockSeconds);
    }
    fade_at_cuts(block, cut_++ * kBlockLength, length_);
    mastering_.add(block);
}

bool Soundtrack::work() {
    constexpr int kBlocksAtATime = 32;
    for (int i = 0; i < kBlocksAtATime; ++i) {
        if (heard_.count() < to_hear_) {
            const std::optional<Block> block = player_.next();
            if (!block) {
                return false;
            }
            hear(*block);
        } else if (cut_ < count_) {
            cut_block();
        } else if (mastering_.work()) {
            return true;
        }
    }
    return false;
}

double Soundtrack::progress() const {
    constexpr double kShareOfHearing = 0.85;
    return kShareOfHearing * static_cast<double>(heard_.count() + cut_) /
           static_cast<double>(to_hear_ + count_);
}

}  // namespace shatterbox
