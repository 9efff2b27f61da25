#include "record/film.hpp"

#include <algorithm>
#include <set>

#include "platform/background.hpp"
#include "platform/stopwatch.hpp"
#include "record/end_watch.hpp"
#include "record/schedule.hpp"

namespace shatterbox {
namespace {

constexpr double kTickRounding = 1e-6;
/// A change waits for the batch that is being played. One that is waited for may take longer.
constexpr double kBatchMs = 40;
constexpr double kWaitedBatchMs = 200;
constexpr int kTicksAhead = kTicksPerSecond / 2;

int tick_of(double fractional) {
    return std::max(0, static_cast<int>(std::ceil(fractional - kTickRounding)));
}

std::pair<int, std::size_t> place_of(const TickSnapshot& snapshot) {
    return {snapshot.tick(), snapshot.actions()};
}

}  // namespace

/// Only the thread of the batch uses it.
class Film::Player {
public:
    Player(std::shared_ptr<const Take> take, ClipSpec spec)
        : take_(std::move(take)), spec_(std::move(spec)) {}

    /// Past `until_tick` and for at least `ticks`, or as far as it gets in the time.
    Batch play(int until_tick, int ticks, double milliseconds) {
        const Stopwatch spent;
        if (!running_) {
            running_ = std::make_unique<Running>(*take_, spec_);
        }
        until_tick = std::max(until_tick, running_->session.stage().tick() + ticks - 1);
        Batch batch;
        do {
            running_->play_tick(batch.snapshots);
        } while (running_->session.stage().tick() <= until_tick &&
                 spent.milliseconds() < milliseconds);
        if (running_->watch.done()) {
            batch.ending = running_->watch.ending();
        }
        batch.warnings = running_->session.take_warnings();
        return batch;
    }

private:
    struct Running {
        Running(const Take& take, const ClipSpec& spec) : session(take.start()), watch(take, spec) {
            const Schedule schedule(take, spec);
            first_tick = static_cast<int>(schedule.moment_at(0).tick);
            stops = schedule.stops();
        }

        void note(std::vector<TickSnapshot>& snapshots) {
            effects.notice(session.take_events(), session.stage().tick());
            if (session.stage().tick() >= first_tick) {
                snapshots.emplace_back(session, effects, last ? &*last : nullptr,
                                       session.actions_played());
                last = snapshots.back();
            }
        }

        void play_tick(std::vector<TickSnapshot>& snapshots) {
            note(snapshots);
            for (auto stop = stops.upper_bound(session.actions_played());
                 stop != stops.end() && session.play_script(*stop); ++stop) {
                note(snapshots);
            }
            watch.watch(session, effects);
            session.step();
        }

        Session session;
        Effects effects;
        EndWatch watch;
        int first_tick = 0;
        std::set<std::size_t> stops;
        std::optional<TickSnapshot> last;
    };

    std::shared_ptr<const Take> take_;
    ClipSpec spec_;
    std::unique_ptr<Running> running_;
};

void Film::load(const Take& take, const ClipSpec& spec, bool plays_alike) {
    take_ = std::make_shared<const Take>(take);
    spec_ = spec;
    ++loads_;
    needs_end_ = Schedule::needs_end(take);
    ending_.reset();
    rewind(plays_alike);
}

void Film::rewind(bool keeps_snapshots) {
    player_ = std::make_shared<Player>(take_, spec_);
    batch_is_stale_ = busy();
    has_gap_ = false;
    if (!keeps_snapshots) {
        snapshots_.clear();
        bytes_ = 0;
    }
}

void Film::keep(Batch batch) {
    ending_ = ending_ ? ending_ : batch.ending;
    std::ranges::move(batch.warnings, std::back_inserter(warnings_));
    for (TickSnapshot& snapshot : batch.snapshots) {
        if (!has_gap_ && (snapshots_.empty() || place_of(snapshot) > place_of(snapshots_.back()))) {
            bytes_ += snapshot.bytes();
            snapshots_.push_back(std::move(snapshot));
        }
    }
}

void Film::make_room(int wanted) {
    while (bytes_ > most_bytes_ && wanted + kTicksAhead > held().max &&
           held().min < std::min<double>(wanted, held().max)) {
        // The snapshots of one tick go together.
        for (const int oldest = snapshots_.front().tick(); snapshots_.front().tick() == oldest;) {
            bytes_ -= snapshots_.front().bytes();
            snapshots_.pop_front();
        }
    }
}

void Film::update(double wanted_tick, double last_tick) {
    if (busy() && is_ready(batch_)) {
        Batch batch = batch_.get();
        if (!std::exchange(batch_is_stale_, false)) {
            keep(std::move(batch));
        }
    }
    const int wanted = tick_of(wanted_tick);
    make_room(wanted);
    if (busy() || !player_) {
        return;
    }
    const bool is_held = find({wanted_tick}) != nullptr;
    if (!is_held && (has_gap_ || wanted < held().min)) {
        rewind(false);
    }
    const bool is_full = is_held && bytes_ > most_bytes_;
    if (!is_held || (!is_full && !has_gap_ && held().max < tick_of(last_tick)) ||
        (needs_end_ && !ending_)) {
        has_gap_ = has_gap_ || is_full;
        batch_ = in_background([player = player_, is_held, wanted, last = tick_of(last_tick)] {
            return is_held ? player->play(last, kTicksAhead, kBatchMs)
                           : player->play(wanted, 1, kWaitedBatchMs);
        });
    }
}

Range Film::held() const {
    return snapshots_.empty()
               ? Range{0, -1}
               : Range{1.0 * snapshots_.front().tick(), 1.0 * snapshots_.back().tick()};
}

const TickSnapshot* Film::find(const Moment& moment) const {
    const int tick = tick_of(moment.tick);
    const auto of_tick = std::ranges::equal_range(snapshots_, tick, {}, &TickSnapshot::tick);
    if (of_tick.empty()) {
        return nullptr;
    }
    // An action is not shown before the picture has reached its tick.
    const auto later =
        tick > moment.tick + kTickRounding
            ? of_tick.begin()
            : std::ranges::upper_bound(of_tick, moment.actions, {}, &TickSnapshot::actions);
    return later == of_tick.begin() ? &*later : &*(later - 1);
}

}  // namespace shatterbox
