#include "video/still.hpp"

#include <fmt/core.h>

#include <numeric>

#include "video/video_reader.hpp"

namespace shatterbox {

Image still_of(const std::shared_ptr<const Video>& video, double start) {
    constexpr int kSamples = 6;
    constexpr double kSecondsApart = 0.5;
    if (video->plays == 1 && video->seconds > 0 && start >= video->seconds) {
        refuse_video(*video, fmt::format("it is {:.2f} s long, so it cannot start at {} s",
                                         video->seconds, start));
    }
    VideoReader reader(video, {video->size});
    std::shared_ptr<const Image> fullest;
    std::int64_t most = -1;
    const std::int64_t opaque = std::int64_t{255} * video->size.x * video->size.y;
    for (int sample = 0; sample < kSamples && most < opaque; ++sample) {
        const int index = frame_at(*video, std::max(0.0, start) + sample * kSecondsApart);
        std::shared_ptr<const Image> frame;
        while (!frame) {
            frame = reader.frame(index, std::chrono::seconds(1), index);
        }
        const std::int64_t cover =
            std::transform_reduce(frame->pixels().begin(), frame->pixels().end(), std::int64_t{0},
                                  std::plus(), [](Rgba pixel) { return std::int64_t{pixel.a}; });
        if (cover > most) {
            most = cover;
            fullest = frame;
        }
    }
    return *fullest;
}

}  // namespace shatterbox
