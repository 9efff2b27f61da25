#include "play/daily_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {

int today() {
    const auto now = std::chrono::system_clock::now();
    return std::max(
        0, static_cast<int>(std::chrono::floor<std::chrono::days>(now).time_since_epoch().count()));
}

BestScores::BestScores(const std::filesystem::path& folder) : file_(folder / "runs.json") {
    try {
        merge();
    } catch (const Error&) {
        scores_.clear();  // The player is told when there is a score to record.
    }
}

void BestScores::merge() {
    if (std::error_code missing; std::filesystem::exists(file_, missing)) {
        for (const auto& [day, score] : load_scores(file_)) {
            scores_[day] = std::max(scores_[day], score);
        }
    }
}

int BestScores::on(int day) const {
    const auto found = scores_.find(day);
    return found != scores_.end() ? found->second : 0;
}

int BestScores::ever() const {
    int best = 0;
    for (const auto& entry : scores_) {
        best = std::max(best, entry.second);
    }
    return best;
}

void BestScores::record(int day, int score) {
    if (score <= on(day)) {
        return;
    }
    scores_[day] = score;
    try {
        merge();  // Another window may have scored meanwhile.
    } catch (const NewerFileError&) {
        throw;
    } catch (const Error& error) {
        const std::filesystem::path kept = set_aside(file_);
        save_scores(scores_, file_);
        throw Error(fmt::format("{}. It is kept as {}", error.what(), kept.string()));
    }
    save_scores(scores_, file_);
}

}  // namespace shatterbox
