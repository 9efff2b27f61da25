#pragma once

#include <optional>
#include "ui/workbench.hpp"

namespace shatterbox {

/// Says that an attempt is won or lost, and offers what to do next.
class VerdictCard {
public:
    /// At the top of `area`, if the session has a verdict.
    void draw(Workbench& bench, const Bounds& area);
    [[nodiscard]] bool animating() const;

private:
    std::optional<double> seconds_shown_;
};

}  // namespace shatterbox
