#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "platform/stopwatch.hpp"
#include "play/session.hpp"

namespace shatterbox {

constexpr int kBusyTicks = 5 * kTicksPerSecond;
constexpr int kPileTicks = 10 * kTicksPerSecond;

enum class Target : std::uint8_t { TimesFasterAtLeast, TimesCostAtMost, None };

/// One of our figures beside its peer from the same run.
struct Comparison {
    std::string work;
    double ours = 0;
    std::string peer;
    double theirs = 0;
    Target target = Target::None;
    double limit = 0;
    std::string unit = "ms";
};

using Comparisons = std::vector<Comparison>;

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline double percentile_99(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() * 99 / 100];
}

template <class Work>
double time_ms(Work work) {
    const Stopwatch stopwatch;
    work();
    return stopwatch.milliseconds();
}

template <class Work>
std::vector<double> times_ms(int count, Work work) {
    std::vector<double> times(count);
    std::ranges::generate(times, [&] { return time_ms(work); });
    return times;
}

/// Advances it.
std::vector<double> ticks_ms(Session& session, int ticks);

/// The median of sample(1) to sample(count).
template <class Sample>
double median_of(int count, Sample sample) {
    std::vector<double> values;
    for (int i = 1; i <= count; ++i) {
        values.push_back(sample(i));
    }
    return median(values);
}

/// Calls of operator new on this thread so far.
std::size_t allocation_count();

/// An opaque picture of one colour.
std::shared_ptr<const Sprite> opaque_sprite(Pixel size);

/// A picture that has just been struck into about 2,000 flat shards.
Session struck_pile(const Settings& settings);

Comparisons measure_footage();
Comparisons measure_formats();
Comparisons measure_clicks();
Comparisons measure_first_clicks();
Comparisons measure_ragged_clicks();
Comparisons measure_ragged_ticks();
Comparisons measure_placing();
Comparisons measure_crowds();
Comparisons measure_long_game();
Comparisons measure_frames();
Comparisons measure_piles();
Comparisons measure_stress();
Comparisons measure_pile_growth();
Comparisons measure_crumbling();
Comparisons measure_memory();
Comparisons measure_recording();
Comparisons measure_recording_memory();
Comparisons measure_scrubbing();
Comparisons measure_sound();

}  // namespace shatterbox
