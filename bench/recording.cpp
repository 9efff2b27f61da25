#include "measure.hpp"
#include "platform/output.hpp"
#include "process.hpp"

namespace shatterbox {
namespace {

Cost record(const std::filesystem::path& out, const Arguments& options) {
    Arguments arguments{SHATTERBOX_PROGRAM, "record", "builtin:logo",
                        "--force",          "--out",  out.string()};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run_program(arguments);
}

}  // namespace

Comparisons measure_recording() {
    const ScratchFolder scratch(std::filesystem::temp_directory_path() / "");
    const auto file = [&](const char* name) { return (scratch.path() / name).string(); };
    Comparisons rows;
    const auto compare_memory = [&](const std::string& work, const char* name, Arguments options) {
        options.insert(options.end(), {"--seconds", "6"});
        const double short_clip = record(file(name), options).peak_megabytes;
        options.back() = "60";
        rows.push_back({"Peak memory, 60 s " + work, record(file(name), options).peak_megabytes,
                        "6 s", short_clip, Target::TimesCostAtMost, 1.2, "MB"});
    };
    compare_memory("GIF", "clip.gif", {});
    compare_memory("WebP", "clip.webp", {});
    compare_memory("APNG", "clip.apng", {});
    compare_memory("reversed 360p MP4", "clip.mp4", {"--reverse", "--size", "640x360"});

    const double ours = record(file("clip.mp4"), {}).ms;
    record(file("frames"), {});
    run_program({"ffmpeg", "-loglevel", "error", "-i", file("frames/frame_%05d.png"), "-f",
                 "rawvideo", "-pix_fmt", "rgba", file("frames.raw")});
    const double alone =
        run_program({"ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s",
                     "1280x720", "-r", "30", "-i", file("frames.raw"), "-crf", "18", "-pix_fmt",
                     "yuv420p", file("alone.mp4")})
            .ms;
    rows.push_back({"Record a 4 s 720p MP4", ours, "ffmpeg alone on the same raw frames", alone,
                    Target::TimesCostAtMost, 4});
    return rows;
}

}  // namespace shatterbox
