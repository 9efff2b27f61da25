#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <variant>
#include <vector>

#include "audio/reverb.hpp"
#include "audio/sustain.hpp"

namespace shatterbox {

/// What an excitation is heard as.
using Voiced = std::variant<Note, Texture>;

/// Plays sounds together in a room, each from its own sample on. Its cost is bounded, since a note
/// that finds no resonator joins the wash. What it gives may pass full scale.
class Mixer {
public:
    static constexpr std::size_t kMostResonators = 128;
    static constexpr std::size_t kMostSustains = 16;

    /// The count of samples that it has given.
    [[nodiscard]] std::int64_t now() const { return now_; }
    [[nodiscard]] std::size_t resonator_count() const { return resonators_.size(); }
    /// True if nothing but echoes is left to hear.
    [[nodiscard]] bool is_idle() const { return waiting_.empty() && !is_ringing(); }
    [[nodiscard]] bool is_silent() const { return is_idle() && reverb_.is_silent(); }

    void set_room(const Acoustics& acoustics) { reverb_.set_room(acoustics); }
    /// In simulated seconds to the second. At 0, what lasts goes on for ever.
    void set_speed(double speed) { speed_ = speed; }

    /// From that sample on, or at once if that is past.
    void play(Voiced sound, std::int64_t sample) { waiting_.emplace(sample, std::move(sound)); }

    Block render();

private:
    [[nodiscard]] bool is_ringing() const;
    void start(const Note& note, int offset);
    void start(Texture texture, int offset);
    /// Null if all are in use for something louder.
    Resonator* resonator_for(std::span<const Partial> partials);
    void follow_speed();

    std::multimap<std::int64_t, Voiced> waiting_;
    std::vector<Resonator> resonators_;
    std::vector<Sustain> sustains_;
    Wash wash_;
    Reverb reverb_;
    std::int64_t now_ = 0;
    double speed_ = 1;
    double heard_speed_ = 1;  ///< It glides after the speed.
    Tempo tempo_{};
};

}  // namespace shatterbox
