#include "audio/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {

void Mixer::play(const Sound& sound) {
    if (voices_.size() < kMaxVoices) {
        voices_.push_back(sound);
    } else if (Sound& quietest = *std::ranges::min_element(voices_, {}, &Sound::level);
               quietest.level() < sound.level()) {
        quietest = sound;
    }
}

void Mixer::render(std::span<float> samples, float volume) {
    constexpr float kInaudible = 2e-4F;
    std::ranges::fill(samples, 0.0F);
    for (Sound& voice : voices_) {
        voice.add_to(samples);
    }
    std::erase_if(voices_, [](const Sound& voice) { return voice.level() < kInaudible; });
    for (float& sample : samples) {
        sample = volume * sample /
                 std::sqrt(1 + sample * sample);  // A soft limit: a cascade never clips.
    }
}

}  // namespace shatterbox
