#include "record/sinks/ffmpeg_sink.hpp"

#include <fmt/core.h>

#include <utility>

#include "image/alpha.hpp"
#include "record/sinks/ffmpeg.hpp"
#include "record/sinks/ffmpeg_codecs.hpp"
#include "record/sinks/prores.hpp"
#include "video/yuv.hpp"

namespace shatterbox {
namespace {

/// Untagged, or converted with ffmpeg's default matrix, colours shift in players.
constexpr std::string_view kToBt709 =
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,";
constexpr std::string_view kBt709Tags =
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// Otherwise ffmpeg gets all four channels, and converts them.
bool sends_yuv(const ClipSpec& spec) {
    return spec.format != ClipFormat::Mov && !spec.transparent();
}

std::string sound_input(const ClipSpec& spec) {
    return spec.codecs.audio.empty() ? "-an" : fmt::format("-f wav -i {}", kSoundFile);
}

class FfmpegSink : public FileSink {
public:
    FfmpegSink(const ClipSpec& spec, const std::filesystem::path& scratch)
        : FileSink(spec.out, scratch),
          spec_(spec),
          ffmpeg_(fmt::format(
                      "-f rawvideo -pix_fmt {} -s {}x{} -r {}/{} -i pipe:0 {} -vf {}{} {} -y {}",
                      sends_yuv(spec) ? "yuv420p -colorspace bt709 -color_range tv" : "rgba",
                      spec.size.x, spec.size.y, spec.rate().first, spec.rate().second,
                      sound_input(spec), sends_yuv(spec) ? "" : kToBt709, kBt709Tags,
                      codec_options(spec), kName),
                  scratch, spec.out) {}

    bool ready() override { return ffmpeg_.ready(); }

    void add(Image frame) override {
        if (sends_yuv(spec_)) {
            planes_.resize(yuv_bytes(spec_.size));
            to_yuv(frame, planes_);
            ffmpeg_.send({reinterpret_cast<const char*>(planes_.data()), planes_.size()});
            return;
        }
        frame_ = std::move(frame);
        if (spec_.format == ClipFormat::WebM) {
            bleed_colours(frame_);
        }
        ffmpeg_.send(frame_.bytes());
    }

    bool finish() override {
        const bool done = ffmpeg_.finish();
        if (done && spec_.format == ClipFormat::Mov) {
            mend_prores_headers(made(), spec_.size);
        }
        return done;
    }

private:
    ClipSpec spec_;
    Image frame_;
    std::vector<std::uint8_t> planes_;
    Ffmpeg ffmpeg_;
};

}  // namespace

std::unique_ptr<FrameSink> make_ffmpeg_sink(const ClipSpec& spec,
                                            const std::filesystem::path& scratch) {
    return std::make_unique<FfmpegSink>(spec, scratch);
}

}  // namespace shatterbox
