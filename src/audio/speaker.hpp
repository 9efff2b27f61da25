#pragma once

#include <cstdint>
#include <mutex>

#include "audio/live_sound.hpp"

union SDL_Event;

namespace shatterbox {

/// The default audio device. It is open only while there is something to hear, because an open one
/// keeps Windows awake. Where there is none, it is silent.
class Speaker {
public:
    /// After the last sound, it stays open for so long. It also waits so long between two tries.
    static constexpr double kIdleSeconds = 4;

    Speaker() = default;
    Speaker(const Speaker&) = delete;
    Speaker(Speaker&&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    Speaker& operator=(Speaker&&) = delete;
    ~Speaker();

    /// From 0 to 1. At 0 no device is opened.
    void set_volume(double volume) { volume_ = volume; }

    // These are as LiveSound has them.
    void hear(std::span<const Excitation> excitations, const Listener& listener);
    void play_verdict(int stars);
    void follow(std::optional<Excerpt> excerpt);

    /// When a device is plugged in or out, the sound moves to the one that is then the default.
    void handle(const SDL_Event& event);
    /// Often, also while the window is idle.
    void update(double elapsed_seconds);

    /// SDL's number for the device while it is open, and otherwise 0.
    [[nodiscard]] std::uint32_t device() const { return device_; }

private:
    static void fill(void* self, std::uint8_t* bytes, int count);

    /// Opens the device if there `is_sound`. True if one is open.
    bool prepare(bool is_sound);
    void open();
    void close();

    std::mutex mutex_;  ///< The device's thread shares the next.
    LiveSound sound_;
    double volume_ = 0;
    std::uint32_t device_ = 0;
    bool has_subsystem_ = false;
    double idle_seconds_ = 0;
    double seconds_to_next_try_ = 0;
};

}  // namespace shatterbox
