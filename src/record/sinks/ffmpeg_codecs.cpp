#include "record/sinks/ffmpeg_codecs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "platform/error.hpp"
#include "platform/output.hpp"
#include "record/sinks/ffmpeg.hpp"

namespace shatterbox {
namespace {

struct Encoder {
    ClipFormat format;
    std::string_view name;
    std::string_view options;  ///< Of a video's, they end with the one that the next two are for.
    Range level{};             ///< At the best quality, and at the worst.
    bool has_alpha = false;
};

using ClipFormat::Mov, ClipFormat::Mp4, ClipFormat::WebM;

// The best first. The level of libopenh264 is in bits for each pixel. Left to itself, libx264
// would wait for 40 frames, and so leave a core idle while most of a short clip is drawn.
// clang-format off
constexpr auto kVideoEncoders = std::to_array<Encoder>({
    {Mp4, "libx264", "-pix_fmt yuv420p -rc-lookahead 10 -crf", {18, 51}},
    {Mp4, "libopenh264", "-pix_fmt yuv420p -b:v", {0.4, 0.004}},
    {Mp4, "mpeg4", "-pix_fmt yuv420p -q:v", {2, 31}},
    {WebM, "libvpx-vp9", "-b:v 0 -cpu-used 4 -row-mt 1 -crf", {24, 63}, true},
    {WebM, "libvpx", "-b:v 40M -cpu-used 4 -crf", {8, 63}, true},
    {WebM, "libsvtav1", "-preset 8 -qp", {24, 63}},
    {WebM, "libaom-av1", "-b:v 0 -cpu-used 8 -crf", {24, 63}},
    {Mov, "prores_ks", "-profile:v 4444 -vendor apl0 -pix_fmt yuva444p10le -qscale:v", {4, 32}, true},
});
// At lower bit rates, a sharp hit comes out with a peak that is several decibels too high.
constexpr auto kAudioEncoders = std::to_array<Encoder>({
    {Mp4, "aac", "-b:a", {256000, 24000}},
    {Mp4, "libfdk_aac", "-b:a", {256000, 24000}},
    {WebM, "libopus", "-b:a", {192000, 16000}},
    {WebM, "libvorbis", "-q:a", {7, 0}},
    {WebM, "opus", "-strict experimental -b:a", {192000, 24000}},
    {Mov, "pcm_s16le", "-ac", {2, 1}},
});
// clang-format on

std::string options_of(const Encoder& encoder, const ClipSpec& spec) {
    double level = std::lerp(encoder.level.max, encoder.level.min, spec.quality);
    if (encoder.options.ends_with("-b:v") || encoder.options.ends_with("-b:a")) {
        level = encoder.level.max * std::pow(encoder.level.min / encoder.level.max, spec.quality);
    }
    if (encoder.options.ends_with("-b:v")) {
        level = std::max(20'000.0, level * spec.size.x * spec.size.y * spec.fps);
    }
    return fmt::format("{} {} {:.0f}", encoder.name, encoder.options, level);
}

/// Fedora lists libopenh264 even where only a stand-in for it is installed.
bool works(const Encoder& encoder, const ClipSpec& spec, const std::filesystem::path& folder) {
    if (encoder.name != "libopenh264") {
        return true;
    }
    try {
        Ffmpeg trial(fmt::format("-f rawvideo -pix_fmt rgba -s 64x64 -i pipe:0 -c:v {} -f null -",
                                 options_of(encoder, spec)),
                     folder, spec.out);
        const Image frame({64, 64});
        trial.send(frame.bytes());
        trial.wait();
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

void choose_codecs(ClipSpec& spec) {
    const ScratchFolder scratch(spec.out);
    Ffmpeg lister("-hide_banner -encoders", scratch.path(), spec.out);
    // Each line has some flags, a name and a description.
    std::set<std::string, std::less<>> listed;
    std::istringstream lines(lister.wait());
    for (std::string line; std::getline(lines, line);) {
        std::string name;
        std::istringstream(line) >> name >> name;
        listed.insert(name);
    }
    const auto choose = [&](std::span<const Encoder> table, bool needs_alpha) {
        std::vector<std::string_view> lacking;
        for (const Encoder& encoder : table) {
            if (encoder.format != spec.format || (needs_alpha && !encoder.has_alpha)) {
                continue;
            }
            if (listed.contains(encoder.name) && works(encoder, spec, scratch.path())) {
                return std::pair(encoder.name, lacking);
            }
            lacking.push_back(encoder.name);
        }
        return std::pair(std::string_view(), lacking);
    };
    const auto [video, no_video] = choose(kVideoEncoders, spec.transparent());
    const auto [audio, no_audio] =
        choose(std::span(kAudioEncoders).first(spec.mute ? 0 : kAudioEncoders.size()), false);
    if (video.empty()) {
        throw Error(fmt::format(
            "{}: this ffmpeg has no encoder for it ({}). Install a fuller build of ffmpeg, or use "
            "GIF, WebP, APNG or PNG frames, which need none",
            spec.out.string(), fmt::join(no_video, ", ")));
    }
    if (!no_video.empty()) {
        spec.notes.push_back(fmt::format("this ffmpeg has no {}, so the video is by {}{}",
                                         no_video.front(), video,
                                         video == "mpeg4" ? ", which browsers do not play" : ""));
    }
    if (!no_audio.empty()) {
        spec.notes.push_back(fmt::format(
            "this ffmpeg has no {}, so {}", no_audio.front(),
            audio.empty() ? "there is no sound" : fmt::format("the sound is by {}", audio)));
    }
    spec.codecs = {video, audio};
}

std::string codec_options(const ClipSpec& spec) {
    std::string options =
        "-c:v " +
        options_of(*std::ranges::find(kVideoEncoders, spec.codecs.video, &Encoder::name), spec);
    if (!spec.codecs.audio.empty()) {
        options +=
            " -c:a " +
            options_of(*std::ranges::find(kAudioEncoders, spec.codecs.audio, &Encoder::name), spec);
    }
    if (spec.format == WebM) {
        return options + (spec.transparent() ? " -pix_fmt yuva420p -auto-alt-ref 0 -f webm"
                                             : " -pix_fmt yuv420p -f webm");
    }
    return options + (spec.format == Mp4 ? " -movflags +faststart -f mp4" : " -f mov");
}

}  // namespace shatterbox
