#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "sim/crumbler.hpp"

namespace shatterbox {

/// A state that undo or redo can go to. Copies share what they hold.
class Memory {
public:
    Memory(const Stage& stage, const Crumbler& crumbler, int revision);

    /// The state that placing `object` led to. It costs the same however much is on the stage.
    [[nodiscard]] Memory after_placing(const Object& object, int revision) const;

    void restore(Stage& stage, Crumbler& crumbler) const;
    [[nodiscard]] int revision() const { return revision_; }
    /// Pieces and fragments that it does not share with the one before.
    [[nodiscard]] std::size_t size() const;

private:
    struct Snapshot {
        Stage::Contents contents;
        Crumbler crumbler;
    };

    std::shared_ptr<const Snapshot> snapshot_;
    /// Since the snapshot. Only the first `placed_count_` are this one's.
    std::shared_ptr<std::vector<Object>> placed_;
    std::size_t placed_count_ = 0;
    int revision_;
};

/// Of those beyond what is worth keeping.
void forget_oldest(std::deque<Memory>& history);

}  // namespace shatterbox
