#include "record/clip_format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "record/ffmpeg_sink.hpp"
#include "record/png_sinks.hpp"

namespace shatterbox {
namespace {

/// Browsers play a GIF slowly if its delays are under 20 ms.
constexpr int kMaxGifFps = 50;

}  // namespace

bool ClipSpec::transparent() const {
    const auto* colour = std::get_if<Rgba>(&background);
    return colour != nullptr && colour->a == 0;
}

bool ClipSpec::has_sound() const {
    return format == ClipFormat::Mp4 || format == ClipFormat::WebM || format == ClipFormat::Mov;
}

ClipFormat format_of(const std::filesystem::path& out, bool sheet) {
    const std::string extension = extension_of(out);
    if (sheet) {
        if (!extension.empty() && extension != ".png") {
            throw UsageError(
                fmt::format("{}: --sheet writes a .png file, or a folder", out.string()));
        }
        return ClipFormat::Sheet;
    }
    const auto found = std::ranges::find(kClipFormats, extension, &NamedFormat::name);
    if (found == kClipFormats.end()) {
        throw UsageError(
            fmt::format("{}: the extension must be .gif, .mp4, .webm or .mov, or none for a folder "
                        "of PNG frames, "
                        "or .png with --sheet",
                        out.string()));
    }
    return found->format;
}

Pixel default_size(ClipFormat format) {
    return format == ClipFormat::Gif || format == ClipFormat::Sheet ? Pixel(640, 360)
                                                                    : Pixel(1280, 720);
}

std::vector<std::string> fit_to_format(ClipSpec& spec) {
    if (spec.format == ClipFormat::Mp4 && spec.transparent()) {
        throw UsageError(fmt::format(
            "{}: MP4 cannot be transparent; use .mov for a video editor, or .webm for the web",
            spec.out.string()));
    }
    std::vector<std::string> notes;
    const Pixel even = spec.size + spec.size % 2;
    if ((spec.format == ClipFormat::Mp4 || spec.format == ClipFormat::WebM) && even != spec.size) {
        notes.push_back(fmt::format("the codec needs even sides, so the size is rounded to {}x{}",
                                    even.x, even.y));
        spec.size = even;
    }
    if (spec.format == ClipFormat::Gif) {
        spec.look.shake = false;  // It would make each of its frames a whole new picture.
    }
    if (spec.format == ClipFormat::Gif && spec.fps > kMaxGifFps) {
        notes.push_back(fmt::format("browsers slow a faster GIF down, so it has {} frames a second",
                                    kMaxGifFps));
        spec.fps = kMaxGifFps;
    }
    return notes;
}

void check_clip_output(const ClipSpec& spec) {
    if (spec.format == ClipFormat::Frames || spec.format == ClipFormat::Sheet) {
        check_png_output(spec);
    } else {
        check_output_file(spec.out, spec.force);
        find_ffmpeg();
    }
}

}  // namespace shatterbox
