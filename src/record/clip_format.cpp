#include "record/clip_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "platform/files.hpp"
#include "platform/output.hpp"
#include "record/framing.hpp"
#include "record/futile_script.hpp"
#include "record/pane.hpp"
#include "record/room_limit.hpp"
#include "record/sinks/ffmpeg_codecs.hpp"
#include "record/sinks/png_sinks.hpp"

namespace shatterbox {
namespace {

/// Browsers play a GIF slowly if its delays are under 20 ms.
constexpr int kMaxGifFps = 50;

bool needs_even_sides(ClipFormat format) {
    return format == ClipFormat::Mp4 || format == ClipFormat::WebM;
}

Pixel wanted_size(const Shot& shot, Pixel picture) {
    if (shot.size->percent > 0) {
        const Vec2 size = Vec2(picture) * shot.size->percent / 100.0;
        const double shrink = std::min({1.0, kLargestClip.x / std::max(size.x, size.y),
                                        kLargestClip.y / std::min(size.x, size.y)});
        return glm::max(Pixel(glm::round(size * shrink)), 2);
    }
    if (shot.size->pixels != Pixel(0)) {
        return shot.size->pixels;
    }
    const ClipFormat format = format_of(shot);
    return has_sound(format) || format == ClipFormat::Frames ? Pixel(1280, 720) : Pixel(640, 360);
}

Background background_of(const Backdrop& backdrop) {
    if (backdrop.kind == Backdrop::Kind::Picture) {
        return backdrop.picture;
    }
    return backdrop.kind == Backdrop::Kind::Room ? Background() : backdrop.colour;
}

Optics optics_of(const Shot& shot) {
    const std::optional<Heading>& light = *shot.light;
    return {.toward_lamp = light ? std::optional(light->unit()) : std::nullopt,
            .focus = *shot.focus,
            .extrude = *shot.extrude,
            .crack_width = *shot.crack_width,
            .glow = *shot.glow};
}

}  // namespace

bool ClipSpec::transparent() const {
    const auto* colour = std::get_if<Rgba>(&background);
    return colour != nullptr && colour->a == 0;
}

// It may be a broadcast rate, and may have been divided by up to 4.
std::pair<int, int> ClipSpec::rate() const {
    constexpr int kSeconds = 12 * 1001;
    const auto count = static_cast<int>(std::lround(fps * kSeconds));
    const int common = std::gcd(count, kSeconds);
    return {count / common, kSeconds / common};
}

ClipFormat format_of(const Shot& shot) {
    return *shot.sheet ? ClipFormat::Sheet : *shot.format;
}

bool has_sound(const Shot& shot) {
    return format_of(shot) == ClipFormat::Wav || (is_video(format_of(shot)) && !*shot.mute);
}

std::optional<ClipFormat> format_of(const std::filesystem::path& out) {
    const auto found = std::ranges::find(kClipFormats, extension_of(out), &NamedFormat::name);
    return found != kClipFormats.end() ? std::optional(found->format) : std::nullopt;
}

Pixel frame_size(const Shot& shot, Pixel picture) {
    const Pixel size = wanted_size(shot, picture);
    return needs_even_sides(format_of(shot)) ? size + size % 2 : size;
}

ClipSpec spec_of(const Take& take) {
    const Shot& shot = take.scene.shot;
    const Pixel picture =
        take.scene.objects.empty() ? Pixel(1280, 720) : take.scene.objects.front().sprite->size();
    ClipSpec spec{.out = *shot.out,
                  .format = format_of(shot),
                  .size = frame_size(shot, picture),
                  .fps = *shot.fps,
                  .background = background_of(*shot.background),
                  .look = shot.look(),
                  .optics = optics_of(shot),
                  .pixel = *shot.pixel,
                  .mute = *shot.mute && format_of(shot) != ClipFormat::Wav,
                  .columns = static_cast<int>(std::max(0.0, *shot.columns)),
                  .padding = static_cast<int>(*shot.padding),
                  .max_bytes = *shot.max_bytes};
    if (spec.size != wanted_size(shot, picture)) {
        spec.notes.push_back(
            fmt::format("the codec needs even sides, so the size is rounded to {}x{}", spec.size.x,
                        spec.size.y));
    }
    if (spec.format == ClipFormat::Mp4 && spec.transparent()) {
        spec.notes.emplace_back(
            "MP4 cannot be transparent, so the background is black; .mov and .webm can");
        spec.background = Rgba{0, 0, 0, 255};
    }
    if (spec.pixel && is_video(spec.format)) {
        spec.notes.emplace_back(
            "a video's codec changes colours a little; GIF, WebP, APNG and PNG keep them");
    }
    if (spec.format == ClipFormat::Gif && spec.fps > kMaxGifFps) {
        spec.notes.push_back(fmt::format(
            "browsers slow a faster GIF down, so it has {} frames a second", kMaxGifFps));
        spec.fps = kMaxGifFps;
    }
    if (std::optional<std::string> note = why_nothing_breaks(take)) {
        spec.notes.push_back(*std::move(note));
    }
    spec.optics.backing = picture_behind_pane(take);
    const bool has_room = shot.background->kind == Backdrop::Kind::Room;
    if (has_room && !shot.camera->keys.empty() &&
        !std::ranges::equal(Framing(take, spec.size).camera().keys, shot.camera->keys, look_alike,
                            &CameraMove::Key::orbit, &CameraMove::Key::orbit)) {
        spec.notes.emplace_back(
            "the camera goes only as far as the room allows; on another background it goes all "
            "the way");
    }
    spec.look.flash &= has_room;
    // In these, a shake would make each frame a whole new picture.
    spec.look.shake &= has_room && spec.format != ClipFormat::Gif &&
                       spec.format != ClipFormat::WebP && spec.format != ClipFormat::Apng;
    spec.look.smooth_edges &= !spec.pixel;
    return spec;
}

void prepare_output(ClipSpec& spec) {
    if (is_png(spec.format)) {
        check_png_output(spec);
    } else {
        check_output_file(spec.out, spec.force);
    }
    if (is_video(spec.format) && spec.codecs.video.empty()) {
        choose_codecs(spec);
    }
}

}  // namespace shatterbox
