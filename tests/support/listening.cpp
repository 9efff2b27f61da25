#include "support/listening.hpp"

#include <algorithm>
#include <complex>
#include <numeric>

#include "play/session.hpp"
#include "support/scenes.hpp"
#include "support/structures.hpp"

namespace shatterbox {

void Heard::add(std::span<const Stereo> samples) {
    for (const Stereo& sample : samples) {
        left.push_back(sample[0]);
        right.push_back(sample[1]);
    }
}

View usual_view() {
    return View::of_arena(Scene().arena, {1280, 720});
}

Excitation excitation_on(std::string_view material, Excitation::Kind kind, double size,
                         double speed) {
    return {kind, 0, kMiddle, &material_at(material_named(material)), Vec2(size), speed, 1, 600};
}

Heard hear(std::span<const Excitation> excitations, double seconds, double speed,
           const Acoustics& acoustics) {
    Mixer mixer;
    mixer.set_room(acoustics);
    mixer.set_speed(speed);
    for (const Excitation& excitation : excitations) {
        mixer.play(sound_of(excitation, usual_view()),
                   std::llround(excitation.tick * kSecondsPerTick / speed * kSampleRate));
    }
    Heard heard;
    while (static_cast<double>(mixer.now()) < seconds * kSampleRate) {
        heard.add(mixer.render());
    }
    return heard;
}

std::vector<Excitation> excitations_of(const Scene& scene, int ticks) {
    Session session(scene, {});
    std::vector<Excitation> all = session.take_excitations();
    for (int tick = 0; tick < ticks; ++tick) {
        session.advance();
        std::ranges::copy(session.take_excitations(), std::back_inserter(all));
    }
    return all;
}

Scene struck_builtin(const std::string& picture, std::string_view material, int seed,
                     const Settings& changes) {
    Scene scene =
        scene_of({builtin_on({8, 0}, picture, 2.5, material)}, play_seeded(seed, changes));
    scene.actions = {{0, ShatterAction{.point = {8, 1.3}}}};
    return scene;
}

double share_between(std::span<const double> sound, double low, double high) {
    constexpr int kWindow = 2048;
    const Mono power = power_spectrum(sound, kWindow);
    const auto place = [&](double hertz) {
        return power.begin() + std::lround(hertz * kWindow / kSampleRate);
    };
    return std::reduce(place(low), place(high)) / std::reduce(power.begin(), power.end());
}

double beat_at(std::span<const double> sound, double hertz) {
    constexpr int kLevelsASecond = 1000;
    constexpr int kAround = 12;
    const Mono levels = envelope_of(sound, kSampleRate / kLevelsASecond);
    // Each level counts against those near it, or the loudest moment would decide alone.
    Mono evened;
    for (std::span rest(levels); rest.size() > 100; rest = rest.subspan(1)) {
        evened.push_back(rest[50] / (1e-9 + std::reduce(rest.begin(), rest.begin() + 100) / 100) -
                         1);
    }
    const auto power_at = [&](double rate) {
        std::complex<double> sum;
        for (int i = 0; i < std::ssize(evened); ++i) {
            sum += evened[i] * std::polar(1.0, 2 * kPi * rate * i / kLevelsASecond);
        }
        return std::norm(sum);
    };
    const double step = 1.0 * kLevelsASecond / static_cast<double>(evened.size());
    double around = 0;
    for (int steps = 2; steps < 2 + kAround; ++steps) {
        around += power_at(hertz - steps * step) + power_at(hertz + steps * step);
    }
    return power_at(hertz) / (around / (2 * kAround));
}

}  // namespace shatterbox
