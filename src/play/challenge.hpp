#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "play/document.hpp"
#include "play/progress.hpp"

namespace shatterbox {

/// Sees that every attempt at a level gets the stars that it earns, however it is left.
class Challenge {
public:
    /// Follows the document's attempt, and settles the one before. Gives the stars of what is being
    /// shown, which are 0 for a loss, the moment that it is decided.
    std::optional<int> follow(const Document& document, Progress& progress);

    /// If the goal is met and the attempt only waits for its verdict, plays on to that at once.
    void settle(Progress& progress);
    /// Of a win that had no card.
    std::optional<std::string> take_news() { return std::exchange(news_, std::nullopt); }

private:
    void record(Progress& progress) const;

    std::shared_ptr<Session> session_;
    bool earns_stars_ = false;
    std::optional<std::string> news_;
    Outcome seen_ = Outcome::Open;
};

}  // namespace shatterbox
