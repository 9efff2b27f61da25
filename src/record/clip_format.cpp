#include "record/clip_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "platform/files.hpp"
#include "platform/output.hpp"
#include "record/framing.hpp"
#include "record/futile_script.hpp"
#include "record/picture_clip.hpp"
#include "record/played_scene.hpp"
#include "record/room_limit.hpp"
#include "record/sinks/ffmpeg_codecs.hpp"
#include "record/sinks/png_sinks.hpp"

namespace shatterbox {
namespace {

// Browsers respect a GIF's delay from 20 ms, and that of a WebP or an APNG from 11 ms.
constexpr double kMaxGifFps = 50;
constexpr double kMaxAnimationFps = 90;

bool needs_even_sides(ClipFormat format) {
    return format == ClipFormat::Mp4 || format == ClipFormat::WebM;
}

/// The video that gives the clip its size and rate: the picture itself, unless that is a cutout
/// before another video. Null if there is none.
const Sprite* footage_of(const Scene& scene) {
    const Sprite* background = scene.shot.background->picture.get();
    background = background != nullptr && background->plays() ? background : nullptr;
    if (scene.objects.size() != 1 || scene.is_layered || !scene.shot.cues->empty() ||
        !scene.objects.front().sprite->plays()) {
        return background;
    }
    const Sprite* picture = scene.objects.front().sprite.get();
    return picture->extraction().video->has_alpha && background != nullptr ? background : picture;
}

Pixel shrunk_to(Vec2 size, Pixel largest) {
    const double shrink =
        std::min({1.0, largest.x / std::max(size.x, size.y), largest.y / std::min(size.x, size.y)});
    return glm::max(Pixel(glm::round(size * shrink)), 2);
}

Pixel wanted_size(const Scene& scene) {
    constexpr Pixel kUsual{1280, 720};
    constexpr Pixel kSmall{640, 360};
    const Shot& shot = scene.shot;
    if (shot.size->percent > 0) {
        const Pixel picture = scene.objects.empty() ? kUsual : first_to_break(scene).sprite->size();
        return shrunk_to(Vec2(picture) * shot.size->percent / 100.0, kLargestClip);
    }
    if (shot.size->pixels != Pixel(0)) {
        return shot.size->pixels;
    }
    const bool is_large = has_sound(format_of(shot)) || format_of(shot) == ClipFormat::Frames;
    if (const Sprite* footage = footage_of(scene)) {
        return shrunk_to(footage->size(), is_large ? kLargestClip : Pixel(kSmall.x));
    }
    return is_large ? kUsual : kSmall;
}

/// Browsers show a short delay as 100 ms, so a faster animation would crawl.
void keep_to_browsers(ClipSpec& spec) {
    const double wanted = spec.fps;
    if (spec.format == ClipFormat::Gif) {
        spec.fps = std::min(wanted, kMaxGifFps);
    } else if (is_animation(spec.format)) {
        spec.fps /= std::ceil(wanted / kMaxAnimationFps);
    }
    if (spec.fps < wanted) {
        spec.notes.push_back(
            fmt::format("browsers slow a faster {} down, so it has {:.4g} frames a second",
                        spec.format == ClipFormat::Gif ? "GIF" : "WebP or APNG", spec.fps));
    }
}

void note_pictures(const Take& take, ClipSpec& spec) {
    const Bounds frame = Framing(take, spec.size).view().bounds();
    for (const SceneObject& object : take.scene.objects) {
        if (object.sprite->is_text() && (has_fixed_letters(take.scene) || take.scene.is_layered) &&
            frame.margin_around(visible_bounds(object, take.settings())) < 0) {
            spec.notes.emplace_back("a text does not fit the frame; make its letters smaller");
        }
        if (object.sprite->plays() && object.role != LayerRole::Revealed && has_fill(take)) {
            spec.notes.emplace_back("a video stands still on a fill");
        }
    }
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

Pixel frame_size(const Scene& scene) {
    const Pixel size = wanted_size(scene);
    return needs_even_sides(format_of(scene.shot)) ? size + size % 2 : size;
}

double frame_rate(const Scene& scene) {
    constexpr double kMostFps = 60;  // A phone's slow motion has more than a screen can show.
    const Sprite* footage = footage_of(scene);
    if (footage == nullptr || scene.shot.fps.given()) {
        return *scene.shot.fps;
    }
    const double fps = footage->extraction().video->fps;
    return fps / std::ceil(fps / kMostFps);
}

ClipSpec spec_of(const Take& take) {
    const Shot& shot = take.scene.shot;
    ClipSpec spec{.out = *shot.out,
                  .format = format_of(shot),
                  .size = frame_size(take.scene),
                  .fps = frame_rate(take.scene),
                  .background = background_of(*shot.background),
                  .look = shot.look(),
                  .optics = optics_of(shot),
                  .pixel = *shot.pixel,
                  .mute = *shot.mute && format_of(shot) != ClipFormat::Wav,
                  .columns = static_cast<int>(std::max(0.0, *shot.columns)),
                  .padding = static_cast<int>(*shot.padding),
                  .sheet_size = static_cast<int>(*shot.sheet_size),
                  .plays = static_cast<int>(*shot.plays),
                  .max_bytes = *shot.max_bytes};
    if (spec.size != wanted_size(take.scene)) {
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
    keep_to_browsers(spec);
    if (std::optional<std::string> note = why_nothing_breaks(take)) {
        spec.notes.push_back(*std::move(note));
    }
    note_pictures(take, spec);
    spec.optics.backings = backings_of(take);
    const bool has_room = shot.background->kind == Backdrop::Kind::Room;
    if (has_room && !shot.camera->keys.empty() &&
        !std::ranges::equal(Framing(take, spec.size).camera().keys, shot.camera->keys, look_alike,
                            &CameraMove::Key::orbit, &CameraMove::Key::orbit)) {
        spec.notes.emplace_back(
            "the camera goes only as far as the room allows; on another background it goes all "
            "the way");
    }
    spec.look.flash &= has_room;
    spec.punches_hits = spec.look.shake && !has_room && !spec.pixel;
    // In these, a shake would make each frame a whole new picture.
    spec.look.shake &= has_room && !is_animation(spec.format);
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
