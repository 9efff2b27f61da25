#if SHATTERBOX_HAS_WEBP
#include <webp/demux.h>
#endif

#include <algorithm>
#include <cstring>
#include <numeric>

#include "image/compositing.hpp"
#include "platform/bytes.hpp"
#include "platform/files.hpp"
#include "platform/owned.hpp"
#include "video/frame_stream.hpp"

namespace shatterbox {

#if SHATTERBOX_HAS_WEBP
namespace {

/// libwebp's decoder of an animation. The bytes must outlive it.
class WebPAnimation {
public:
    WebPAnimation(const Video& video, std::string_view bytes)
        : data_{unsigned_data(bytes), bytes.size()}, decoder_(WebPAnimDecoderNew(&data_, nullptr)) {
        if (!decoder_ || WebPAnimDecoderGetInfo(decoder_.get(), &info_) == 0) {
            refuse_video(video, "the WebP file is damaged");
        }
    }

    [[nodiscard]] Pixel size() const { return {info_.canvas_width, info_.canvas_height}; }
    [[nodiscard]] int plays() const { return static_cast<int>(info_.loop_count); }

    /// In milliseconds. As in browsers, 10 or less counts as 100.
    [[nodiscard]] std::vector<int> delays() const {
        std::vector<int> all;
        WebPIterator frame{};  // It holds nothing that needs releasing.
        for (int found = WebPDemuxGetFrame(WebPAnimDecoderGetDemuxer(decoder_.get()), 1, &frame);
             found != 0; found = WebPDemuxNextFrame(&frame)) {
            all.push_back(frame.duration <= 10 ? 100 : frame.duration);
        }
        return all;
    }

    /// Its pixels are good until the next call. Null if it is damaged.
    const std::uint8_t* next() {
        std::uint8_t* canvas = nullptr;
        int time = 0;
        return WebPAnimDecoderGetNext(decoder_.get(), &canvas, &time) != 0 ? canvas : nullptr;
    }

private:
    WebPData data_;
    Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder_;
    WebPAnimInfo info_{};
};

class WebPFrames : public FrameStream {
public:
    WebPFrames(const Video& video, Pixel size, int first)
        : video_(video),
          size_(size),
          next_(first),
          bytes_(read_file(video.file, std::size_t{1} << 30U)),
          animation_(video, bytes_),
          delays_(animation_.delays()) {}

    std::optional<Image> next(const std::stop_token& stop) override {
        const double middle_ms = 1000 * (next_++ + 0.5) / video_.fps;
        for (; canvas_ == nullptr || end_ms_ < middle_ms; end_ms_ += delays_[decoded_++]) {
            if (decoded_ == delays_.size() || stop.stop_requested()) {
                return std::nullopt;
            }
            canvas_ = animation_.next();
            if (canvas_ == nullptr) {
                refuse_video(video_, "the WebP file is damaged");
            }
        }
        Image frame(animation_.size());
        std::memcpy(static_cast<void*>(frame.pixels().data()), canvas_, frame.bytes().size());
        return resampled(frame, size_);
    }

private:
    Video video_;
    Pixel size_;
    int next_;
    std::string bytes_;
    WebPAnimation animation_;
    std::vector<int> delays_;
    std::size_t decoded_ = 0;
    double end_ms_ = 0;  ///< Of the frame that is on the canvas.
    const std::uint8_t* canvas_ = nullptr;
};

}  // namespace

std::unique_ptr<FrameStream> open_webp_frames(const Video& video, Pixel size, int first) {
    return std::make_unique<WebPFrames>(video, size, first);
}

Video described_by_libwebp(Video video, std::string_view bytes) {
    constexpr double kLeastUnevenRate = 30;
    const WebPAnimation animation(video, bytes);
    const std::vector<int> delays = animation.delays();
    const auto [shortest, longest] = std::ranges::minmax(delays);
    video.size = animation.size();
    video.plays = animation.plays();
    video.has_alpha = true;
    video.seconds = std::accumulate(delays.begin(), delays.end(), 0.0) / 1000;
    // Delays are rounded to milliseconds, so those of an even rate may differ by one.
    video.fps = longest - shortest <= 1
                    ? tidy_rate(static_cast<double>(delays.size()) / video.seconds)
                    : std::max(kLeastUnevenRate, std::round(1000.0 / shortest));
    return video;
}
#else
// Without libwebp a WebP has one frame, so neither of these is reached.
std::unique_ptr<FrameStream> open_webp_frames(const Video& video, Pixel /*size*/, int /*first*/) {
    refuse_video(video, "this build lacks the library for WebP");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
Video described_by_libwebp(Video video, std::string_view /*bytes*/) {
    refuse_video(video, "this build lacks the library for WebP");
}
#endif

}  // namespace shatterbox
