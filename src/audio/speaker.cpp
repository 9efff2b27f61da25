#include "audio/speaker.hpp"

#include <SDL.h>

#include <utility>

#include "platform/terminal.hpp"

namespace shatterbox {

Speaker::~Speaker() {
    close();
    if (has_subsystem_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::open() {
    SDL_AudioSpec wanted{};
    wanted.freq = kSampleRate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = kChannels;
    wanted.samples = 512;
    wanted.callback = fill;
    wanted.userdata = this;
    // ALSA prints a page of errors where there is no sound card.
    without_error_output([&] {
        if (!has_subsystem_) {
            has_subsystem_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
            SDL_FlushEvent(SDL_AUDIODEVICEADDED);  // Those were there all along.
        }
        device_ = has_subsystem_ ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    });
    if (device_ != 0) {
        SDL_PauseAudioDevice(device_, 0);
    } else {
        seconds_to_next_try_ = kIdleSeconds;
        sound_ = {};
    }
}

void Speaker::close() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
    }
}

bool Speaker::prepare(bool is_sound) {
    if (is_sound && volume_ > 0 && device_ == 0 && seconds_to_next_try_ <= 0) {
        sound_.set_volume(volume_);
        open();
    }
    return device_ != 0 && volume_ > 0;
}

void Speaker::hear(std::span<const Excitation> excitations, const Listener& listener) {
    if (prepare(!excitations.empty())) {
        const std::scoped_lock lock(mutex_);
        sound_.hear(excitations, listener);
    }
}

void Speaker::play_verdict(int stars) {
    if (prepare(true)) {
        const std::scoped_lock lock(mutex_);
        sound_.play_verdict(stars);
    }
}

void Speaker::follow(std::optional<Excerpt> excerpt) {
    const bool is_heard = prepare(excerpt.has_value());
    const std::scoped_lock lock(mutex_);
    sound_.follow(is_heard ? std::move(excerpt) : std::nullopt);
}

void Speaker::handle(const SDL_Event& event) {
    if ((event.type != SDL_AUDIODEVICEADDED && event.type != SDL_AUDIODEVICEREMOVED) ||
        event.adevice.iscapture != 0) {
        return;
    }
    seconds_to_next_try_ = 0;
    if (device_ != 0) {
        close();
        open();
    }
}

void Speaker::update(double elapsed_seconds) {
    seconds_to_next_try_ -= elapsed_seconds;
    {
        const std::scoped_lock lock(mutex_);
        sound_.set_volume(volume_);
        const bool is_idle = sound_.is_silent() || volume_ == 0;
        idle_seconds_ = is_idle && device_ != 0 ? idle_seconds_ + elapsed_seconds : 0;
    }
    if (idle_seconds_ >= kIdleSeconds) {
        close();
        sound_ = {};
    }
}

void Speaker::fill(void* self, std::uint8_t* bytes, int count) {
    Speaker& speaker = *static_cast<Speaker*>(self);
    const std::scoped_lock lock(speaker.mutex_);
    speaker.sound_.render({reinterpret_cast<Stereo*>(bytes), count / sizeof(Stereo)});
}

}  // namespace shatterbox
