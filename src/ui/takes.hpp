#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "record/recording.hpp"

namespace shatterbox {

struct Workbench;

/// The take that is running, and those that are being turned into files.
class Takes {
public:
    [[nodiscard]] bool running() const { return maker_.has_value(); }
    [[nodiscard]] bool rendering() const { return !queue_.empty(); }
    [[nodiscard]] double seconds() const { return maker_ ? maker_->cues().back().seconds : 0; }

    /// The tick at which this session's last take began.
    [[nodiscard]] std::optional<int> last_start() const { return last_start_; }
    void forget_last() { last_start_.reset(); }

    /// Throws Error if the file could not be written.
    void toggle(Workbench& bench);
    /// Makes a file of that stretch of the session. Throws Error as toggle does.
    void record_span(const Workbench& bench, int first_tick, int last_tick);

    /// Once a frame: notes a cue, and renders for a few milliseconds.
    void update(Workbench& bench, double elapsed_seconds);

    /// A progress bar with a button to cancel.
    void draw(Workbench& bench);

private:
    void render(Take take, const Workbench& bench);

    std::optional<TakeMaker> maker_;
    std::optional<int> last_start_;
    std::deque<std::unique_ptr<Recording>> queue_;
};

}  // namespace shatterbox
