#include "record/rewinder.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr int kTicksBetweenStills = 2;
constexpr std::size_t kMostBytes = std::size_t{128} << 20U;

int tick_of(const std::shared_ptr<const Checkpoint>& checkpoint) {
    return checkpoint ? checkpoint->tick() : 0;
}

}  // namespace

void Rewinder::drop_oldest() {
    bytes_ -= stills_.front().bytes();
    stills_.pop_front();
}

void Rewinder::follow(const Document& document, const Effects& effects) {
    const Session& session = document.session();
    const bool is_game = !document.replaying() && !document.in_studio() && !document.in_editor() &&
                         document.level() == nullptr;
    if (session_.lock() != document.shared_session() || (!is_game && !resuming_)) {
        *this = {};
        session_ = document.shared_session();
    }
    if (!is_game || wanted_tick_) {
        return;
    }
    const int tick = left_tick_ = session.stage().tick();
    if (const auto latest = session.checkpoints().latest();
        checkpoints_.empty() || tick_of(latest) > tick_of(checkpoints_.back())) {
        checkpoints_.push_back(latest);
    }
    // A replay plays its first tick's actions as it begins, so that one cannot be gone back to.
    if (tick > 0 && (stills_.empty() || tick >= stills_.back().tick() + kTicksBetweenStills)) {
        Still still(session, effects, stills_.empty() ? nullptr : &stills_.back());
        bytes_ += still.bytes();
        stills_.push_back(std::move(still));
    }
    while (stills_.size() > 1 && (stills_[1].tick() <= tick - kMostTicks || bytes_ > kMostBytes)) {
        drop_oldest();
    }
    while (checkpoints_.size() > 1 && !stills_.empty() &&
           tick_of(checkpoints_[1]) <= stills_.front().tick()) {
        checkpoints_.pop_front();
    }
}

void Rewinder::go_back(double ticks) {
    if (!can_go_back() || resuming_) {
        return;
    }
    const double wanted = wanted_tick_.value_or(left_tick_) - ticks;
    wanted_tick_ = wanted;
    while (stills_.size() > 1 && stills_.back().tick() > wanted) {
        bytes_ -= stills_.back().bytes();
        stills_.pop_back();
    }
}

double Rewinder::seconds_back() const {
    return shown() != nullptr ? (left_tick_ - shown()->tick()) * kSecondsPerTick : 0;
}

void Rewinder::resume(Document& document) {
    if (shown() == nullptr || resuming_) {
        return;
    }
    const int tick = shown()->tick();
    while (checkpoints_.size() > 1 && tick_of(checkpoints_.back()) > tick) {
        checkpoints_.pop_back();
    }
    document.rewind(tick, checkpoints_.back());
    session_ = document.shared_session();
    resuming_ = true;
}

void Rewinder::stop() {
    wanted_tick_.reset();
    resuming_ = false;
}

}  // namespace shatterbox
