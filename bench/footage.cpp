#include <fmt/core.h>

#include "formats/sprite_file.hpp"
#include "fracture/random.hpp"
#include "image/codec.hpp"
#include "recorder.hpp"
#include "video/video_reader.hpp"

namespace shatterbox {
namespace {

/// A 1080p pan over a picture, with a little grain and a tone.
void write_footage(const Recorder& recorder, const std::string& name, int seed) {
    write_file(recorder.file("scene.png"),
               encode_png(photo_like({2400, 1300}, seed), PngEffort::Quick));
    recorder.ffmpeg(fmt::format(
        "-i @scene.png -f lavfi -i sine -t 4 -r 30 -vf format=yuv420p,loop=-1:1,setpts=N/30/TB,"
        "crop=1920:1080:t*100:t*30,noise=alls=4:allf=t -preset veryfast -crf 20 @{}",
        name));
}

Comparison beside_xfade(const Recorder& recorder, const std::string& preset,
                        const std::string& work) {
    constexpr double kFadeSeconds = 1.3;
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int run = 0; run < 3; ++run) {
        ours.push_back(recorder
                           .record(recorder.file("a.mp4"), "clip.mp4",
                                   {"--preset", preset, "--background", recorder.file("b.mp4")})
                           .ms);
        const double seconds = probe_video(recorder.file("clip.mp4")).seconds;
        theirs.push_back(
            recorder
                .ffmpeg(fmt::format("-i @a.mp4 -i @b.mp4 -filter_complex "
                                    "xfade=duration={}:offset={},format=yuv420p;amix -t {} "
                                    "-c:v libx264 -rc-lookahead 10 -crf 18 -b:a 256k @alone.mp4",
                                    kFadeSeconds, seconds - kFadeSeconds, seconds))
                .ms);
    }
    return in_seconds(work, median(ours),
                      "ffmpeg's `xfade`, as long and with the same encoder settings",
                      median(theirs), 2);
}

/// The reader has the size and the capacity that the studio gives it in a window of 1280x720.
Comparisons measure_video_scrubs(const Recorder& recorder) {
    constexpr int kFrames = 100;
    const std::shared_ptr<const Video> video =
        load_sprite(recorder.file("a.mp4"))->extraction().video;
    const VideoReader::Options options{{480, 270}, 500};
    Random random(1);
    const auto scrub = [&](VideoReader& reader) {
        return time_ms(
            [&] { reader.frame(random.below(kFrames), std::chrono::seconds(60), kFrames); });
    };
    const double first = median_of(5, [&](int) {
        VideoReader reader(video, options);
        return scrub(reader);
    });
    VideoReader played(video, options);
    for (int frame = 0; frame < kFrames; ++frame) {
        played.frame(frame, std::chrono::seconds(60), kFrames);
    }
    const double alone = median_of(5, [&](int) {
        return recorder
            .ffmpeg(
                fmt::format("-ss {} -i @a.mp4 -frames:v 1 -f null -", random.below(kFrames) / 30.0))
            .ms;
    });
    return {{"A scrub to a frame of 1080p video that has yet to be read", first,
             "ffmpeg's own seek", alone},
            {"The same once the clip has played", median_of(21, [&](int) { return scrub(played); }),
             "The same", alone}};
}

}  // namespace

Comparisons measure_footage() {
    const Recorder recorder;
    write_footage(recorder, "a.mp4", 0);
    write_footage(recorder, "b.mp4", 20);
    Comparisons all = measure_video_scrubs(recorder);
    all.push_back(
        beside_xfade(recorder, "builtin:screen", "The 1080p `screen` between two videos, to MP4"));
    all.push_back(
        beside_xfade(recorder, "builtin:transition", "The 1080p `transition` between them"));
    return all;
}

Comparisons measure_formats() {
    constexpr auto kPeers = std::to_array<std::pair<const char*, const char*>>({
        {"clip.mp4", "-pix_fmt yuv420p -rc-lookahead 10 -crf 18"},
        {"clip.webm", "-pix_fmt yuv420p -b:v 0 -cpu-used 4 -row-mt 1 -crf 24"},
        {"clip.mov", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le -qscale:v 4"},
        {"clip.gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"},
        {"clip.webp", "-lossless 1 -compression_level 1 -quality 30"},
        {"clip.apng", "-pred mixed"},
        {"frames", "-pred mixed"},
    });
    const Recorder recorder;
    const std::string photo = recorder.file("photo.png");
    write_file(photo, encode_png(photo_like({1280, 720})));
    const Arguments options{"--preset", "builtin:transition", "--background", "#000000"};
    recorder.record(photo, "frames", options);
    recorder.ffmpeg("-i @frames/frame_%05d.png -f rawvideo -pix_fmt rgba @frames.raw");
    Comparisons all;
    for (const auto& [out, encoding] : kPeers) {
        const bool is_folder = out == std::string_view("frames");
        const double ours =
            median_of(3, [&](int) { return recorder.record(photo, out, options).ms; });
        const double alone = median_of(3, [&](int) {
            return recorder
                .ffmpeg(
                    fmt::format("-f rawvideo -pix_fmt rgba -s 1280x720 -r 30 -i @frames.raw {} @{}",
                                encoding, is_folder ? "%d.png" : out))
                .ms;
        });
        all.push_back({fmt::format("A 720p transition to `{}`", out), ours / 1000,
                       "ffmpeg alone on its frames", alone / 1000, Target::None, 0, "s"});
    }
    return all;
}

}  // namespace shatterbox
