#pragma once

#include <filesystem>
#include <span>

#include "audio/mixer.hpp"
#include "record/schedule.hpp"
#include "record/spool.hpp"

namespace shatterbox {

/// Plays a take just to hear it, since an encoder needs all the sound before the first frame.
class Soundtrack {
public:
    /// What it has heard is kept in `spool`.
    Soundtrack(const Take& take, Schedule schedule, const std::filesystem::path& spool);

    /// Does up to one tick. True once it has the source, which must be the next one from 0.
    bool hear(int source);
    /// The sound of those frames as 32-bit floats. Throws Error.
    void write(std::span<const int> frames, const std::filesystem::path& file);

private:
    /// For each channel.
    [[nodiscard]] std::size_t samples_in(int source) const;

    Schedule schedule_;
    Session session_;
    Mixer mixer_;
    Spool spool_;
};

}  // namespace shatterbox
