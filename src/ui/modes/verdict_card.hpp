#pragma once

#include <optional>
#include "levels/referee.hpp"
#include "play/open_documents.hpp"
#include "ui/commands.hpp"
#include "ui/modes/level_panel.hpp"

namespace shatterbox {

/// Says that an attempt is won or lost, and offers what to do next.
class VerdictCard {
public:
    /// At the top of `area`, if there is a verdict.
    void draw(const Referee& referee, Trial trial, const OpenDocuments& documents,
              Commands& commands, const Bounds& area);
    [[nodiscard]] bool animating() const;

private:
    std::optional<double> seconds_shown_;
};

}  // namespace shatterbox
