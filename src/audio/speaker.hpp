#pragma once

#include <cstdint>
#include <mutex>

#include "audio/mixer.hpp"

namespace shatterbox {

/// The default audio device. Where there is none, it is silent.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker(Speaker&&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    Speaker& operator=(Speaker&&) = delete;
    ~Speaker();

    /// `volume`, from 0 to 1, holds for all that is playing.
    void play(std::span<const Event> events, const View& view, double volume);
    /// At the volume last given.
    void play(const Sound& sound);

private:
    static void fill(void* self, std::uint8_t* bytes, int count);

    std::mutex mutex_;  ///< The device's thread shares the next two.
    Mixer mixer_;
    float volume_ = 0;
    std::uint32_t device_ = 0;
};

}  // namespace shatterbox
