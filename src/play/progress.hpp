#pragma once

#include <utility>
#include <vector>
#include "formats/progress_file.hpp"

namespace shatterbox {

/// The player's stars, kept in a file and in a copy of it. A damaged file is set aside and never
/// written over. Nothing here throws: what goes wrong is a problem to show to the player.
class Progress {
public:
    explicit Progress(const std::filesystem::path& folder);

    [[nodiscard]] int stars(const std::string& level) const;
    /// Saves it at once, if it is the best so far.
    void record(const std::string& level, int count);
    std::vector<std::string> take_problems() { return std::exchange(problems_, {}); }

private:
    /// Adds what the file has. False if it is missing or was damaged.
    bool merge(const std::filesystem::path& file);
    void save();

    std::filesystem::path file_;
    std::filesystem::path copy_;
    Stars stars_;
    bool writable_ = true;
    std::vector<std::string> problems_;
};

}  // namespace shatterbox
