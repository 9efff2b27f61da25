#include "video/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image/codec.hpp"
#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/numbers.hpp"
#include "video/ffmpeg_report.hpp"
#include "video/frame_stream.hpp"

namespace shatterbox {
namespace {

struct Container {
    std::string_view demuxer;
    std::string_view extensions;  ///< Only for listing files: a container is told by its bytes.
    std::string_view signatures;
    std::size_t packet_bytes = 0;  ///< If it is not 0, the signature starts every packet.
};

// ffmpeg is told which one it has, so it never takes a file for a playlist.
constexpr auto kContainers = std::to_array<Container>({
    {"mov", ".mp4 .mov .m4v .3gp", "????ftyp|????moov|????mdat|????wide|????free|????skip"},
    {"matroska", ".webm .mkv", "\x1a\x45\xdf\xa3"},
    {"avi", ".avi", "RIFF????AVI "},
    {"flv", ".flv", "FLV\x01"},
    {"mpeg", ".mpg .mpeg .vob", std::string_view("\0\0\1\xba", 4)},
    {"asf", ".wmv", "\x30\x26\xb2\x75"},
    {"ogg", ".ogv", "OggS"},
    {"mxf", ".mxf", "\x06\x0e\x2b\x34"},
    {"yuv4mpegpipe", ".y4m", "YUV4MPEG2"},
    {"nut", ".nut", "nut/multimedia"},
    {"mpegts", ".ts", "G", 188},
    {"mpegts", ".mts .m2ts", "????G", 192},
});

constexpr std::size_t kTellingBytes = 2048;

bool is_playlist(std::string_view start) {
    return has_signature(start, "#EXTM3U|\xef\xbb\xbf#EXTM3U|ffconcat|[playlist]") ||
           (start.starts_with('<') && has_within(start, "<MPD"));
}

/// Null for a picture, since HEIC, AVIF and some raw photos start as an MP4 does.
const Container* container_of(std::string_view start) {
    const auto* found = std::ranges::find_if(kContainers, [&](const Container& one) {
        constexpr std::size_t kPackets = 5;
        for (std::size_t packet = 0; packet < kPackets; ++packet) {
            const std::size_t at = std::min(start.size(), packet * one.packet_bytes);
            if (!has_signature(start.substr(at), one.signatures)) {
                return false;
            }
        }
        return true;
    });
    return found != kContainers.end() && !starts_as_picture(start) ? found : nullptr;
}

/// A GIF says how often it plays again, and a PNG how often it plays in all.
int plays_of(std::string_view bytes, bool is_gif) {
    const std::string_view mark = is_gif ? "NETSCAPE2.0\3\1" : "acTL";
    const std::size_t at = bytes.find(mark);
    if (at == std::string_view::npos || at + mark.size() + 8 > bytes.size()) {
        return 1;
    }
    ByteReader reader(bytes, at + mark.size() + (is_gif ? 0 : 6));
    const auto count = static_cast<int>(is_gif ? reader.little(2) : reader.big(2));
    return is_gif && count > 0 ? count + 1 : count;
}

Video within_limits(Video video) {
    constexpr int kLongestSide = 8192;
    constexpr double kMostPixels = 36e6;
    if (std::max(video.size.x, video.size.y) > kLongestSide ||
        1.0 * video.size.x * video.size.y > kMostPixels) {
        refuse_video(video, fmt::format("it is {}x{} pixels, and the limit is 8K; scale it down",
                                        video.size.x, video.size.y));
    }
    return video;
}

}  // namespace

void refuse_video(const Video& video, std::string_view cause) {
    throw Error(fmt::format("{}: cannot read the {}: {}", video.name,
                            video.is_animation ? "animation" : "video", cause));
}

std::vector<std::string> video_extensions() {
    std::vector<std::string> all;
    for (const Container& container : kContainers) {
        const std::vector<std::string_view> its = split(container.extensions, ' ');
        all.insert(all.end(), its.begin(), its.end());
    }
    return all;
}

bool is_video_file(const std::string& source) {
    const std::string start = peek_file(source, kTellingBytes);
    return is_playlist(start) || container_of(start) != nullptr;
}

double tidy_rate(double fps) {
    constexpr double kSlowing = 1.001;  // Of the broadcast rates.
    constexpr double kNear = 0.0003;
    const double whole = std::max(1.0, std::round(fps));
    if (std::abs(fps * kSlowing / whole - 1) < kNear && std::fmod(whole, 6) == 0) {
        return whole * 1000 / 1001;
    }
    return std::abs(fps / whole - 1) < 20 * kNear ? whole : fps;
}

Video probe_video(const std::string& source) {
    Video video{source, full_path(source)};
    const std::string start = peek_file(source, kTellingBytes);
    const Container* container = container_of(start);
    if (container == nullptr) {
        refuse_video(video,
                     "it is a playlist, which only names other files or addresses; choose "
                     "the video file itself");
    }
    video.demuxer = container->demuxer;
    return within_limits(described_by_ffmpeg(std::move(video)));
}

Video probe_animation(const std::string& source, std::string_view bytes) {
    Video video{.name = source, .file = full_path(source), .is_animation = true};
    if (bytes.starts_with("RIFF")) {
        return within_limits(described_by_libwebp(std::move(video), bytes));
    }
    const bool is_gif = bytes.starts_with("GIF");
    video.demuxer = is_gif ? "gif" : "apng";
    video.plays = plays_of(bytes, is_gif);
    video = described_by_ffmpeg(std::move(video));
    video.has_alpha = true;
    return within_limits(std::move(video));
}

}  // namespace shatterbox
