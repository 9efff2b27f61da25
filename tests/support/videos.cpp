#include "support/videos.hpp"

#include <fmt/core.h>

#include "platform/numbers.hpp"
#include "support/clips.hpp"

namespace shatterbox {

void run_ffmpeg(const Workspace& files, const std::string& words) {
    Arguments command{"ffmpeg", "-nostdin", "-v", "error", "-y"};
    for (const std::string_view word : split(words, ' ')) {
        if (!word.empty()) {
            command.emplace_back(word);
        }
    }
    output_of(files, command);
}

std::string counting_input(double seconds, const std::string& rate, int green, int blue,
                           const std::string& size) {
    return fmt::format("-f lavfi -i nullsrc=s={}:r={}:d={},format=gbrp,geq=r=4*N:g={}:b={}", size,
                       rate, seconds, green, blue);
}

void write_counting_video(const Workspace& files, const std::string& name, const std::string& input,
                          const std::string& more) {
    run_ffmpeg(
        files,
        fmt::format("{} {} -sws_flags accurate_rnd -c:v libx264 -qp 0 -g 20 -pix_fmt yuv420p {}",
                    input, more, name));
}

}  // namespace shatterbox
