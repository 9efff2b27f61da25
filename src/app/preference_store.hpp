#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "formats/preferences_file.hpp"

namespace shatterbox {

/// The window's preferences, which are written as they change, so that no end of the run loses
/// them.
class PreferenceStore {
public:
    /// A damaged file is set aside, not written over. The flags' `look` holds for this run only.
    PreferenceStore(std::filesystem::path file, const Look& look);

    [[nodiscard]] Preferences& now() { return now_; }
    /// Gives what went wrong in reading or writing, once.
    std::optional<std::string> take_problem() { return std::exchange(problem_, std::nullopt); }

    /// Writes a change at once, unless another was written within the last half second.
    void update(double elapsed_seconds);
    void write();

private:
    std::filesystem::path file_;
    Preferences now_;
    Preferences written_;  ///< `now_` was this when it was last written, or first read.
    std::optional<std::string> problem_;
    double seconds_to_wait_ = 0;
    bool failing_ = false;
};

}  // namespace shatterbox
