#include "app/record_take.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/console.hpp"
#include "app/unused_flags.hpp"
#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/shared_level.hpp"
#include "formats/sprite_file.hpp"
#include "platform/background.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "play/layout.hpp"
#include "record/batch.hpp"
#include "record/build_up.hpp"
#include "record/clip_format.hpp"
#include "record/layers.hpp"
#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

/// The extension says, and a flag where there is none. A preset's format is only a suggestion.
ClipFormat format_for(const std::filesystem::path& out, const Shot& flags, const Shot& shot) {
    const bool has_flag = *flags.sheet || flags.format.given();
    std::optional<ClipFormat> named = format_of(out);
    if (named == ClipFormat::Sheet && format_of(has_flag ? flags : shot) != ClipFormat::Sheet) {
        named = ClipFormat::Apng;
    }
    if (!out.has_extension()) {
        return has_flag || *shot.sheet ? format_of(has_flag ? flags : shot) : ClipFormat::Frames;
    }
    if (has_flag && named != format_of(flags)) {
        throw UsageError(fmt::format("{}: {}", out.string(),
                                     *flags.sheet ? "--sheet writes a .png file, or a folder"
                                                  : "its extension is not that of --format"));
    }
    if (!named) {
        throw UsageError(
            fmt::format("{}: the extension must be .mp4, .webm, .mov, .gif, .webp, .apng, .png or "
                        ".wav, or none for "
                        "a folder of PNG frames",
                        out.string()));
    }
    return *named;
}

/// `--start` is the background's only where the picture is not itself a video.
Shot with_background_loaded(const RecordCommand& command, bool picture_is_video) {
    const PictureOptions& picture = command.settings.picture;
    Shot flags = command.shot;
    if (Backdrop backdrop = *flags.background; backdrop.kind == Backdrop::Kind::Picture) {
        backdrop.picture = load_sprite(
            backdrop.file,
            {.animates = picture.animates,
             .start = command.background_start.value_or(picture_is_video ? 0 : picture.start)});
        print_warnings(backdrop.picture->extraction().warnings);
        flags.background = backdrop;
    }
    return flags;
}

/// The flags over `lower`, with the output settled.
Preset with_flags(const RecordCommand& command, const Shot& flags, const Preset& lower) {
    // The settings stay a layer of their own, but they may move the burst, and so the ramp.
    Shot shot = Preset{command.settings.flags, flags}.over(lower).shot;
    if (!shot.out.given()) {
        throw UsageError("--out is required");
    }
    std::filesystem::path out(*shot.out);
    out = out.has_filename() ? out : out.parent_path();
    shot.out = out.string();
    shot.format = format_for(out, flags, shot);
    shot.sheet = false;
    if (*shot.format == ClipFormat::Mp4 && flags.background->transparent()) {
        throw UsageError(fmt::format(
            "{}: MP4 cannot be transparent; use .mov for a video editor, or .webm for the web",
            out.string()));
    }
    if (*shot.format == ClipFormat::Wav) {
        if (*flags.mute) {
            throw UsageError(fmt::format(
                "{}: a WAV file is the sound alone, so --mute would leave nothing", out.string()));
        }
        shot.max_bytes = flags.max_bytes;  // A preset's limit is meant for its pictures.
    }
    if (*shot.format == ClipFormat::Sheet &&
        is_same_file(out.replace_extension(".json"), command.file)) {
        throw UsageError(
            fmt::format("{}: the sheet's list of frames would replace it; give --out another name",
                        command.file));
    }
    if (*shot.pixel && !shot.background.given()) {
        shot.background = Backdrop{Backdrop::Kind::Colour};
    }
    return {lower.settings, shot};
}

/// The sting's break and timing, and none of its framing. Flags that count shards are obeyed.
Preset plain_sting(const RecordCommand& command) {
    const Preset sting = load_preset(kStingPreset);
    Preset preset{sting.settings};
    preset.shot.hold = sting.shot.hold;
    preset.shot.ramp = sting.shot.ramp;
    preset.shot.without = sting.shot.without;
    const Settings& flags = command.settings.flags;
    if (flags.has(Setting::Cracks) || flags.has(Setting::Chips) || *command.shot.depth > 1) {
        preset.settings = Settings{{Setting::Shards, kUnset}}.over(preset.settings);
    }
    return preset;
}

void warn_of_misses(const RecordCommand& command, const Scene& scene) {
    const Settings settings = command.settings.flags.over(scene.settings);
    const SceneObject& picture = scene.objects.front();
    warn_if_nothing_to_cut_out(*picture.sprite, settings);
    const std::shared_ptr<const Sprite> shown = picture.picture(settings);
    const int threshold = shown->usable_alpha_threshold(settings.whole(Setting::AlphaThreshold));
    const auto* strike = std::get_if<ShatterAction>(&scene.actions.front().action);
    for (const Pixel point : *scene.shot.at) {
        if (strike != nullptr && !strike->object &&
            shown->image().row(point.y)[point.x].a < threshold) {
            print_message(
                fmt::format("warning: {}: no piece at {},{}", command.file, point.x, point.y));
        }
    }
}

/// Weak strikes that flags ask for put off the break, and with it the slow motion and the end.
void wait_for_build_up(const RecordCommand& command, Scene& scene) {
    const Settings& flags = command.settings.flags;
    const int ticks = build_up_ticks(scene, flags);
    if (ticks == 0 ||
        (!flags.has(Setting::Power) && !command.shot.at.given() && *scene.shot.hits == 1)) {
        return;
    }
    if (!command.shot.ramp.given()) {
        delay_ramp(scene.shot, ticks);
    }
    if (!command.shot.camera.given()) {
        delay_camera(scene.shot, ticks);
    }
    if (!scene.shot.seconds.given()) {
        scene.shot.seconds = std::min(kLongestClipSeconds,
                                      *scene.shot.seconds + seconds_before_ramp(scene.shot, ticks));
    }
}

/// `--text-height` is the tagline's, unless the picture is a text too.
Scene with_tagline(const RecordCommand& command, Scene scene) {
    const double height = scene.objects.front().sprite->is_text() ? 0 : *scene.shot.text_height;
    const PictureOptions& options = command.settings.picture;
    std::size_t index = 0;
    scene = with_layer(
        std::move(scene), index,
        load_sprite(Lettering::of_source(std::string(kTextPrefix) + command.tagline).source(),
                    {.font = options.font, .alignment = options.alignment}),
        command.settings.flags);
    return height > 0 ? with_letter_height(std::move(scene), index, height) : scene;
}

Scene scene_of_picture(const RecordCommand& command) {
    const SettingOptions& options = command.settings;
    // Each of two videos takes a quarter of a second to open.
    auto flags =
        in_background([&] { return with_background_loaded(command, is_video_file(command.file)); });
    const Scene given = options.with_crack_map(open_files({command.file}, options.picture), true);
    const SceneObject& picture = given.objects.front();
    Preset lower;
    if (!options.preset.empty()) {
        lower = load_preset(options.preset).over({});
    } else if (*command.shot.effect == Effect::Shatter) {
        lower = plain_sting(command);
    }
    lower.shot = lower.shot.over(picture_defaults(*picture.sprite).shot);
    const Preset preset = with_flags(command, flags.get(), lower);
    print_warnings(given.warnings);
    const bool is_final = command.list.empty() || !has_line_mark(picture);
    if (is_final) {
        check_points(*preset.shot.at, *picture.sprite);
    }
    Scene scene = scene_of_picture(picture.sprite, preset, picture.crack_map, options.flags);
    wait_for_build_up(command, scene);
    if (is_final) {
        warn_of_misses(command, scene);
    }
    return command.tagline.empty() ? scene : with_tagline(command, std::move(scene));
}

Scene scene_of_file(const RecordCommand& command) {
    const Shot& flags = command.shot;
    if (flags.effect.given() || flags.depth.given() || flags.at.given() || flags.hits.given() ||
        !command.tagline.empty()) {
        throw UsageError(
            fmt::format("{}: --effect, --at, --hits, --depth and --tagline are for an image; a "
                        "scene has its own actions and layers",
                        command.file));
    }
    SettingOptions options = command.settings;
    if (flags.background->kind == Backdrop::Kind::Picture) {  // These two are then for that.
        options.picture.animates = false;
        options.picture.start = 0;
    }
    Scene scene =
        options.with_preset(options.with_crack_map(unattended(load_scene(command.file)), false));
    scene.shot =
        with_flags(command, with_background_loaded(command, false), {scene.settings, scene.shot})
            .shot;
    const double height = *scene.shot.text_height;
    for (std::size_t index = 0; scene.is_layered && height > 0 && index < scene.objects.size();
         ++index) {
        if (scene.objects[index].sprite->is_text()) {
            scene = with_letter_height(std::move(scene), index, height);
        }
    }
    if (scene.actions.empty() && !scene.objects.empty()) {
        check_points(*scene.shot.at, *first_to_break(scene).sprite);
    }
    return scene;
}

}  // namespace

Take take_of(const RecordCommand& command) {
    const bool of_scene = names_a_scene(command.file);
    Scene scene = of_scene ? scene_of_file(command) : scene_of_picture(command);
    if (*scene.shot.solution) {
        with_solution(scene, command.file);  // For its error, if there is none.
    }
    Take take = take_of_scene(std::move(scene), command.settings.flags);
    take.of_picture = !of_scene;
    print_warnings(std::exchange(take.scene.warnings, {}));
    warn_of_unused(command, take);
    return take;
}

}  // namespace shatterbox
