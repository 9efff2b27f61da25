#include "record/soundtrack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "platform/error.hpp"

namespace shatterbox {

Soundtrack::Soundtrack(const Take& take, Schedule schedule, const std::filesystem::path& spool)
    : schedule_(std::move(schedule)), session_(take.start()), spool_(spool) {}

std::size_t Soundtrack::samples_in(int source) const {
    const auto start_of = [this](int frame) {
        return std::llround(1.0 * frame * kSampleRate / schedule_.fps());
    };
    return start_of(source + 1) - start_of(source);
}

bool Soundtrack::hear(int source) {
    constexpr float kVolume = 0.8F;
    const Moment moment = schedule_.moment_at(source / schedule_.fps());
    const bool arrived = approach(session_, moment);
    for (const Event& event : session_.take_events()) {
        if (const auto sound = Sound::of(event, moment.view);
            sound && event.tick >= schedule_.moment_at(0).tick) {
            mixer_.play(*sound);
        }
    }
    if (arrived) {
        std::vector<float> samples(kChannels * samples_in(source));
        mixer_.render(samples, kVolume);
        spool_.add(std::as_bytes(std::span(samples)));
    }
    return arrived;
}

void Soundtrack::write(std::span<const int> frames, const std::filesystem::path& file) {
    std::ofstream stream(file, std::ios::binary);
    for (const int frame : frames) {
        const int source = schedule_.source_of(frame);
        std::vector<std::array<float, kChannels>> samples(samples_in(source));
        spool_.read(source, std::as_writable_bytes(std::span(samples)));
        if (schedule_.runs_backward(frame)) {
            std::ranges::reverse(samples);
        }
        stream.write(reinterpret_cast<const char*>(samples.data()),
                     static_cast<std::streamsize>(std::span(samples).size_bytes()));
    }
    if (!stream.flush()) {
        throw Error(fmt::format("cannot keep the clip's sound beside the output: {}",
                                std::generic_category().message(errno)));
    }
}

}  // namespace shatterbox
