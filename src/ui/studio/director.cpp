#include "ui/studio/director.hpp"

#include <imgui.h>

#include "record/storyboard.hpp"

namespace shatterbox {

Director::Director(std::shared_ptr<StudioClip> clip) : clip_(std::move(clip)) {
    follow_document();
    playhead_ = schedule_.first();
}

void Director::revise(Scene scene) {
    clip_->revise(std::move(scene), in_gesture_);
    in_gesture_ =
        in_gesture_ || (clip_->history().current().scene != followed_ && ImGui::IsAnyMouseDown());
    follow_document();
}

void Director::change(const Preset& changes) {
    revise(with_changes(scene(), changes));
}

void Director::follow_document() {
    const std::shared_ptr<const Scene> old =
        std::exchange(followed_, clip_->history().current().scene);
    if (old == followed_) {
        return;
    }
    ++revision_;
    plays_as_filmed_ = plays_as_filmed_ && plays_alike(*old, *followed_);
    const auto end_depends_on = [this] {
        const Framing& framing = schedule_.framing();
        // Where a moving camera is at each tick depends on the timing.
        const Shot& timing = framing.camera().end() > 0 ? shot() : Shot();
        return std::tuple(Schedule::needs_end(take_), framing.view(), framing.camera(),
                          framing.fading(), spec_.look, timing.hold, timing.speed, timing.ramp,
                          timing.seconds, timing.background);
    };
    const auto before = end_depends_on();
    take_ = take_of_scene(*followed_);
    take_.checkpoint = clip_->checkpoint();
    spec_ = spec_of(take_);
    schedule_ = Schedule(take_, spec_, ending_);
    has_composition_ = is_composition(scene());
    tool = offers(tool) ? tool : FrameTool::Strike;
    film_is_stale_ = !plays_as_filmed_ || film_is_stale_ ||
                     (Schedule::needs_end(take_) && end_depends_on() != before);
    if (strike >= scene().actions.size() || !breaks(scene().actions[strike].action)) {
        strike = std::ranges::find_if(scene().actions, breaks, &TimedAction::action) -
                 scene().actions.begin();
    }
}

void Director::follow_end() {
    if (const Ending end = film_.ending().value_or(ending_); std::exchange(ending_, end) != end) {
        const int old_length = schedule_.length();
        const bool counts_from_end = schedule_.runs_backward(frame());
        schedule_ = Schedule(take_, spec_, end);
        // The playhead stays on the moment that it shows, which may have a camera key.
        if (counts_from_end && frame() > 0) {
            playhead_ = std::max(0.0, playhead_ + schedule_.length() - old_length);
        }
    }
}

Moment Director::moment_of(int frame) const {
    return schedule_.moment_at(schedule_.source_of(frame) / spec_.fps);
}

const TickSnapshot* Director::snapshot_of(int frame) const {
    return film_.find(moment_of(frame));
}

bool Director::update(double seconds) {
    in_gesture_ = in_gesture_ && ImGui::IsAnyMouseDown();
    follow_document();
    // A drag that only moves the end plays nothing again until it is over.
    if (film_is_stale_ && (!in_gesture_ || (film_has_shown_ && !plays_as_filmed_))) {
        film_.load(take_, spec_, std::exchange(plays_as_filmed_, true));
        film_is_stale_ = film_has_shown_ = false;
    }
    // It waits for the film and the videos, so that nothing is skipped.
    const bool moves_on = seconds > 0 && !awaits_video && snapshot_of(frame()) != nullptr;
    if (moves_on) {
        const int end = schedule_.first() + schedule_.count();
        playhead_ += seconds * spec_.fps;
        const double beyond = playhead_ - end;
        if (beyond >= 0 || playhead_ < schedule_.first()) {
            // A loop keeps its time as it comes round, for the sound's sake.
            const bool comes_round = beyond >= 0 && beyond < seconds * spec_.fps;
            playhead_ =
                schedule_.first() + (comes_round ? std::fmod(beyond, schedule_.count()) : 0);
        }
    }
    const int last_source =
        std::max({schedule_.source_of(0), schedule_.source_of(schedule_.length() / 2),
                  schedule_.source_of(schedule_.length() - 1)});
    film_.update(moment_of(frame()).tick, schedule_.moment_at(last_source / spec_.fps).tick);
    follow_end();
    film_has_shown_ = film_has_shown_ || snapshot_of(frame()) != nullptr;
    return moves_on;
}

}  // namespace shatterbox
