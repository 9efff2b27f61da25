#include "audio/voicing.hpp"

#include <algorithm>
#include <cmath>

#include "audio/body_note.hpp"
#include "audio/textures.hpp"

namespace shatterbox {
namespace {

/// Metres a second: the speed for which the amplitudes here are given.
constexpr double kUsualSpeed = 8;
constexpr double kLargestHeard = 5;  ///< Metres.

/// Real sounds differ far more than a loudspeaker can, so size and speed count for less here.
double strength_of(const Excitation& excitation) {
    const double speed = excitation.speed / kUsualSpeed;
    const double size = std::min(kLargestHeard, excitation.size());
    // The shards of a shower fall on each other, and are muffled. A large slab is heard through it.
    const double muffling = std::pow(1 + excitation.crowd / (1 + std::pow(size, 4) / 4), -0.33);
    return muffling * std::pow(size, 0.7) *
           (speed < 1 ? speed : std::pow(std::min(speed, 5.0), 0.4));
}

/// Kilograms, as a solid thing.
double heft_of(const Excitation& excitation) {
    const Material& material = *excitation.material;
    return material.density * material.bulk.heft *
           std::pow(std::min(kLargestHeard, excitation.size()), 2);
}

/// The floor's and the air's answer to a weight. It is lower and longer for a heavier one.
void add_thump(Note& note, double kilograms, double amplitude) {
    constexpr double kHalfHeard = 60;  // Kilograms.
    const double weight = kilograms / (kilograms + kHalfHeard);
    const double hertz = std::lerp(125, 52, weight);
    const double seconds = std::lerp(0.025, 0.09, weight);
    note.partials.push_back({hertz, amplitude * weight, seconds});
    note.noises.push_back({spectrum_of({0.8 * hertz, 3 * hertz}, amplitude * weight), seconds});
}

/// It fills one to three resonators, but for one partial, which is for a thump.
std::size_t partials_for(const Excitation& excitation) {
    constexpr double kMetresPerResonator = 0.4;
    const auto resonators =
        static_cast<std::size_t>(std::min(3.0, 1 + excitation.size() / kMetresPerResonator));
    return resonators * Resonator::kPartials - 1;
}

Note knock_of(const Excitation& knock) {
    // The ground takes a ring away, and sooner from what is rough.
    const double damping = 18 * std::sqrt(knock.material->voice.grit);
    const double amplitude = 0.065 * strength_of(knock);
    const double sharpness = std::pow(std::clamp(knock.speed / kUsualSpeed, 0.05, 2.0), 0.25);
    Note note = note_of_body(knock, {amplitude, sharpness, damping, partials_for(knock)});
    if (const double kilograms = heft_of(knock); kilograms > 2) {
        add_thump(note, kilograms, 0.9 * amplitude);
    }
    return note;
}

Note clash_of(const Excitation& clash) {
    constexpr double kDampingInAir = 5;
    constexpr double kHalfGrazing = 2.2;  // Metres. A larger shard is grazed by only a small part.
    const double amplitude = 0.32 * strength_of(clash) / (1 + clash.size() / kHalfGrazing);
    Note note = note_of_body(clash, {amplitude, 1.1, kDampingInAir, partials_for(clash)});
    // What has fibres does not part cleanly, but tears and snaps.
    note.noises.push_back(
        {spectrum_of({1500, 7000}, 2 * amplitude * clash.material->voice.fibre), 0.002});
    return note;
}

Note crack_of(const Excitation& crack) {
    const Voice& voice = crack.material->voice;
    const double amplitude = 0.045 * std::pow(strength_of(crack), 0.7);
    Note note = note_of_body(crack, {0.35 * amplitude, 2, 50, 8});
    note.noises.push_back({spectrum_of({1.5 * voice.band.min, 4 * voice.band.max}, 1.6 * amplitude),
                           0.0005 + 0.0012 * voice.fibre});
    return note;
}

Note pop_of(const Excitation& pop) {
    const double amplitude = 0.3 * std::pow(std::min(kLargestHeard, pop.size()), 0.4);
    const double hertz = 170 / std::sqrt(std::clamp(pop.size(), 0.2, 3.0));
    return {{{hertz, amplitude, 0.018}, {2.3 * hertz, 0.5 * amplitude, 0.01}},
            {{spectrum_of({300, 9000}, 2 * amplitude), 0.002},
             {spectrum_of({150, 2200}, amplitude), 0.012}}};
}

Note break_of(const Excitation& hit) {
    if (hit.material->nature == Nature::Floats) {
        return pop_of(hit);
    }
    const Voice& voice = hit.material->voice;
    const double amplitude = 0.2 * strength_of(hit);
    const double bulk =
        std::sqrt(std::min(kLargestHeard, hit.size())) * std::min(1.0, hit.speed / kUsualSpeed);
    // It rings only for as long as it is whole.
    Note note = note_of_body(hit, {0.45 * amplitude, 1, 14, partials_for(hit)});
    note.noises.push_back(
        {spectrum_of({voice.band.min, 4 * voice.band.max}, 0.4 * amplitude), 0.008});
    note.noises.push_back(
        {spectrum_of({voice.band.min, (1.2 + 2 * voice.fibre) * voice.band.max}, 0.55 * amplitude),
         (0.012 + 0.06 * voice.grit + 0.02 * voice.fibre) * bulk});
    add_thump(note, 2 * heft_of(hit), 0.8 * amplitude);
    return note;
}

/// A crack like a whip's, and the twang of what is left.
Note snap_of(const Excitation& snap) {
    const double hertz = 190 / std::sqrt(std::clamp(snap.sides.x, 0.5, 8.0));
    Note note{{},
              {{spectrum_of({1200, 9000}, 0.4), 0.0015}, {spectrum_of({500, 4000}, 0.07), 0.035}}};
    for (int harmonic = 1; harmonic <= 8; ++harmonic) {
        note.partials.push_back({hertz * harmonic, 0.1 / harmonic, 0.11 / std::sqrt(harmonic)});
    }
    return note;
}

/// The lower its pitch, the longer each part of it rolls on.
Note blast_of(const Excitation& blast) {
    const double amplitude = 0.3 * strength_of(blast);
    const double length = std::pow(std::clamp(blast.size(), 0.3, 8.0) / 2, 0.4);
    return {{{48 / std::sqrt(length), 0.9 * amplitude, 0.16 * length}},
            {{spectrum_of({200, 9000}, 1.2 * amplitude), 0.008},
             {spectrum_of({120, 2000}, 0.6 * amplitude), 0.09 * length},
             {spectrum_of({35, 260}, 0.7 * amplitude), 0.35 * length}}};
}

Note note_of(const Excitation& excitation) {
    using enum Excitation::Kind;
    switch (excitation.kind) {
        case Clash:
            return clash_of(excitation);
        case Crack:
            return crack_of(excitation);
        case Break:
            return break_of(excitation);
        case Snap:
            return snap_of(excitation);
        case Blast:
            return blast_of(excitation);
        default:
            return knock_of(excitation);
    }
}

/// Adds the others that it stands for, as noise.
void multiply(Note& note, double count) {
    const auto scale = [](Noise& noise, double factor) {
        for (float& power : noise.spectrum) {
            power *= static_cast<float>(factor);
        }
    };
    for (Noise& noise : note.noises) {
        // They come at other moments of the tick, so what is shorter than that is smeared out.
        constexpr double kSmearSeconds = 0.008;
        const double seconds = std::max(noise.seconds, kSmearSeconds * (1 - 1 / count));
        scale(noise, count * noise.seconds / seconds);
        noise.seconds = seconds;
    }
    scale(note.noises.emplace_back(noise_like(note.partials)), count - 1);
}

/// What is beyond the edge of the view is fainter.
Stereo gains_at(Vec2 position, const View& view) {
    constexpr double kWidth = 0.9;  // At 1, the edge of the view is heard by one ear alone.
    const Vec2 offset = (position - view.centre) / (view.bounds().size() / 2.0);
    const double outside = std::max(0.0, std::max(std::abs(offset.x), std::abs(offset.y)) - 1);
    const Vec2 gains = direction((1 + kWidth * std::clamp(offset.x, -1.0, 1.0)) * kPi / 4) /
                       std::sqrt(1 + outside);
    return {static_cast<float>(gains.x), static_cast<float>(gains.y)};
}

}  // namespace

Voiced sound_of(const Excitation& excitation, const View& view) {
    if (excitation.lasts()) {
        Texture texture = texture_of(excitation);
        texture.pulse.gains = gains_at(excitation.position, view);
        return texture;
    }
    Note note = note_of(excitation);
    if (excitation.count > 1) {
        multiply(note, excitation.count);
    }
    note.gains = gains_at(excitation.position, view);
    return note;
}

std::vector<Note> notes_of_verdict(int stars) {
    constexpr std::array kRising{659.3, 784.0, 1046.5};  // E, G and C.
    constexpr std::array kFalling{293.7, 233.1};         // D and B flat.
    std::vector<Note> notes;
    for (const double hertz :
         stars > 0 ? std::span<const double>(kRising).first(stars) : kFalling) {
        notes.push_back({{{hertz, 0.2, 0.3}, {2 * hertz, 0.06, 0.15}}});
    }
    return notes;
}

}  // namespace shatterbox
