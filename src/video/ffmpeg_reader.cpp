#include "video/ffmpeg_reader.hpp"

#include <fmt/core.h>

#include "platform/desktop.hpp"
#include "platform/numbers.hpp"
#include "platform/stopwatch.hpp"

namespace shatterbox {
namespace {

constexpr double kPatienceMs = 60'000;

std::filesystem::path ffmpeg_for(const Video& video) {
    const std::optional<std::filesystem::path> found = find_program("ffmpeg");
    if (!found) {
        refuse_video(video,
                     fmt::format("it needs ffmpeg, which was not found. {}", how_to_get_ffmpeg()));
    }
    return *found;
}

std::vector<std::string> arguments_for(const Video& video, const std::string& input_options,
                                       const std::string& output_options) {
    std::vector<std::string> arguments;
    const auto add = [&](std::string_view words) {
        for (const std::string_view word : split(words, ' ')) {
            if (!word.empty()) {
                arguments.emplace_back(word);
            }
        }
    };
    add(fmt::format("-nostdin -nostats -hide_banner -protocol_whitelist file -f {} {} -i",
                    video.demuxer, input_options));
    arguments.push_back("file:" + video.file.string());
    add(output_options + " pipe:1");
    return arguments;
}

}  // namespace

FfmpegReader::FfmpegReader(const Video& video, const std::string& input_options,
                           const std::string& output_options)
    : video_(video),
      process_(ffmpeg_for(video), arguments_for(video, input_options, output_options),
               video.file.root_path(), ChildProcess::Output::Data) {}

std::size_t FfmpegReader::read(std::span<char> room, const std::stop_token& stop) {
    std::size_t filled = 0;
    for (Stopwatch silent; filled < room.size() && !stop.stop_requested();) {
        const std::optional<std::size_t> count = process_.read_data(room.subspan(filled));
        if (!count) {
            break;
        }
        filled += *count;
        if (*count > 0) {
            silent = {};
        } else if (silent.milliseconds() > kPatienceMs) {
            refuse_video(video_, "ffmpeg does not answer");
        }
    }
    return filled;
}

bool FfmpegReader::finish() {
    std::optional<int> status;
    for (const Stopwatch waited; !status && waited.milliseconds() < kPatienceMs;) {
        status = process_.finish();
    }
    return status == 0;
}

std::string FfmpegReader::complaint() const {
    std::string line = printed().substr(0, printed().find_first_of("\r\n"));
    // Such as "[h264 @ 0x5581] ", of which there may be several.
    while (line.starts_with('[') && line.find("] ") != std::string::npos) {
        line.erase(0, line.find("] ") + 2);
    }
    if (const std::string name = "file:" + video_.file.string() + ": "; line.starts_with(name)) {
        line.erase(0, name.size());
    }
    return line;
}

}  // namespace shatterbox
