// Prints the figures of the sound on its input, as cells of a table. scripts/compare-sounds runs
// it.

#include <fmt/core.h>

#include <cstdio>

#include "support/sound_figures.hpp"

int main() {
    shatterbox::Mono sound;
    for (double sample = 0; std::fread(&sample, sizeof(sample), 1, stdin) == 1;) {
        sound.push_back(sample);
    }
    if (shatterbox::rms_of(sound) == 0) {
        std::fputs("The input has no sound. It must be one channel of doubles at 48 kHz.\n",
                   stderr);
        return 1;
    }
    const shatterbox::SoundFigures figures = shatterbox::figures_of(sound);
    fmt::print("{:.0f} | {:.0f} | {:.0f} | {:.0f} | {:.2f}\n", figures.attack, figures.onsets,
               figures.centroid, figures.bandwidth, figures.decay);
}
