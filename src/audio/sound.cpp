#include "audio/sound.hpp"

#include <algorithm>
#include <bit>

#include "fracture/random.hpp"

namespace shatterbox {
namespace {

/// The first modes of a free plate, as multiples of its lowest.
constexpr std::array kModes{1.0, 1.73, 2.33, 3.91};
constexpr double kMaxHertz = 14000;
constexpr int kTinkles = 8;

/// The factor for each sample that leaves a third after `seconds`.
double fade_per_sample(double seconds) {
    return std::exp(-1 / (seconds * kSampleRate));
}

}  // namespace

void Sound::add_ring(double hertz, double amplitude, double decay_seconds, double delay_seconds) {
    if (hertz < kMaxHertz) {
        const Vec2 turn = direction(2 * kPi * hertz / kSampleRate) * fade_per_sample(decay_seconds);
        partials_.at(partial_count_++) = {static_cast<float>(amplitude), 0,
                                          static_cast<float>(turn.x), static_cast<float>(turn.y),
                                          static_cast<int>(delay_seconds * kSampleRate)};
    }
}

void Sound::set_noise(double hertz, double amplitude, double decay_seconds) {
    const double follow = 1 - std::exp(-2 * kPi * std::min(hertz, kMaxHertz) / kSampleRate);
    noise_follow_ = static_cast<float>(follow);
    noise_level_ = static_cast<float>(amplitude / std::sqrt(follow));  // The filter takes the rest.
    noise_fade_ = static_cast<float>(fade_per_sample(decay_seconds));
}

std::optional<Sound> Sound::of(const Event& event, const View& view) {
    if (event.material == nullptr) {
        return std::nullopt;
    }
    Random random(
        hash_combine(event.tick, std::bit_cast<std::uint64_t>(event.position.x + event.size)));
    const Voice& voice = event.material->voice;
    const double size = std::clamp(event.size, 0.08, 4.0);
    const double pitch = voice.pitch / std::sqrt(size) * random.between(0.85, 1.18);
    const double loudness = std::min(1.0, event.force / 10) * std::pow(size / 4, 0.3);
    const auto strike = [&](Sound& sound, double amplitude) {
        for (const double mode : kModes) {
            sound.add_ring(pitch * mode * random.between(0.97, 1.03),
                           amplitude * random.between(0.5, 1) / mode, voice.decay / std::sqrt(mode),
                           0);
        }
    };

    Sound sound;
    if (event.kind == Event::Kind::Break || event.kind == Event::Kind::Release) {
        strike(sound, 0.25 * loudness);
        sound.set_noise(pitch * 6, loudness * (0.5 + voice.noise), 0.025 + 0.06 * voice.noise);
        for (int i = 0; i < kTinkles; ++i) {
            sound.add_ring(pitch * random.between(1.5, 6), loudness * random.between(0.04, 0.16),
                           voice.decay * 0.5, random.between(0.005, 0.2));
        }
    } else if (event.kind == Event::Kind::Crack) {
        strike(sound, 0.12 * loudness);
        sound.set_noise(pitch * 8, loudness * (0.3 + 0.5 * voice.noise), 0.02);
    } else if (event.kind == Event::Kind::Clink) {
        strike(sound, 0.3 * loudness * (1 - 0.5 * voice.noise));
        sound.set_noise(pitch * 4, 0.6 * loudness * voice.noise, 0.012);
    } else if (event.kind == Event::Kind::Crumble) {
        sound.set_noise(voice.pitch * random.between(1.5, 4), random.between(0.02, 0.07), 0.02);
    } else {
        sound.set_noise(260, std::min(2.0, 0.4 + event.force / 10), 0.22);
        sound.add_ring(52, 0.7, 0.2, 0);
    }
    const double across =
        std::clamp(view.world_to_screen()(event.position).x / view.size.x, 0.0, 1.0);
    const Vec2 gains = direction((0.2 + 0.6 * across) * kPi / 2);
    sound.gains_ = {static_cast<float>(gains.x), static_cast<float>(gains.y)};
    sound.noise_state_ = random.below(1 << 30);
    return sound;
}

Sound Sound::of_verdict(int stars) {
    constexpr std::array kRising{659.3, 784.0, 1046.5};  // E, G and C.
    constexpr std::array kFalling{293.7, 233.1};         // D and B flat.
    Sound sound;
    double delay = 0;
    for (const double hertz :
         stars > 0 ? std::span<const double>(kRising).first(stars) : kFalling) {
        sound.add_ring(hertz, 0.2, 0.3, delay);
        sound.add_ring(2 * hertz, 0.06, 0.15, delay);
        delay += kSecondsBetweenStars;
    }
    sound.gains_.fill(0.7F);
    return sound;
}

float Sound::level() const {
    float total = noise_level_;
    for (const Partial& partial : std::span(partials_).first(partial_count_)) {
        total += std::abs(partial.real) + std::abs(partial.imaginary);
    }
    return total;
}

void Sound::add_to(std::span<float> samples) {
    constexpr float kSilent = 1e-6F;  // Going on from here would reach denormals, which are slow.
    for (std::size_t i = 0; i + 1 < samples.size(); i += kChannels) {
        float value = 0;
        if (noise_level_ > kSilent) {
            noise_state_ = noise_state_ * 1664525U + 1013904223U;
            const float white = static_cast<float>(noise_state_ >> 8U) * 0x1p-23F - 1;
            noise_filter_[0] += (white - noise_filter_[0]) * noise_follow_;
            noise_filter_[1] += (noise_filter_[0] - noise_filter_[1]) * noise_follow_;
            value = noise_filter_[1] * noise_level_;
            noise_level_ *= noise_fade_;
        }
        for (Partial& partial : std::span(partials_).first(partial_count_)) {
            if (partial.delay > 0) {
                --partial.delay;
            } else if (std::abs(partial.real) + std::abs(partial.imaginary) > kSilent) {
                const float real =
                    partial.real * partial.turn_real - partial.imaginary * partial.turn_imaginary;
                partial.imaginary =
                    partial.real * partial.turn_imaginary + partial.imaginary * partial.turn_real;
                partial.real = real;
                value += partial.imaginary;
            }
        }
        samples[i] += value * gains_[0];
        samples[i + 1] += value * gains_[1];
    }
}

}  // namespace shatterbox
