#pragma once

#include <deque>
#include <future>
#include <memory>
#include <optional>

#include "record/schedule.hpp"
#include "record/tick_snapshot.hpp"

namespace shatterbox {

/// Plays a take on another thread and keeps a snapshot of each tick, so that any moment can be
/// drawn at once, in any order.
class Film {
public:
    /// A take that needs more than this is kept around the tick that is wanted, and is played again
    /// to go back from there.
    static constexpr std::size_t kMostBytes = std::size_t{192} << 20U;

    explicit Film(std::size_t most_bytes = kMostBytes) : most_bytes_(most_bytes) {}

    /// If it `plays_alike`, only its end has to be found again, and the snapshots stay.
    void load(const Take& take, const ClipSpec& spec, bool plays_alike = false);

    /// Often, and it never waits. It plays to `wanted` first, and then on to `last`. Throws what
    /// the simulation does.
    void update(double wanted_tick, double last_tick);
    [[nodiscard]] int loads() const { return loads_; }
    [[nodiscard]] bool busy() const { return batch_.valid(); }

    /// Null until it has been played. It is good until the next update.
    [[nodiscard]] const TickSnapshot* find(const Moment& moment) const;
    /// The ticks that it holds.
    [[nodiscard]] Range held() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// As an EndWatch gives it, once that is known.
    [[nodiscard]] std::optional<Ending> ending() const { return ending_; }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    class Player;
    struct Batch {
        std::vector<TickSnapshot> snapshots;
        std::optional<Ending> ending{};
        std::vector<std::string> warnings{};
    };

    void rewind(bool keeps_snapshots);
    void keep(Batch batch);
    void make_room(int wanted);

    std::size_t most_bytes_;
    std::shared_ptr<const Take> take_;
    ClipSpec spec_;
    std::deque<TickSnapshot> snapshots_;
    std::size_t bytes_ = 0;
    bool has_gap_ = false;  ///< It has played on to find the end, with no room for the snapshots.
    int loads_ = 0;
    bool needs_end_ = false;
    std::optional<Ending> ending_;
    std::vector<std::string> warnings_;
    std::shared_ptr<Player> player_;
    bool batch_is_stale_ = false;
    std::future<Batch> batch_;
};

}  // namespace shatterbox
