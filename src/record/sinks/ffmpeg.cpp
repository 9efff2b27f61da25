#include "record/sinks/ffmpeg.hpp"

#include <fmt/core.h>

#include <sstream>

#include "platform/desktop.hpp"
#include "platform/error.hpp"
#include "platform/stopwatch.hpp"

namespace shatterbox {
namespace {

std::filesystem::path find_ffmpeg() {
    const std::optional<std::filesystem::path> found = find_program("ffmpeg");
    if (!found) {
        throw Error(
            fmt::format("video needs ffmpeg, which was not found. {}, or use GIF, WebP, APNG or "
                        "PNG frames, which need none",
                        how_to_get_ffmpeg()));
    }
    return *found;
}

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

}  // namespace

Ffmpeg::Ffmpeg(const std::string& arguments, const std::filesystem::path& folder,
               std::filesystem::path purpose)
    : purpose_(std::move(purpose)),
      process_(find_ffmpeg(), words_of("-nostdin -loglevel error -xerror " + arguments), folder) {}

void Ffmpeg::fail(int status) const {
    constexpr int kSignalled = 128;
    const std::string& said = process_.printed();
    throw Error(fmt::format("{}: ffmpeg {}{}{}", purpose_.string(),
                            status > kSignalled && status < 2 * kSignalled - 1
                                ? fmt::format("was ended by signal {}", status - kSignalled)
                                : "failed",
                            said.empty() ? "" : ": ", said.substr(0, said.find('\n'))));
}

bool Ffmpeg::ready() {
    if (stopped_reading_) {
        if (const std::optional<int> status = process_.finish()) {
            fail(*status);
        }
        return false;
    }
    if (!unsent_.empty()) {
        const std::optional<std::size_t> taken = process_.write_some(unsent_);
        stopped_reading_ = !taken;
        unsent_.remove_prefix(taken.value_or(0));
    }
    return unsent_.empty();
}

bool Ffmpeg::finish() {
    const std::optional<int> status = ready() ? process_.finish() : std::nullopt;
    // Some versions exit with 0 after failing to write the end of the file.
    if (status && (*status != 0 || process_.printed().find("rror") != std::string::npos)) {
        fail(*status);
    }
    return status.has_value();
}

std::string Ffmpeg::wait() {
    constexpr double kPatienceMs = 20'000;
    for (const Stopwatch waited; !finish();) {
        if (waited.milliseconds() > kPatienceMs) {
            throw Error(purpose_.string() + ": ffmpeg does not answer");
        }
    }
    return process_.printed();
}

}  // namespace shatterbox
