#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "frame/event.hpp"
#include "geometry/view.hpp"

namespace shatterbox {

constexpr int kSampleRate = 48000;
constexpr int kChannels = 2;

/// Between the notes of a verdict, and between the stars that appear with them.
constexpr double kSecondsBetweenStars = 0.22;

/// One synthesised sound: a burst of filtered noise, and rings that die away.
class Sound {
public:
    /// What the event sounds like from `view`, if it makes a sound.
    static std::optional<Sound> of(const Event& event, const View& view);

    /// A rising note for each star, or two falling ones for none.
    static Sound of_verdict(int stars);

    /// The amplitude still to come.
    [[nodiscard]] float level() const;

    /// Adds its next left and right samples.
    void add_to(std::span<float> samples);

private:
    /// A phasor that turns and shrinks with each sample.
    struct Partial {
        float real = 0;
        float imaginary = 0;
        float turn_real = 0;
        float turn_imaginary = 0;
        int delay = 0;  ///< Samples.
    };

    void add_ring(double hertz, double amplitude, double decay_seconds, double delay_seconds);
    void set_noise(double hertz, double amplitude, double decay_seconds);

    std::array<Partial, 12> partials_{};
    std::size_t partial_count_ = 0;
    float noise_level_ = 0;
    float noise_fade_ = 0;
    float noise_follow_ = 0;  ///< The low-pass filter's step.
    std::array<float, 2> noise_filter_{};
    std::uint32_t noise_state_ = 1;
    std::array<float, kChannels> gains_{};
};

}  // namespace shatterbox
