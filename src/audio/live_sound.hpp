#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "audio/limiter.hpp"
#include "audio/voicing.hpp"

namespace shatterbox {

/// From where, and how fast, the simulation is being watched.
struct Listener {
    View view{};
    Acoustics acoustics{};
    double speed = 1;       ///< Simulated seconds to the second, as the user asks.
    double share_kept = 1;  ///< Of the ticks that were due, on a machine that cannot keep up.
};

/// The next moments of a finished sound that is being played in a loop.
struct Excerpt {
    /// So many of its samples are before the moment that is shown, since the sound may lag a
    /// little.
    static constexpr int kLeadIn = kSampleRate / 10;

    std::int64_t first = 0;   ///< The place of its first sample in the loop.
    std::int64_t length = 1;  ///< Of the loop, in samples.
    double speed = 1;
    std::vector<Stereo> samples{};
};

/// All that the window plays, as the samples for a device. It never passes full scale.
class LiveSound {
public:
    /// From 0 to 1.
    void set_volume(double volume) { wanted_gain_ = static_cast<float>(volume * volume); }

    /// Takes those of one frame, in order of time. They keep their distances from each other and
    /// from those of the frames before, so that the frames are not heard.
    void hear(std::span<const Excitation> excitations, const Listener& listener);
    void play_verdict(int stars);
    /// Once a frame, for as long as a clip plays. It goes on with no break if it is nearly there.
    void follow(std::optional<Excerpt> excerpt);

    [[nodiscard]] bool is_silent() const { return mixer_.is_silent() && !excerpt_; }

    void render(std::span<Stereo> samples);

private:
    /// None once the excerpt has run out.
    std::optional<Stereo> next_of_clip();
    [[nodiscard]] Block render_clip();
    [[nodiscard]] Block render_block();

    Mixer mixer_;
    // The tick of an excitation that it has placed, and its sample.
    double anchor_tick_ = 0;
    double anchor_sample_ = 0;

    std::optional<Excerpt> excerpt_;
    double clip_place_ = 0;  ///< In the excerpt's samples.
    float clip_gain_ = 0;
    Stereo last_of_clip_{};
    Stereo left_over_{};  ///< The last sample before a jump. It fades, so that there is no click.

    Limiter limiter_{0.89F};
    float wanted_gain_ = 0;
    float gain_ = 0;
    Block block_{};
    std::size_t given_ = kBlockLength;  ///< Of the block's samples.
};

}  // namespace shatterbox
