#pragma once

#include <optional>
#include <set>
#include <vector>

#include "audio/mixer.hpp"
#include "record/schedule.hpp"

namespace shatterbox {

/// Plays a take just to hear it, as its clip would go forward and untrimmed. It goes by blocks of
/// samples, and knows nothing of frames.
class SoundPlayer {
public:
    SoundPlayer(const Take& take, const Schedule& schedule);

    /// Does up to one tick, and gives the next block once it has played far enough for that.
    std::optional<Block> next();
    std::vector<std::string> take_warnings() { return session_.take_warnings(); }

private:
    struct Waiting {
        Excitation excitation;
        std::size_t actions = 0;  ///< It is not heard before so many of the script's are shown.
    };

    void play_tick();
    void collect(std::size_t actions);

    Schedule schedule_;
    Session session_;
    Mixer mixer_;
    std::vector<Waiting> waiting_;
    std::set<std::size_t> stops_;
    double first_tick_;
    Moment start_;  ///< Of the next block.
};

}  // namespace shatterbox
