#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "record/schedule.hpp"

namespace shatterbox {

/// What the user should know of a clip's timing: that it misses its break, or where a stinger
/// covers the frame.
std::vector<std::string> notes_on_timing(const Take& take, const Schedule& schedule);

/// Looks at a clip's frames, to say so if it shows nothing or next to nothing happens in it.
class IdleWatch {
public:
    void add(const Image& frame);
    /// For a clip of so many frames, once it has seen each that differs.
    [[nodiscard]] std::optional<std::string> note(int frames) const;

private:
    static constexpr std::size_t kEnoughDifferent = 3;

    std::set<std::size_t> digests_;
    bool has_seen_something_ = false;
};

}  // namespace shatterbox
