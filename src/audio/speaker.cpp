#include "audio/speaker.hpp"

#include <SDL.h>

#include "platform/terminal.hpp"

namespace shatterbox {

Speaker::Speaker() {
    SDL_AudioSpec wanted{};
    wanted.freq = kSampleRate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = kChannels;
    wanted.samples = 512;
    wanted.callback = fill;
    wanted.userdata = this;
    // ALSA prints a page of errors where there is no sound card.
    without_error_output([&] {
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
            device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
            SDL_PauseAudioDevice(device_, 0);
        }
    });
}

Speaker::~Speaker() {
    SDL_CloseAudioDevice(device_);
}

void Speaker::play(std::span<const Event> events, const View& view, double volume) {
    const std::scoped_lock lock(mutex_);
    volume_ = static_cast<float>(volume * volume);  // Nearer to how loud it seems.
    for (const Event& event : events) {
        if (const std::optional<Sound> sound = Sound::of(event, view);
            sound && device_ != 0 && volume > 0) {
            mixer_.play(*sound);
        }
    }
}

void Speaker::play(const Sound& sound) {
    const std::scoped_lock lock(mutex_);
    if (device_ != 0 && volume_ > 0) {
        mixer_.play(sound);
    }
}

void Speaker::fill(void* self, std::uint8_t* bytes, int count) {
    Speaker& speaker = *static_cast<Speaker*>(self);
    const std::scoped_lock lock(speaker.mutex_);
    speaker.mixer_.render({reinterpret_cast<float*>(bytes), count / sizeof(float)},
                          speaker.volume_);
}

}  // namespace shatterbox
