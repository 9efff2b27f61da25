#pragma once

#include <deque>
#include <memory>

#include "play/checkpoints.hpp"

namespace shatterbox {

/// The scene of a studio, with its undo and redo.
class Revisions {
public:
    struct Revision {
        Scene scene;
        int number = 0;  ///< Each has its own.
        int play = 0;    ///< It is the same for those that differ only in how they are filmed.
        std::shared_ptr<const Checkpoint> checkpoint{};
    };

    explicit Revisions(Scene scene) : all_{{std::move(scene)}} {}

    [[nodiscard]] const Revision& current() const { return all_[current_]; }
    void start_from(std::shared_ptr<const Checkpoint> checkpoint) {
        all_[current_].checkpoint = std::move(checkpoint);
    }

    /// If it `continues`, it takes the place of the current one.
    void add(Scene scene, bool continues);
    /// By -1 to undo, and by 1 to redo. False if there is none to go to.
    bool go(int step);

private:
    std::deque<Revision> all_;
    int current_ = 0;
    int last_number_ = 0;
};

}  // namespace shatterbox
