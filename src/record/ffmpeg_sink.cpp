#include "record/ffmpeg_sink.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "audio/sound.hpp"
#include "platform/child_process.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"

// ffmpeg runs in the scratch folder and is given only names of ours, so the user's never reach it.

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* kClipFile = "clip";
constexpr const char* kLogFile = "ffmpeg.log";

/// Untagged, or converted with ffmpeg's default matrix, colours shift in players.
constexpr std::string_view kBt709 =
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 "
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

std::string output_options(const ClipSpec& spec) {
    const std::string with_sound =
        fmt::format("-f f32le -ar {} -ac {} -i {} {}", kSampleRate, kChannels, kSoundFile, kBt709);
    const bool alpha = spec.transparent();
    switch (spec.format) {
        case ClipFormat::Mp4:
            return with_sound +
                   " -c:v libx264 -crf 18 -pix_fmt yuv420p -c:a aac -b:a 160k -movflags +faststart "
                   "-f mp4";
        case ClipFormat::WebM:
            return fmt::format(
                "{} -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -pix_fmt {} -c:a libopus "
                "-f webm",
                with_sound, alpha ? "yuva420p -auto-alt-ref 0" : "yuv420p");
        case ClipFormat::Mov:
            return with_sound +
                   " -c:v prores_ks -profile:v 4444 -vendor apl0 -qscale:v 4 -pix_fmt yuva444p10le "
                   "-c:a pcm_s16le -f mov";
        default:
            // An ordered dither stays put from frame to frame, so only what moved is stored. With
            // transparency that trick must be off, or shards leave trails.
            return fmt::format(
                "-i palette.png -lavfi paletteuse=dither=bayer:bayer_scale=4{} -loop 0 -f gif",
                alpha ? " -gifflags 0" : ":diff_mode=rectangle");
    }
}

class FfmpegSink : public FrameSink {
public:
    FfmpegSink(const ClipSpec& spec, fs::path scratch, const std::string& output, bool delivers)
        : out_(spec.out),
          scratch_(std::move(scratch)),
          delivers_(delivers),
          process_(find_ffmpeg(),
                   words_of(fmt::format("-nostdin -loglevel error -xerror -f rawvideo -pix_fmt "
                                        "rgba -s {}x{} -r {} -i pipe:0 {}",
                                        spec.size.x, spec.size.y, spec.fps, output)),
                   scratch_, scratch_ / kLogFile) {}

    bool ready() override {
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

    void add(Image frame) override {
        frame_ = std::move(frame);
        unsent_ = frame_.bytes();
    }

    bool finish() override {
        const std::optional<int> status = ready() ? process_.finish() : std::nullopt;
        if (!status) {
            return false;
        }
        // Some versions exit with 0 after failing to write the end of the file.
        if (*status != 0 || log().find("rror") != std::string::npos) {
            fail(*status);
        }
        if (delivers_) {
            Output output;
            output.add_made(out_, scratch_ / kClipFile);
            output.commit();
        }
        return true;
    }

private:
    [[nodiscard]] std::string log() const {
        return read_file(scratch_ / kLogFile, std::size_t{64} << 20U);
    }

    [[noreturn]] void fail(int status) const {
        constexpr int kSignalled = 128;
        const std::string said = log();
        throw Error(fmt::format("{}: ffmpeg {}{}{}", out_.string(),
                                status > kSignalled && status < 2 * kSignalled - 1
                                    ? fmt::format("was ended by signal {}", status - kSignalled)
                                    : "failed",
                                said.empty() ? "" : ": ", said.substr(0, said.find('\n'))));
    }

    fs::path out_;
    fs::path scratch_;
    bool delivers_;
    ChildProcess process_;
    Image frame_;
    std::string_view unsent_;
    bool stopped_reading_ = false;
};

}  // namespace

fs::path find_ffmpeg() {
    const std::optional<fs::path> found = find_program("ffmpeg");
    if (!found) {
        throw Error(
            "ffmpeg is not on PATH, and video and GIF need it. Install it (on Debian: sudo apt-get "
            "install ffmpeg), "
            "or record PNG frames by giving a name with no extension");
    }
    return *found;
}

std::unique_ptr<FrameSink> make_palette_sink(const ClipSpec& spec, const fs::path& scratch) {
    return std::make_unique<FfmpegSink>(spec, scratch, "-vf palettegen -update 1 palette.png",
                                        false);
}

std::unique_ptr<FrameSink> make_ffmpeg_sink(const ClipSpec& spec, const fs::path& scratch) {
    return std::make_unique<FfmpegSink>(
        spec, scratch, fmt::format("{} {}", output_options(spec), kClipFile), true);
}

}  // namespace shatterbox
