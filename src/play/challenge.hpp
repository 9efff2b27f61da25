#pragma once

#include <optional>
#include "play/progress.hpp"
#include "play/session.hpp"

namespace shatterbox {

/// A level being played, over any number of attempts.
class Challenge {
public:
    /// From the first attempt, or a saved one. Stars count only if no flag sets what the
    /// level fixes.
    explicit Challenge(const Session& first);

    [[nodiscard]] const Level& level() const { return *scene_.level; }
    [[nodiscard]] bool earns_stars() const { return earns_stars_; }
    void earn_no_stars() { earns_stars_ = false; }

    /// A fresh attempt, with the sliders where the player left them.
    [[nodiscard]] Session retry() const { return {scene_, overrides_}; }
    /// Follows the attempt. Gives its stars, which are 0 for a loss, the moment that it is decided.
    std::optional<int> follow(const Session& attempt, Progress& progress);

private:
    Scene scene_;
    Settings overrides_;
    bool earns_stars_;
    Outcome seen_ = Outcome::Open;
};

}  // namespace shatterbox
