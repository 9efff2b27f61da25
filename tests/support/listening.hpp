#pragma once

#include <string_view>
#include <vector>

#include "audio/voicing.hpp"
#include "scene/scene.hpp"
#include "support/sound_figures.hpp"

namespace shatterbox {

/// Both channels of a sound.
struct Heard {
    Mono left;
    Mono right;

    void add(std::span<const Stereo> samples);
};

/// The default arena, as the window shows it.
View usual_view();

/// At tick 0, in the middle of the default arena, of a square body.
Excitation excitation_on(std::string_view material, Excitation::Kind kind, double size,
                         double speed);

/// With no acoustics, there is no echo.
Heard hear(std::span<const Excitation> excitations, double seconds, double speed = 1,
           const Acoustics& acoustics = {});

/// All that the scene's first ticks give, script included.
std::vector<Excitation> excitations_of(const Scene& scene, int ticks);

/// The picture stands on the floor in the `play` preset, and is struck in its middle at tick 0.
Scene struck_builtin(const std::string& picture, std::string_view material, int seed,
                     const Settings& changes = {});

/// The share of the sound's power that lies between those frequencies.
double share_between(std::span<const double> sound, double low, double high);

/// How many times as strongly the sound's level beats at that rate as at the rates around it.
double beat_at(std::span<const double> sound, double hertz);

}  // namespace shatterbox
