#include "audio/body_note.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "audio/plate_modes.hpp"
#include "fracture/random.hpp"

namespace shatterbox {
namespace {

/// Of a material's lowest band: modes below this stir too little air to be worth a resonator.
constexpr double kLowestModeShare = 0.35;
constexpr double kHighestModeShare = 4;
/// A shard is no rectangle, so its higher modes are off by up to this share.
constexpr double kDetuning = 0.06;
/// Modes that have less weight than this in all ring faintly, and are not made up to full strength.
constexpr double kLeastWeight = 0.25;
/// Of the ring of a body that has more modes than partials: the share that is a wash of the rest.
constexpr double kShareOfDenseModes = 0.2;

double ring_seconds(const Voice& voice, double hertz, double damping) {
    return 1 / (kPi * voice.loss * hertz + damping);
}

/// At most so many of its modes, spread over them all, each with its share of the energy as its
/// amplitude.
std::vector<Partial> choose_partials(const std::vector<double>& modes, const Excitation& body,
                                     const Touching& touching, Range band) {
    Random shape(body.source);
    Random place(hash_combine(body.source, std::bit_cast<std::uint64_t>(body.tick)));
    const std::size_t count = std::min(touching.most_partials, modes.size());
    std::vector<Partial> partials;
    partials.reserve(count);
    double total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double detuning = i == 0 ? 1 : 1 + shape.between(-kDetuning, kDetuning);
        const double hertz = std::min(kHighestHertz, modes[i * modes.size() / count] * detuning);
        const double weight = share_within(band, hertz) * std::pow(place.between(0.4, 1), 2);
        partials.push_back(
            {hertz, weight, ring_seconds(body.material->voice, hertz, touching.damping)});
        total += weight;
    }
    for (Partial& partial : partials) {
        // Partials that all started upward would add up to a spike.
        partial.amplitude = std::copysign(
            std::sqrt(partial.amplitude / std::max(kLeastWeight, total)), place.between(-1, 1));
    }
    return partials;
}

}  // namespace

Note note_of_body(const Excitation& excitation, const Touching& touching) {
    const Voice& voice = excitation.material->voice;
    const double size = std::clamp(excitation.size(), 0.04, 6.0);
    // A small body stops sooner, and so stirs higher pitches. It cannot give off low ones.
    const Range band{voice.band.min * std::pow(size, -0.35),
                     voice.band.max * touching.sharpness * std::pow(size, -0.35)};
    const std::vector<double> modes = plate_modes(
        glm::max(excitation.sides, 1e-4), voice.pitch,
        {kLowestModeShare * band.min, std::min(kHighestHertz, kHighestModeShare * band.max)});
    Note note{choose_partials(modes, excitation, touching, band)};
    const double dense = modes.size() > 2 * note.partials.size() ? kShareOfDenseModes : 0;
    const double ring = touching.amplitude * std::sqrt(1 - voice.grit);
    for (Partial& partial : note.partials) {
        partial.amplitude *= ring * std::sqrt(2 * (1 - dense));
    }
    if (dense > 0) {
        const Range upper{std::max(band.min, modes[modes.size() / 2]), band.max};
        const double middle = std::sqrt(upper.min * upper.max);
        note.noises.push_back({spectrum_of(upper, ring * std::sqrt(dense)),
                               ring_seconds(voice, middle, touching.damping)});
    }
    constexpr double kClickSeconds = 0.0007;
    constexpr double kCrunchSeconds = 0.03;  // Of a body one metre across that is all grit.
    note.noises.push_back(
        {spectrum_of({band.min, 2.5 * band.max}, touching.amplitude), kClickSeconds});
    note.noises.push_back(
        {spectrum_of({band.min, 1.6 * band.max}, touching.amplitude * std::sqrt(voice.grit)),
         kCrunchSeconds * voice.grit * std::sqrt(size)});
    return note;
}

}  // namespace shatterbox
