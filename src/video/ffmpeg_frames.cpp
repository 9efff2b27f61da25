#include <fmt/core.h>

#include "platform/bytes.hpp"
#include "video/ffmpeg_reader.hpp"
#include "video/frame_stream.hpp"

namespace shatterbox {
namespace {

bool needs_tone_map(const Video& video) {
    return video.colours.is_hdr() || video.colours.is_wide();
}

/// An animation's frames build on each other, so it is always decoded from its start.
double seek_of(const Video& video, int first) {
    return video.is_animation || first == 0 ? 0 : video.first_seconds + first / video.fps;
}

// An exact seek would drop the frame that began before it and still shows, as one of a variable
// rate may for seconds. The fps filter keeps that one.
std::string input_options(const Video& video, int first) {
    const double seek = seek_of(video, first);
    return fmt::format("-loglevel error -reinit_filter 0 {} {}",
                       video.decoder.empty() ? "" : fmt::format("-c:v {}", video.decoder),
                       seek > 0 ? fmt::format("-noaccurate_seek -ss {:.6f}", seek) : "");
}

std::string output_options(const Video& video, Pixel size, int first) {
    const double lead = video.first_seconds + first / video.fps - seek_of(video, first);
    const std::string timing = fmt::format("{}setpts=PTS-{:.6f}/TB,fps={:.6f}:start_time=0",
                                           video.is_interlaced ? "yadif," : "", lead, video.fps);
    const std::string scaling = fmt::format("scale={}:{}:flags={}", size.x, size.y,
                                            size.x < video.size.x ? "area" : "bilinear");
    if (video.luma) {
        return fmt::format("-map 0:V:0 -vf {},{} -pix_fmt yuv420p -f rawvideo", timing, scaling);
    }
    return fmt::format(
        "-map 0:V:0 -vf {},{}+accurate_rnd+full_chroma_int:in_color_matrix={} -pix_fmt {} -f "
        "rawvideo",
        timing, scaling, video.matrix, needs_tone_map(video) ? "rgba64le" : "rgba");
}

template <class Item>
std::span<char> room_of(std::span<Item> items) {
    return {reinterpret_cast<char*>(items.data()), items.size_bytes()};
}

class FfmpegFrames : public FrameStream {
public:
    FfmpegFrames(const Video& video, Pixel size, int first)
        : video_(video),
          size_(size),
          next_(first),
          has_sought_(seek_of(video, first) > 0),
          ffmpeg_(video, input_options(video, first), output_options(video, size, first)) {
        if (needs_tone_map(video)) {
            tone_map_.emplace(video.colours, 16);
        }
    }

    std::optional<Image> next(const std::stop_token& stop) override {
        Image frame(size_);
        if (fill(frame, stop)) {
            ++next_;
            return frame;
        }
        if (!stop.stop_requested()) {
            check_end();
        }
        return std::nullopt;
    }

    // After a seek, a decoder may grumble about the frames before it in a sound file.
    [[nodiscard]] std::string damage() const override {
        const std::string& printed = ffmpeg_.printed();
        return !has_sought_ || has_within(printed, "rror") || has_within(printed, "Invalid") ||
                       has_within(printed, "partial") || has_within(printed, "prematurely")
                   ? ffmpeg_.complaint()
                   : "";
    }

private:
    bool fill(Image& frame, const std::stop_token& stop) {
        const auto receive = [&](auto items) {
            return ffmpeg_.read(room_of(items), stop) == items.size_bytes();
        };
        if (video_.luma) {
            planes_.resize(yuv_bytes(size_));
            if (!receive(std::span(planes_))) {
                return false;
            }
            from_yuv(planes_, *video_.luma, frame);
        } else if (tone_map_) {
            samples_.resize(4 * frame.pixels().size());
            if (!receive(std::span(samples_))) {
                return false;
            }
            tone_map_->apply(samples_, frame.pixels());
        } else {
            return receive(frame.pixels());
        }
        return true;
    }

    void check_end() {
        constexpr double kNearlyAll = 0.95;
        const bool has_failed = !ffmpeg_.finish();
        const double seconds = next_ / video_.fps;
        const bool is_early = (next_ + 2) / video_.fps < kNearlyAll * video_.seconds;
        if (has_failed || (is_early && !damage().empty())) {
            const std::string complaint = ffmpeg_.complaint();
            refuse_video(video_,
                         fmt::format("it is damaged or cut short, and stops by {:.1f} s ({})",
                                     seconds, complaint.empty() ? "ffmpeg fails" : complaint));
        }
    }

    Video video_;
    Pixel size_;
    int next_;
    bool has_sought_;
    FfmpegReader ffmpeg_;
    std::optional<ToneMap> tone_map_;
    std::vector<std::uint16_t> samples_;
    std::vector<std::uint8_t> planes_;
};

}  // namespace

std::unique_ptr<FrameStream> open_ffmpeg_frames(const Video& video, Pixel size, int first) {
    return std::make_unique<FfmpegFrames>(video, size, first);
}

}  // namespace shatterbox
