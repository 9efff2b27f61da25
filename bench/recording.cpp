#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "measure.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

using Arguments = std::vector<std::string>;

struct Cost {
    double ms = 0;
    double peak_megabytes = 0;  ///< Of the larger of the program and its encoder.
};

Cost run(Arguments arguments) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& argument) { return argument.data(); });
    const Stopwatch stopwatch;
    pid_t id = 0;
    int status = 0;
    rusage usage{};
    if (posix_spawnp(&id, pointers[0], nullptr, nullptr, pointers.data(), environ) != 0 ||
        wait4(id, &status, 0, &usage) != id || status != 0) {
        throw std::runtime_error(arguments[0] + " failed");
    }
    return {stopwatch.milliseconds(), static_cast<double>(usage.ru_maxrss) / 1e3};
}

Cost record(const std::filesystem::path& out, const Arguments& options) {
    Arguments arguments{SHATTERBOX_PROGRAM, "record", "builtin:logo",
                        "--force",          "--out",  out.string()};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run(arguments);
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
    compare_memory("reversed 360p MP4", "clip.mp4", {"--reverse", "--size", "640x360"});

    const double ours = record(file("clip.mp4"), {}).ms;
    record(file("frames"), {});
    run({"ffmpeg", "-loglevel", "error", "-i", file("frames/frame_%05d.png"), "-f", "rawvideo",
         "-pix_fmt", "rgba", file("frames.raw")});
    const double alone = run({"ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba",
                              "-s", "1280x720", "-r", "30", "-i", file("frames.raw"), "-crf", "18",
                              "-pix_fmt", "yuv420p", file("alone.mp4")})
                             .ms;
    rows.push_back({"Record a 4 s 720p MP4", ours, "ffmpeg alone on the same raw frames", alone,
                    Target::TimesCostAtMost, 4});
    return rows;
}

}  // namespace shatterbox
