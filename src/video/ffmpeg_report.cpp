#include "video/ffmpeg_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "platform/bytes.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "video/ffmpeg_reader.hpp"

namespace shatterbox {
namespace {

/// The parts of what ffmpeg prints that are needed. Each is one line, or several joined.
struct Report {
    std::string duration;
    std::string picture;  ///< The first video stream.
    std::string frame;    ///< What the filter showinfo says of the first frame.
    bool has_sound = false;
    bool has_alpha_beside = false;  ///< As WebM keeps it.
};

/// A file's own tags are indented further than ffmpeg's lines, so none is taken for one of those.
Report report_of(std::string_view printed) {
    Report report;
    bool is_input = true;
    for (std::string_view line : split(printed, '\n')) {
        line = line.substr(0, line.find('\r'));
        is_input = is_input && !has_signature(line, "Stream mapping|Output #");
        const bool is_stream = is_input && has_signature(line, "  Stream #0|    Stream #0");
        if (line.starts_with("  Duration: ")) {
            report.duration = line;
        } else if (is_stream && has_within(line, ": Audio: ")) {
            report.has_sound = true;
        } else if (is_stream && has_within(line, ": Video: ") && report.picture.empty() &&
                   !has_within(line, "(attached pic)")) {
            report.picture = line;
        } else if (line.starts_with("[Parsed_showinfo") && !has_within(line, "User Data")) {
            report.frame.append(line).append(" ");
        } else if (is_input && folded(line).starts_with("alpha_mode") && line.ends_with(": 1")) {
            report.has_alpha_beside = true;
        }
    }
    return report;
}

/// The word after the first `label`, or nothing.
std::string_view word_after(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + label.size());
    return text.substr(0, text.find_first_of(" ,"));
}

/// Of a word such as "30000/1001". It is 0 if that is none.
double ratio_of(std::string_view word) {
    const std::vector<double> terms = parse_numbers(word, '/');
    return terms.size() == 2 && terms[1] > 0 ? terms[0] / terms[1] : 0;
}

/// A variable rate gets the even one that has room for all of its frames.
double rate_of(const Report& report) {
    constexpr auto kUsualRates = std::to_array<double>({24, 25, 30, 50, 60, 120, 240});
    constexpr double kLeeway = 1.02;
    const double stated = ratio_of(word_after(report.frame, "frame_rate: "));
    const std::string_view before =
        std::string_view(report.picture).substr(0, report.picture.rfind(" fps"));
    const double mean = parse_number(before.substr(before.rfind(' ') + 1)).value_or(stated);
    // A rate far above the mean is only the finest step of its timestamps.
    if (stated > 0 && mean < kLeeway * stated && stated < kLeeway * kUsualRates.back() &&
        (stated < kLeeway * 60 || mean > stated / 2)) {
        return tidy_rate(stated);
    }
    return *std::lower_bound(kUsualRates.begin(), kUsualRates.end() - 1, mean / kLeeway);
}

Pixel size_of(const Report& report) {
    const std::vector<double> sides = parse_numbers(word_after(report.frame, " s:"), 'x');
    const double stated = ratio_of(word_after(report.frame, " sar:"));
    const double aspect = stated > 0 ? std::clamp(stated, 0.25, 4.0) : 1;
    return sides.size() == 2 ? Pixel(std::max(1.0, std::round(sides[0] * aspect)), sides[1])
                             : Pixel(0);
}

void read_colours(const Report& report, Video& video) {
    const std::string_view primaries = word_after(report.frame, "color_primaries:");
    const std::string_view transfer = word_after(report.frame, "color_trc:");
    if (transfer == "smpte2084" || transfer == "arib-std-b67") {
        video.colours.transfer = transfer == "smpte2084" ? ColourCodes::kPq : ColourCodes::kHlg;
    }
    if (primaries == "bt2020" || (primaries == "unknown" && video.colours.is_hdr())) {
        video.colours.primaries = ColourCodes::kBt2020;
    } else if (primaries == "smpte432") {
        video.colours.primaries = ColourCodes::kDisplayP3;
    }
    // Players take an untagged video for BT.709 if it is HD, and ffmpeg never does.
    const bool is_hd =
        std::max(video.size.x, video.size.y) >= 1280 || std::min(video.size.x, video.size.y) > 576;
    const std::string_view space = word_after(report.frame, "color_space:");
    if (space == "unknown" && is_hd) {
        video.matrix = video.colours.is_hdr() ? "bt2020" : "bt709";
    }
    if (word_after(report.frame, "fmt:") != "yuv420p" || video.has_alpha ||
        video.colours.is_hdr() || video.colours.is_wide() ||
        word_after(report.frame, "color_range:") == "pc") {
        return;
    }
    if (space == "bt709" || video.matrix == "bt709") {
        video.luma = kBt709Luma;
    } else if (has_signature(space, "unknown|bt470bg|smpte170m")) {
        video.luma = kBt601Luma;
    }
}

[[noreturn]] void refuse_undecoded(const Video& video, const Report& report) {
    if (report.picture.empty() && report.has_sound) {
        refuse_video(video, "it has sound and no picture");
    }
    // This run prints only what is wrong.
    FfmpegReader again(video, "-loglevel error", "-map 0:V:0 -frames:v 1 -f null");
    again.finish();
    const std::string complaint = again.complaint();
    refuse_video(video, fmt::format("it is damaged or cut short, or this ffmpeg lacks its codec{}",
                                    complaint.empty() ? "" : " (" + complaint + ")"));
}

}  // namespace

Video described_by_ffmpeg(Video video) {
    FfmpegReader run(video, "-loglevel info -threads 1",
                     "-map 0:V:0 -vf showinfo -frames:v 1 -f null");
    run.finish();
    const Report report = report_of(run.printed());
    video.size = size_of(report);
    if (video.size.y <= 0) {
        refuse_undecoded(video, report);
    }
    video.fps = rate_of(report);
    for (const double part : parse_numbers(word_after(report.duration, "Duration: "), ':')) {
        video.seconds = 60 * video.seconds + part;
    }
    video.first_seconds = parse_number(word_after(report.frame, "pts_time:")).value_or(0);
    video.has_sound = report.has_sound;
    video.is_interlaced = has_signature(word_after(report.frame, " i:"), "T|B");
    video.has_alpha = report.has_alpha_beside ||
                      has_signature(word_after(report.frame, "fmt:"),
                                    "yuva|rgba|bgra|argb|abgr|gbrap|ya8|ya16|pal8|ayuv");
    if (report.has_alpha_beside) {  // ffmpeg's own decoders leave it out.
        video.decoder = word_after(report.picture, "Video: ") == "vp8" ? "libvpx" : "libvpx-vp9";
    }
    read_colours(report, video);
    return video;
}

}  // namespace shatterbox
