#include "record/clip_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "record/build_up.hpp"
#include "record/played_scene.hpp"

namespace shatterbox {
namespace {

std::optional<std::string> note_on_missed_break(const Take& take, const Schedule& schedule) {
    const std::optional<int> burst = burst_tick(take.scene, take.flags);
    if (!burst || schedule.count() < 2 || !take.scene.shot.cues->empty() || take.scene.is_replay ||
        schedule.moment_at(schedule.last_source() / schedule.fps()).tick > *burst) {
        return std::nullopt;
    }
    const double seconds = schedule.seconds_of(*burst + 1);
    if (schedule.moment_at(seconds).tick < *burst + 0.5) {
        return "nothing falls apart in it, because the ramp stops the action before that";
    }
    return fmt::format(
        "nothing falls apart in it, because that would come {:.2f} s in and it gets only as far as "
        "{:.2f} s; make it longer, or shorten the hold",
        seconds, schedule.last_source() / schedule.fps());
}

}  // namespace

std::vector<std::string> notes_on_timing(const Take& take, const Schedule& schedule) {
    std::vector<std::string> notes;
    if (std::optional<std::string> note = note_on_missed_break(take, schedule)) {
        notes.push_back(*std::move(note));
    }
    if (const int frame = schedule.turning_frame() - schedule.first();
        *take.scene.shot.assemble && frame >= 0 && frame < schedule.count()) {
        notes.push_back(covers_frame(take)
                            ? fmt::format("the transition point for OBS is {:.0f} ms (frame {})",
                                          1000 * frame / schedule.fps(), frame)
                            : "it never covers the whole frame, so it has no transition point; a "
                              "fill would cover it");
    }
    return notes;
}

void IdleWatch::add(const Image& frame) {
    if (digests_.size() < kEnoughDifferent) {
        digests_.insert(std::hash<std::string_view>()(frame.bytes()));
        has_seen_something_ =
            has_seen_something_ ||
            std::ranges::adjacent_find(frame.pixels(), std::not_equal_to()) != frame.pixels().end();
    }
}

std::optional<std::string> IdleWatch::note(int frames) const {
    constexpr int kFewFrames = 8;
    if (digests_.size() == 1 && !has_seen_something_) {
        return "every frame is empty; the zoom, the offset or the trim may leave the picture out";
    }
    if (digests_.size() < kEnoughDifferent && frames > kFewFrames) {
        return fmt::format(
            "nothing moves in it, and its frames are {}; check its length, hold, speed and trim",
            digests_.size() == 1 ? "all the same" : "of only two kinds");
    }
    return std::nullopt;
}

}  // namespace shatterbox
