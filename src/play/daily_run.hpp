#pragma once

#include <filesystem>
#include <string>

#include "formats/progress_file.hpp"
#include "levels/referee.hpp"

namespace shatterbox {

/// Days since 1970, in UTC, so that everyone has the same rooms.
int today();

/// Room after room, until one is failed.
struct DailyRun {
    int day = 0;
    int room = 1;
    int score = 0;                    ///< Of the rooms that have been judged.
    Outcome outcome = Outcome::Open;  ///< Of this room.
    bool is_best = false;             ///< Of the day, so far.
};

/// The best scores, kept in a file. A damaged one is set aside, and never written over.
class BestScores {
public:
    explicit BestScores(const std::filesystem::path& folder);

    [[nodiscard]] int on(int day) const;
    [[nodiscard]] int ever() const;
    /// Saves it at once, if it is the day's best. Throws Error, having kept it for this window.
    void record(int day, int score);

private:
    void merge();

    std::filesystem::path file_;
    Scores scores_;
};

}  // namespace shatterbox
