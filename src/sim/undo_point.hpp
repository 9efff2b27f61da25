#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "sim/crumbler.hpp"

namespace shatterbox {

/// No more points than this are kept.
constexpr std::size_t kMaxUndos = 50;

/// A moment of play that an `undo` or `redo` action can go to. Copies share what they hold.
class UndoPoint {
public:
    UndoPoint(const Stage& stage, const Crumbler& crumbler);

    /// The state that placing `object` led to. It costs the same however much is on the stage.
    [[nodiscard]] UndoPoint after_placing(const Object& object) const;

    void restore(Stage& stage, Crumbler& crumbler) const;
    /// Pieces and fragments that it does not share with the one before.
    [[nodiscard]] std::size_t size() const;

    /// The caller's name for the action between this point and the present, or 0 if it gave none.
    int tag = 0;

private:
    struct Snapshot {
        Stage::Contents contents;
        Crumbler crumbler;
    };

    std::shared_ptr<const Snapshot> snapshot_;
    /// Since the snapshot. Only the first `placed_count_` are this one's.
    std::shared_ptr<std::vector<Object>> placed_;
    std::size_t placed_count_ = 0;
};

/// Drops the oldest points once they hold more than is worth keeping.
void forget_oldest(std::deque<UndoPoint>& history);

}  // namespace shatterbox
