#include "fracture/random.hpp"
#include "image/codec.hpp"
#include "measure.hpp"
#include "platform/output.hpp"
#include "process.hpp"

namespace shatterbox {
namespace {

/// Runs `record`, with its clips in a temporary folder.
class Recorder {
public:
    [[nodiscard]] std::string file(const std::string& name) const {
        return (scratch_.path() / name).string();
    }

    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Cost record(const std::string& picture, const std::string& out, Arguments options) const {
        options.insert(options.begin(),
                       {SHATTERBOX_PROGRAM, "record", picture, "--force", "--out", file(out)});
        return run_program(options);
    }

private:
    ScratchFolder scratch_{std::filesystem::temp_directory_path() / ""};
};

/// From -1 to 1, with a hill or a hollow at each whole coordinate.
double smooth_noise(Vec2 point, int seed) {
    const Pixel cell(glm::floor(point));
    const Vec2 share = glm::smoothstep(0.0, 1.0, glm::fract(point));
    const auto along_row = [&](int y) {
        const auto height_at = [&](int x) {
            return Random(hash_combine(hash_combine(seed, x), y)).between(-1, 1);
        };
        return std::lerp(height_at(cell.x), height_at(cell.x + 1), share.x);
    };
    return std::lerp(along_row(cell.y), along_row(cell.y + 1), share.y);
}

/// Like a photograph, it has broad areas of colour, and detail in brightness at every scale.
Image photo_like(Pixel size) {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            double level = 0.5;
            for (int octave = 0; octave < 8; ++octave) {
                level += 0.2 * std::pow(0.7, octave) *
                         smooth_noise(Vec2(x, y) * (std::pow(2, octave) / 256), octave);
            }
            const double warmth = 0.2 * smooth_noise(Vec2(x, y) / 300.0, 8);
            image.row(y)[x] = {channel_level(level + warmth), channel_level(level),
                               channel_level(level - warmth), 255};
        }
    }
    return image;
}

Comparison in_seconds(const std::string& work, double ours_ms, const std::string& peer,
                      double theirs_ms, double limit) {
    return {work, ours_ms / 1000, peer, theirs_ms / 1000, Target::TimesCostAtMost, limit, "s"};
}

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
    const std::string raw = recorder.file("frames.raw");
    run_program({"ffmpeg", "-loglevel", "error", "-i", recorder.file("frames/frame_%05d.png"), "-f",
                 "rawvideo", "-pix_fmt", "rgba", raw});
    const Arguments encode{"ffmpeg",
                           "-loglevel",
                           "error",
                           "-y",
                           "-f",
                           "rawvideo",
                           "-pix_fmt",
                           "rgba",
                           "-s",
                           "1280x720",
                           "-r",
                           "30",
                           "-i",
                           raw,
                           "-crf",
                           "18",
                           "-rc-lookahead",
                           "10",
                           "-pix_fmt",
                           "yuv420p",
                           recorder.file("alone.mp4")};
    // Each takes a second or two, which is too short for one run to be trusted.
    std::vector<double> ours;
    std::vector<double> alone;
    for (int run = 0; run < 5; ++run) {
        ours.push_back(recorder.record(photo, "clip.mp4", options).ms);
        alone.push_back(run_program(encode).ms);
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
    return {compare("GIF", "clip.gif", {}), compare("WebP", "clip.webp", {}),
            compare("APNG", "clip.apng", {}),
            compare("reversed 360p MP4", "clip.mp4", {"--reverse", "--size", "640x360"})};
}

Comparisons measure_recording() {
    return {measure_blur("MOV", "sting.mov"), measure_blur("PNG frames", "frames"),
            measure_transition()};
}

}  // namespace shatterbox
