#include "audio/textures.hpp"

#include <algorithm>
#include <cmath>

#include "audio/body_note.hpp"
#include "audio/resonator.hpp"
#include "fracture/random.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

/// Grows with its size and its speed, and is 1 for one metre at one metre a second.
double vigour_of(const Excitation& excitation) {
    return std::pow(std::min(4.0, excitation.size()), 0.7) *
           std::pow(std::min(10.0, excitation.speed), 0.7);
}

/// What rubs on a body also damps it.
Note rubbed(const Excitation& body, double amplitude, double sharpness, double damping) {
    Excitation unchanging = body;
    unchanging.tick = 0;
    return note_of_body(unchanging, {amplitude, sharpness, damping, Resonator::kPartials});
}

/// The grain of two surfaces catches many times a second.
Texture scrape_of(const Excitation& scrape) {
    const Voice& voice = scrape.material->voice;
    const double amplitude =
        0.006 * vigour_of(scrape) * scrape.material->settings[Setting::Friction];
    const double rise = std::pow(std::clamp(scrape.speed, 0.2, 8.0), 0.3);
    return {.pulse = rubbed(scrape, 1.5 * amplitude, 0.6 * rise, 60),
            .rate = 220 * rise,
            .wander = 0.4,
            .steady = spectrum_of({voice.band.min, 0.6 * voice.band.max * rise}, 0.6 * amplitude)};
}

/// Its bumps come down softly, one after another.
Texture roll_of(const Excitation& roll) {
    const double amplitude = 0.004 * vigour_of(roll);
    const double speed = std::min(10.0, roll.speed);
    return {.pulse = rubbed(roll, amplitude, 0.25, 35),
            .rate = 18 + 14 * speed,
            .regularity = 0.3,
            .wander = 0.5,
            .steady = spectrum_of({50, 180 + 30 * speed}, 1.6 * amplitude)};
}

/// Fibres stick and slip in turn, ever faster as the load grows. What is brittle only ticks.
Texture creak_of(const Excitation& creak) {
    const double fibre = creak.material->voice.fibre;
    const double amplitude = std::lerp(0.032, 0.016, fibre) * vigour_of(creak);
    return {.pulse = rubbed(creak, amplitude, 0.8, 45),
            .rate = std::lerp(45, 75, fibre) * (0.6 + 0.6 * creak.speed),
            .regularity = 0.96 * fibre,
            .wander = 0.55,
            .swell = 0.2};
}

Texture crumble_of(const Excitation& crumble) {
    const Range band = crumble.material->voice.band;
    const double amplitude = 0.035 * vigour_of(crumble);
    return {.pulse = {{}, {{spectrum_of({band.min, 0.7 * band.max}, 2 * amplitude), 0.0015}}},
            .rate = 380,
            .wander = 0.45,
            .steady = spectrum_of({0.3 * band.min, 0.35 * band.max}, 0.7 * amplitude)};
}

/// It crackles over a low roar.
Texture fire_of(const Excitation& fire) {
    const double amplitude = 0.06 * std::pow(std::min(1.0, fire.size()), 0.5);
    Texture texture{.pulse = {{}, {{spectrum_of({1200, 8000}, 3 * amplitude), 0.0008}}},
                    .rate = 55,
                    .wander = 0.6};
    std::ranges::transform(spectrum_of({60, 420}, amplitude),
                           spectrum_of({1500, 7000}, 0.12 * amplitude), texture.steady.begin(),
                           std::plus());
    return texture;
}

/// It hisses and spits.
Texture fuse_texture() {
    return {.pulse = {{}, {{spectrum_of({2500, 12000}, 0.04), 0.0007}}},
            .rate = 160,
            .wander = 0.5,
            .steady = spectrum_of({3500, 11000}, 0.016)};
}

/// Its teeth strike its housing at a rate that follows its turning.
Texture motor_of(const Excitation& motor) {
    constexpr double kAmplitude = 0.005;
    return {.pulse = {{{140, kAmplitude, 0.008},
                       {390, kAmplitude, 0.005},
                       {870, 0.6 * kAmplitude, 0.004},
                       {1900, 0.3 * kAmplitude, 0.003}}},
            .rate = 47 + 34 * std::sqrt(std::min(40.0, motor.speed)),
            .regularity = 1,
            .wander = 0.02,
            .steady = spectrum_of({300, 2500}, 0.15 * kAmplitude)};
}

/// The rush of air is faint, until slow motion leaves room for it.
Texture flight_of(const Excitation& flight) {
    const double speed = std::min(20.0, flight.speed);
    return {.wander = 0.6,
            .steady = spectrum_of({130, 500 + 170 * speed}, 0.0004 * vigour_of(flight)),
            .swell = 1.35};
}

Texture untimed_texture_of(const Excitation& excitation) {
    using enum Excitation::Kind;
    switch (excitation.kind) {
        case Scrape:
            return scrape_of(excitation);
        case Roll:
            return roll_of(excitation);
        case Creak:
            return creak_of(excitation);
        case Crumble:
            return crumble_of(excitation);
        case Fire:
            return fire_of(excitation);
        case Fuse:
            return fuse_texture();
        case Motor:
            return motor_of(excitation);
        default:
            return flight_of(excitation);
    }
}

}  // namespace

Texture texture_of(const Excitation& excitation) {
    Texture texture = untimed_texture_of(excitation);
    texture.seconds = excitation.duration * kSecondsPerTick;
    texture.name = hash_combine(excitation.source, static_cast<std::uint64_t>(excitation.kind));
    return texture;
}

}  // namespace shatterbox
