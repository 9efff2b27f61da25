#include "record/rewinder.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr int kTicksBetweenSnapshots = 2;
constexpr std::size_t kMostBytes = std::size_t{128} << 20U;

}  // namespace

void Rewinder::drop_oldest() {
    bytes_ -= snapshots_.front().bytes();
    snapshots_.pop_front();
}

void Rewinder::follow(const Sandbox& sandbox, const Effects& effects) {
    const Session& session = sandbox.session();
    const bool is_game = !sandbox.replaying();
    if (session_.lock() != sandbox.shared_session() || (!is_game && !resuming_)) {
        *this = {};
        session_ = sandbox.shared_session();
    }
    if (!is_game || wanted_tick_) {
        return;
    }
    const int tick = left_tick_ = session.stage().tick();
    // A replay plays its first tick's actions as it begins, so that one cannot be gone back to.
    if (tick > 0 &&
        (snapshots_.empty() || tick >= snapshots_.back().tick() + kTicksBetweenSnapshots)) {
        TickSnapshot snapshot(session, effects, snapshots_.empty() ? nullptr : &snapshots_.back());
        bytes_ += snapshot.bytes();
        snapshots_.push_back(std::move(snapshot));
    }
    while (snapshots_.size() > 1 &&
           (snapshots_[1].tick() <= tick - Checkpoints::kRewindTicks || bytes_ > kMostBytes)) {
        drop_oldest();
    }
}

void Rewinder::go_back(double ticks) {
    if (!can_go_back() || resuming_) {
        return;
    }
    const double wanted = wanted_tick_.value_or(left_tick_) - ticks;
    wanted_tick_ = wanted;
    while (snapshots_.size() > 1 && snapshots_.back().tick() > wanted) {
        bytes_ -= snapshots_.back().bytes();
        snapshots_.pop_back();
    }
}

double Rewinder::seconds_back() const {
    return shown() != nullptr ? (left_tick_ - shown()->tick()) * kSecondsPerTick : 0;
}

void Rewinder::resume(Sandbox& sandbox) {
    if (shown() == nullptr || resuming_) {
        return;
    }
    sandbox.rewind(shown()->tick());
    session_ = sandbox.shared_session();
    resuming_ = true;
}

void Rewinder::stop() {
    wanted_tick_.reset();
    resuming_ = false;
}

}  // namespace shatterbox
