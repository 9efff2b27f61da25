#pragma once

#include <memory>
#include <vector>

#include "audio/block.hpp"
#include "record/schedule.hpp"
#include "video/ffmpeg_reader.hpp"

namespace shatterbox {

/// The own sound of a take's videos, a block at a time. Where one picture falls away from a video,
/// the sound goes over to that. Each call may throw Error.
class FootageSound {
public:
    /// Its first block is at that second of the videos' time. A take that was played in the sandbox
    /// has none, as the sandbox had none.
    FootageSound(const Take& take, const Schedule& schedule, double seconds);

    /// Adds the next block. `clip_seconds` are those of the forward clip that it goes with.
    void add_to(Block& sum, double clip_seconds);

private:
    enum class Heard : std::uint8_t { Throughout, UntilBurst, FromBurst };
    struct Track {
        std::unique_ptr<FfmpegReader> reader;  ///< Null once it has ended.
        std::int64_t silent_blocks = 0;        ///< Before it begins.
        Heard heard = Heard::Throughout;
    };

    void open(const Sprite& picture, double seconds, Heard heard);

    std::vector<Track> tracks_;
    double burst_seconds_ = 0;
};

}  // namespace shatterbox
