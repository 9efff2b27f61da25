#include "app/record_command.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "app/console.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "platform/interruptions.hpp"
#include "play/session.hpp"
#include "record/picture_clip.hpp"
#include "record/recording.hpp"
#include "render/gl_window.hpp"

namespace shatterbox {
namespace {

constexpr double kDefaultSeconds = 4;
constexpr double kDefaultHold = 0.5;

Background background_of(const std::string& text) {
    if (text.empty() || text == "transparent") {
        return text.empty() ? Background() : Rgba();
    }
    if (!text.starts_with('#') || std::filesystem::exists(text)) {
        return load_sprite(text);
    }
    std::uint32_t rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || std::from_chars(&text[1], end, rgb, 16).ptr != end) {
        throw UsageError(
            fmt::format("--background must be transparent, #rrggbb or an image, not \"{}\"", text));
    }
    return Rgba{static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb), 255};
}

/// All but the number of frames.
ClipSpec spec_of(const RecordCommand& command) {
    const std::filesystem::path out(command.out);
    ClipSpec spec{out.has_filename() ? out : out.parent_path()};
    spec.format = format_of(spec.out, command.sheet);
    spec.size = command.size.value_or(default_size(spec.format));
    spec.fps = command.fps;
    if (command.reverse || command.loop) {
        spec.order = command.loop ? ClipOrder::Loop : ClipOrder::Reverse;
    }
    spec.background = background_of(command.background);
    spec.look = command.look.applied_to({});
    if (!command.background.empty()) {
        spec.look.shake = spec.look.flash = false;
    }
    spec.look.supports = spec.look.supports && names_a_scene(command.file);
    spec.force = command.force;
    for (const std::string& note : fit_to_format(spec)) {
        print_message(fmt::format("note: {}: {}", command.out, note));
    }
    return spec;
}

Scene scene_of_picture(const RecordCommand& command, const ClipSpec& spec) {
    const std::shared_ptr<const Sprite> sprite = load_sprite(command.file);
    check_points(command.points, *sprite);
    const auto hold_ticks = static_cast<int>(
        std::lround(command.hold.value_or(kDefaultHold) * command.speed * kTicksPerSecond));
    const PictureClip clip{command.crumble.value_or(false), command.points,
                           command.depth.value_or(1), hold_ticks,
                           command.floor || command.background.empty()};
    const Settings settings =
        command.settings.flags.over(command.settings.with_preset({}).settings);
    Scene scene = scene_of_clip(sprite, Vec2(spec.size), clip, settings);
    const std::shared_ptr<const Sprite> shown = scene.objects.front().picture(settings);
    warn_if_nothing_to_cut_out(*sprite, settings);
    const int threshold = shown->usable_alpha_threshold(settings.whole(Setting::AlphaThreshold));
    for (const Pixel point : command.points) {
        if (!clip.crumble && settings[Setting::Shards] == kAutomatic &&
            shown->image().row(point.y)[point.x].a < threshold) {
            print_message(
                fmt::format("warning: {}: no piece at {},{}", command.file, point.x, point.y));
        }
    }
    return scene;
}

Take take_of(const RecordCommand& command, const ClipSpec& spec) {
    const bool of_scene = names_a_scene(command.file);
    if (of_scene && (command.crumble || command.depth || !command.points.empty())) {
        throw UsageError(fmt::format(
            "{}: --effect, --at and --depth are for an image; a scene has its own actions",
            command.file));
    }
    Take take{command.settings.with_preset(of_scene ? load_scene(command.file)
                                                    : scene_of_picture(command, spec)),
              command.settings.flags,
              {}};
    if (command.solution) {
        Session attempt(with_solution(take.scene, command.file), take.flags);
        play_to_verdict(attempt);
        take = {attempt.as_replay(), {}, {}};
    }
    for (const std::string& warning : std::exchange(take.scene.warnings, {})) {
        print_message("warning: " + warning);
    }
    const double hold = of_scene ? command.hold.value_or(0) : 0;
    const double ticks_per_second = command.speed * kTicksPerSecond;
    const double played = hold + take.scene.ticks / ticks_per_second;
    const double seconds = command.seconds.value_or(
        take.scene.is_replay ? played * (command.loop ? 2 : 1) : kDefaultSeconds);

    View view = View::of_arena(take.scene.arena, Vec2(spec.size));
    if (!of_scene) {
        // The walls are the frame's sides. A floor of ours needs a strip to show in.
        constexpr double kFloorShare = 0.07;
        view.pixels_per_metre = spec.size.x / take.scene.arena.x;
        view.centre.y -= command.background.empty() ? kFloorShare * take.scene.arena.y : 0;
    }
    if (take.scene.has_walls && take.flags.over(take.scene.settings)[Setting::Tumble] > 0) {
        view = view.with_front_floor(take.scene.arena);
    }
    take.cues = {{0, 0, view, 0},
                 {hold, 0, view},
                 {std::max(hold, seconds), std::max(0.0, seconds - hold) * ticks_per_second, view}};
    take.cues.back().seconds = std::max(take.cues.back().seconds, 1e-9);
    return take;
}

}  // namespace

void execute(const RecordCommand& command) {
    ClipSpec spec = spec_of(command);
    Take take = take_of(command, spec);
    spec.frames = std::max(
        1, static_cast<int>(std::lround(command.seconds.value_or(take.seconds()) * spec.fps)));
    check_clip_output(spec);

    const Interruptions interruptions;
    const GlWindow context(GlWindow::Kind::Offscreen);
    Recording recording(std::move(take), spec);
    ProgressLine progress("recording " + command.out);
    while (!recording.work()) {
        Interruptions::check(command.out);
        progress.show(recording.progress());
    }
    progress.clear();
    for (const std::string& warning : recording.take_warnings()) {
        print_message("warning: " + warning);
    }
    print_message(fmt::format("wrote {}: {} frames of {}x{}", command.out, spec.frames, spec.size.x,
                              spec.size.y));
}

}  // namespace shatterbox
