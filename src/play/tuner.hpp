#pragma once

#include "play/session.hpp"

namespace shatterbox {

/// Tune mode: takes the last strike back and makes it again, over and over and whenever a slider
/// moves.
class Tuner {
public:
    [[nodiscard]] bool enabled() const { return enabled_; }
    void toggle() { enabled_ = !enabled_; }

    /// Once a frame. True if it redid the strike.
    bool update(Session& session);

private:
    bool enabled_ = false;
    Settings seen_;
};

}  // namespace shatterbox
