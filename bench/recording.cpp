#include "image/codec.hpp"
#include "recorder.hpp"

namespace shatterbox {
namespace {

Comparison measure_blur(const std::string& format, const std::string& out) {
    const Recorder recorder;
    const auto sting = [&](const char* degrees) {
        return recorder
            .record("builtin:logo", out,
                    {"--preset", "builtin:sting", "--size", "1920x1080", "--blur", degrees})
            .ms;
    };
    return in_seconds("A 1080p sting with `--blur 180`, to " + format, sting("180"),
                      "The sharp one", sting("0"), 2);
}

Comparison measure_transition() {
    const Recorder recorder;
    const std::string photo = recorder.file("photo.png");
    write_file(photo, encode_png(photo_like({1280, 720})));
    // An MP4 has black for the preset's transparency, and so must the frames that it is held to.
    const Arguments options{"--preset", "builtin:transition", "--material",   "glass",
                            "--size",   "1280x720",           "--background", "#000000"};
    recorder.record(photo, "frames", options);
    recorder.ffmpeg("-i @frames/frame_%05d.png -f rawvideo -pix_fmt rgba @frames.raw");
    const std::string encode =
        "-f rawvideo -pix_fmt rgba -s 1280x720 -r 30 -i @frames.raw -crf 18 -rc-lookahead 10 "
        "-pix_fmt yuv420p @alone.mp4";
    // Each takes a second or two, which is too short for one run to be trusted.
    std::vector<double> ours;
    std::vector<double> alone;
    for (int run = 0; run < 5; ++run) {
        ours.push_back(recorder.record(photo, "clip.mp4", options).ms);
        alone.push_back(recorder.ffmpeg(encode).ms);
    }
    return in_seconds("A 720p glass transition to MP4", median(ours), "ffmpeg alone on its frames",
                      median(alone), 1.9);
}

}  // namespace

Comparisons measure_recording_memory() {
    const Recorder recorder;
    const auto compare = [&](const std::string& work, const char* out, Arguments options) {
        options.insert(options.end(), {"--seconds", "6"});
        const double short_clip = recorder.record("builtin:logo", out, options).peak_megabytes;
        options.back() = "60";
        const double long_clip = recorder.record("builtin:logo", out, options).peak_megabytes;
        return Comparison{"Peak memory, 60 s " + work, long_clip, "6 s", short_clip,
                          Target::TimesCostAtMost,     1.2,       "MB"};
    };
    recorder.ffmpeg("-f lavfi -i testsrc2=s=640x360:d=60 -preset ultrafast @long.mp4");
    return {compare("MP4 before a video", "clip.mp4", {"--background", recorder.file("long.mp4")}),
            compare("GIF", "clip.gif", {}), compare("WebP", "clip.webp", {}),
            compare("APNG", "clip.apng", {}),
            compare("reversed 360p MP4", "clip.mp4", {"--reverse", "--size", "640x360"})};
}

Comparisons measure_recording() {
    return {measure_blur("MOV", "sting.mov"), measure_blur("PNG frames", "frames"),
            measure_transition()};
}

}  // namespace shatterbox
