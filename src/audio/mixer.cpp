#include "audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shatterbox {

bool Mixer::is_ringing() const {
    return !resonators_.empty() || !sustains_.empty() || !wash_.is_silent();
}

Resonator* Mixer::resonator_for(std::span<const Partial> partials) {
    if (resonators_.size() < kMostResonators) {
        return &resonators_.emplace_back();
    }
    // The one that is cut off must be faint beside the one that starts, or it would click.
    constexpr double kMasking = 2;
    double level = 0;
    for (const Partial& partial : partials) {
        level += std::abs(partial.amplitude);
    }
    Resonator& faintest = *std::ranges::min_element(resonators_, {}, &Resonator::level);
    return kMasking * faintest.level() < level ? &(faintest = Resonator()) : nullptr;
}

void Mixer::start(const Note& note, int offset) {
    for (const Noise& noise : note.noises) {
        wash_.add(noise, note.gains, offset);
    }
    for (std::span rest(note.partials); !rest.empty();) {
        const std::span some = rest.first(std::min<std::size_t>(Resonator::kPartials, rest.size()));
        if (Resonator* resonator = resonator_for(some)) {
            resonator->tune(some, note.gains, tempo_);
            resonator->strike(offset, 1);
        } else {
            wash_.add(noise_like(some), note.gains, offset);
        }
        rest = rest.subspan(some.size());
    }
}

void Mixer::start(Texture texture, int /*offset*/) {
    if (const auto same = std::ranges::find(sustains_, texture.name, &Sustain::name);
        same != sustains_.end()) {
        same->renew(std::move(texture), tempo_);
    } else if (sustains_.size() < kMostSustains) {
        Sustain& sustain = sustains_.emplace_back(texture.name + now_);
        sustain.renew(std::move(texture), tempo_);
    }
}

void Mixer::follow_speed() {
    constexpr double kGlideSeconds = 0.03;
    constexpr double kUnheardChange = 0.002;
    const double wanted = std::min(1.0, speed_);
    if (std::abs(wanted - heard_speed_) <= kUnheardChange * std::max(wanted, 0.01)) {
        return;
    }
    heard_speed_ =
        std::lerp(heard_speed_, wanted, is_ringing() ? kBlockSeconds / kGlideSeconds : 1);
    tempo_ = Tempo::at_speed(heard_speed_);
    for (Resonator& resonator : resonators_) {
        resonator.retune(tempo_);
    }
    for (Sustain& sustain : sustains_) {
        sustain.retune(tempo_);
    }
    wash_.retune(tempo_);
    reverb_.stretch(1 / tempo_.pitch);
}

Block Mixer::render() {
    constexpr float kInaudible = 2e-5F;
    follow_speed();
    while (!waiting_.empty() && waiting_.begin()->first < now_ + kBlockLength) {
        auto due = waiting_.extract(waiting_.begin());
        const auto offset = static_cast<int>(std::max<std::int64_t>(0, due.key() - now_));
        std::visit([&](auto& sound) { start(std::move(sound), offset); }, due.mapped());
    }
    now_ += kBlockLength;
    Block block{};
    if (is_ringing()) {
        LaneBlock lanes{};
        for (Resonator& resonator : resonators_) {
            resonator.add_to(lanes);
        }
        for (Sustain& sustain : sustains_) {
            sustain.add_to(lanes, wash_, speed_, tempo_);
        }
        wash_.add_to(lanes);
        std::ranges::transform(lanes, block.begin(), [](const auto& sides) {
            return Stereo{sum_of(sides[0]), sum_of(sides[1])};
        });
        std::erase_if(resonators_, [](const Resonator& each) { return each.level() < kInaudible; });
        std::erase_if(sustains_, [](const Sustain& each) { return each.is_over(); });
    }
    mix_into(block, reverb_.echoes_of(block));
    return block;
}

}  // namespace shatterbox
