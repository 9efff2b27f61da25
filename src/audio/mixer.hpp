#pragma once

#include <span>
#include <vector>

#include "audio/sound.hpp"

namespace shatterbox {

/// Plays sounds together, up to a number of voices.
class Mixer {
public:
    static constexpr std::size_t kMaxVoices = 20;

    Mixer() { voices_.reserve(kMaxVoices); }

    [[nodiscard]] std::size_t voice_count() const { return voices_.size(); }

    /// With every voice in use, it takes the quietest one's place if it is louder.
    void play(const Sound& sound);

    /// Fills left and right samples in turn, each from -1 to 1. It allocates nothing.
    void render(std::span<float> samples, float volume);

private:
    std::vector<Sound> voices_;
};

}  // namespace shatterbox
