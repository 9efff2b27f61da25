#include "scene/shot_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "scene/action.hpp"
#include "scene/shot_text.hpp"

namespace shatterbox {
namespace {

using enum ShotOption::Kind;

/// `parse` gives an optional value from text, and `format` gives the text back.
template <class Value, class Parse, class Format>
ShotOption bound(ShotOption option, Option<Value> Shot::* member, const Parse& parse,
                 const Format& format) {
    option.parse = [member, parse](Shot& shot, std::string_view text) {
        const std::optional<Value> value = parse(text);
        if (value) {
            shot.*member = *value;
        }
        return value.has_value();
    };
    option.text = [member, format](const Shot& shot) { return format(*(shot.*member)); };
    option.given = [member](const Shot& shot) { return (shot.*member).given(); };
    option.copy = [member](Shot& to, const Shot& from) { to.*member = from.*member; };
    return option;
}

template <class Value>
ShotOption typed(Option<Value> Shot::* member, std::optional<Value> (*parse)(std::string_view),
                 const ShotOption& option) {
    return bound(option, member, parse, [](const Value& value) { return text_of(value); });
}

/// Where the spec's `initial` is automatic, "auto" is allowed.
ShotOption number(Option<double> Shot::* member, ShotGroup group, const SettingSpec& spec) {
    const auto parse = [spec](std::string_view text) -> std::optional<double> {
        if (spec.value_named(text) == kAutomatic) {
            return kAutomatic;
        }
        const std::optional<double> value = parse_number(text);
        return value && spec.allows(*value) ? value : std::nullopt;
    };
    return bound({spec, group, Number, "N", spec.allowed()}, member, parse, [](double value) {
        return value == kAutomatic ? "auto" : fmt::format("{}", value);
    });
}

template <class Value>
ShotOption choice(Option<Value> Shot::* member, ShotGroup group,
                  const std::vector<std::string_view>& names, const SettingSpec& spec) {
    const auto parse = [names](std::string_view text) {
        const std::optional<std::size_t> index = match_name(text, names);
        return index ? std::optional(static_cast<Value>(*index)) : std::nullopt;
    };
    return bound({spec, group, std::is_same_v<Value, bool> ? Switch : Choice, "NAME",
                  fmt::format("one of {}", fmt::join(names, ", ")), names},
                 member, parse, [names](Value value) {
                     return std::string(names[static_cast<std::size_t>(value)]);
                 });
}

ShotOption toggle(Option<bool> Shot::* member, ShotGroup group, const SettingSpec& spec) {
    return choice(member, group, {"false", "true"}, spec);
}

// clang-format off
std::vector<ShotOption> frame_options() {
    return {
        typed(&Shot::size, parse_size, {.spec = {.key = "size", .label = "Size",
            .help = "Of the frame, in pixels or as a share of the picture's. Default: a video's own, or else 1280x720; 640x360 for a GIF, WebP, APNG or sheet."},
            .group = ShotGroup::Frame, .form = "WxH",
            .allowed = fmt::format("WxH in whole pixels, from 2x2 to {0}x{1} or {1}x{0}, or a share of the picture such as 100%", kLargestClip.x, kLargestClip.y),
            .choices = {"1280x720", "1920x1080", "3840x2160", "1080x1920", "1080x1080", "640x360", "512x512", "128x128", "100%", "200%", "auto"},
            .captions = {"1280x720", "1920x1080 (Full HD)", "3840x2160 (4K)", "1080x1920 (vertical, 9:16)", "1080x1080 (square)"}, .within = 'x'}),
        choice(&Shot::fit, ShotGroup::Frame, {"auto", "contain", "cover", "native"}, {.key = "fit", .label = "Fit",
            .help = "The picture touches the frame (contain), fills it (cover), or has one pixel to a pixel (native). Auto shows the whole arena."}),
        number(&Shot::zoom, ShotGroup::Frame, {.key = "zoom", .label = "Zoom", .unit = "x", .min = 0.01, .max = 100, .slider_min = 0.1, .slider_max = 4,
            .help = "Makes the picture larger or smaller than the fit does."}),
        typed(&Shot::offset, parse_offset, {.spec = {.key = "offset", .label = "Offset",
            .help = "Moves the picture right and down, in pixels of the frame."},
            .group = ShotGroup::Frame, .form = "X,Y", .allowed = "X,Y in pixels, such as 40,-20", .choices = {"0,0"}}),
        number(&Shot::text_height, ShotGroup::Own, {.key = "text_height", .label = "Letter height", .min = 0, .max = 2, .slider_min = 0.02, .slider_max = 0.5,
            .help = "The height of a text's capital letters, as a share of the frame's, in place of the fit and the zoom. At 0 those say."}),
        typed(&Shot::background, parse_backdrop, {.spec = {.key = "background", .label = "Background",
            .help = "The room, transparent, #rrggbb, or an image or a video, which fills the frame."},
            .group = ShotGroup::Frame, .form = "B", .allowed = "room, transparent, #rrggbb, an image or a video",
            .choices = {"transparent", "room", "#000000", "#ffffff", "#00ff00"}}),
        bound({.spec = {.key = "fill", .label = "Fill behind it",
            .help = "The picture is set on this colour, which fills the frame and breaks with it. Auto is a colour that suits the picture."},
            .group = ShotGroup::Frame, .form = "#RRGGBB", .allowed = "a colour such as #204080, auto, or none"}, &Shot::fill, &parse_fill, &text_of_fill),
        toggle(&Shot::floor, ShotGroup::Frame, {.key = "floor", .label = "Floor",
            .help = "Keep the floor and walls on a background of your own."}),
        number(&Shot::fade, ShotGroup::Frame, {.key = "fade", .label = "Fade at edge", .min = 0, .max = 0.5,
            .help = "Shards fade out before the frame's edge, within this share of its shorter side."}),
        number(&Shot::life, ShotGroup::Frame, {.key = "life", .label = "Fade out after", .unit = "s", .min = 0, .max = kLongestClipSeconds, .slider_max = 4,
            .help = "Shards have faded out this long after they let go, at full speed. At 0 they stay."}),
    };
}

std::vector<ShotOption> timing_options() {
    return {
        number(&Shot::seconds, ShotGroup::Timing, {.key = "seconds", .label = "Length", .unit = "s", .min = 0.01, .max = kLongestClipSeconds, .initial = kAutomatic, .slider_min = 0.2, .slider_max = 20,
            .help = "The clip's length, hold included. Auto is until the frame is clear or all is still. Default: 4, or all of a replay or a take."}),
        number(&Shot::hold, ShotGroup::Timing, {.key = "hold", .label = "Wait at start", .unit = "s", .min = 0, .max = kLongestClipSeconds, .slider_max = 3,
            .help = "Stillness before the start. Default: 0.5 for an image."}),
        number(&Shot::speed, ShotGroup::Timing, {.key = "speed", .label = "Speed", .unit = "x", .min = 0.01, .max = Ramp::kMostSpeed, .initial = kAutomatic, .slider_min = 0.05, .slider_max = 4,
            .help = "Below 1 is slow motion. Auto is the speed at which all is over just as the clip ends."}),
        typed(&Shot::ramp, parse_ramp, {.spec = {.key = "ramp", .label = "Speed curve",
            .help = "Speed over the clip's time, eased between the points. It multiplies the speed."},
            .group = ShotGroup::Timing, .form = "T:SPEED,...", .allowed = "T:SPEED,... in order of time, with speeds from 0 to 10, such as 1:1,1.2:0.1; or none",
            .choices = {kNone}, .within = ':', .between = ','}),
        typed(&Shot::trim, parse_trim, {.spec = {.key = "trim", .label = "In, out",
            .help = "Keeps only the part of the clip between these seconds."},
            .group = ShotGroup::Timing, .form = "IN,OUT", .allowed = "IN,OUT in seconds, such as 0.5,2; or none", .choices = {kNone}}),
        toggle(&Shot::reverse, ShotGroup::Timing, {.key = "reverse", .label = "Reverse",
            .help = "Play the clip backward, so that the shards fly together."}),
        toggle(&Shot::loop, ShotGroup::Timing, {.key = "loop", .label = "There and back",
            .help = "Break, then reassemble."}),
        toggle(&Shot::assemble, ShotGroup::Timing, {.key = "assemble", .label = "Assemble first",
            .help = "The shards fly together, hold, and then break, as a stinger does."}),
        typed(&Shot::cues, parse_cues, {.spec = {.key = "cues",
            .help = "A take: at T seconds, the tick that is shown, and the middle and size of the view in metres."},
            .form = "T:TICK:X:Y:W:H,...", .allowed = "T:TICK:X:Y:W:H,... in order of time and of tick", .within = ':', .between = ','}),
    };
}

std::vector<ShotOption> content_options() {
    return {
        choice(&Shot::effect, ShotGroup::Break, {"shatter", "crumble"}, {.key = "effect", .label = "Effect",
            .help = "Shatter or crumble, for an image."}),
        typed(&Shot::at, parse_points, {.spec = {.key = "at",
            .help = "A pixel of an image to strike; repeat it for more. Default: the centre."},
            .form = "X,Y", .allowed = "X,Y in pixels, such as 120,80", .between = ';'}),
        number(&Shot::hits, ShotGroup::Own, {.key = "hits", .label = "Hits", .whole = true, .min = 1, .max = 12,
            .help = "Strike an image so many times. Each hit cracks it, and the last breaks it."}),
        number(&Shot::depth, ShotGroup::Break, {.key = "depth", .label = "Depth", .whole = true, .min = 1, .max = kMaxStrikeDepth, .slider_max = 4,
            .help = "Strike the shards again, for so many generations in all."}),
        toggle(&Shot::pane, ShotGroup::Break, {.key = "pane", .label = "Behind a pane",
            .help = "The picture stays whole, and a clear pane of glass breaks in front of it."}),
        toggle(&Shot::solution, ShotGroup::Own, {.key = "solution", .label = "Solution", .help = "Play a level's own solution."}),
        number(&Shot::blur, ShotGroup::Look, {.key = "blur", .label = "Motion blur", .unit = "°", .min = 0, .max = 360,
            .help = "The shutter's angle: 180 is a film camera's, and 0 is sharp."}),
        toggle(&Shot::pixel, ShotGroup::Look, {.key = "pixel", .label = "Pixel art",
            .help = "Only the picture's own colours, and no pixel partly transparent."}),
        toggle(&Shot::no_effects, ShotGroup::Look, {.key = "no_effects", .label = "No effects",
            .help = "No lit edges, glint, dust, flash, shake, shadows or refraction."}),
        typed(&Shot::without, parse_without, {.spec = {.key = "without", .help = "Turns off one part of the look; repeat it for more. None first turns back on what a preset or a scene has turned off."},
            .form = "NAME", .allowed = fmt::format("one of {}, or none", fmt::join(names_in(kLookSwitches), ", ")), .between = ','}),
    };
}

std::vector<ShotOption> optical_options() {
    return {
        typed(&Shot::light, parse_light, {.spec = {.key = "light", .label = "Lamp",
            .help = "Where the lamp is, in degrees from the viewer: to the right, and up. Beyond 90 it is behind the picture. Auto is the room's lamp."},
            .group = ShotGroup::Camera, .form = "AZIMUTH,ELEVATION",
            .allowed = "AZIMUTH,ELEVATION in degrees, from -360 to 360 and from -90 to 90, such as -60,30; or auto",
            .choices = {"auto", "-60,30", "60,30", "0,75", "0,-45", "150,20"},
            .captions = {"The room's own", "Upper left", "Upper right", "Overhead", "From below", "From behind"}}),
        typed(&Shot::camera, parse_camera, {.spec = {.key = "camera", .label = "Camera",
            .help = "At T seconds, the camera's turn about the subject in degrees, to the right and up, and its distance as a multiple of the usual. It is eased between the points."},
            .group = ShotGroup::Camera, .form = "T:YAW:PITCH:DOLLY,...",
            .allowed = fmt::format("T:YAW:PITCH:DOLLY,... in order of time, with angles from -{0} to {0} and a dolly from {1} to {2}, such as 0:0:0:1,2:20:5:0.8; or none",
                                   CameraMove::kMostTurn, CameraMove::kLeastDolly, CameraMove::kMostDolly),
            .choices = {kNone, "0:0:0:1,3:0:0:0.7", "0:-15:0:1,3:15:0:1", "0:0:0:1,3:20:10:0.8"},
            .captions = {"Still", "Move in", "Circle from left to right", "Swing round and move in"}, .within = ':', .between = ','}),
        number(&Shot::focus, ShotGroup::Camera, {.key = "focus", .label = "Depth of field", .min = 0, .max = 1,
            .help = "How much of what is off the plane is out of focus. At 0 all is sharp."}),
        number(&Shot::extrude, ShotGroup::Camera, {.key = "extrude", .label = "Extrude", .unit = "m", .min = 0, .max = 10, .slider_max = 1,
            .help = "The unbroken picture is a slab this deep."}),
        number(&Shot::crack_width, ShotGroup::Camera, {.key = "crack_width", .label = "Crack width", .unit = "x", .min = 0.1, .max = 20, .slider_max = 5,
            .help = "Times the usual width of a crack."}),
        typed(&Shot::glow, parse_glow, {.spec = {.key = "glow", .label = "Glow",
            .help = "The colour of light that comes out of the cracks."},
            .group = ShotGroup::Camera, .form = "#RRGGBB", .allowed = "a colour such as #ff8020, or none",
            .choices = {kNone, "#ff8020", "#ffd890", "#40c0ff", "#60ff80", "#ffffff"}}),
    };
}

std::vector<ShotOption> sound_options() {
    return {
        toggle(&Shot::mute, ShotGroup::Own, {.key = "mute", .label = "No sound track",
            .help = "Leave the sound track out of the video."}),
        number(&Shot::loudness, ShotGroup::Own, {.key = "loudness", .label = "Loudness", .unit = "LUFS", .min = -60, .max = -5, .slider_min = -32, .slider_max = -10,
            .help = "How loud the clip's sound is made. -16 suits the web, and -23 television. Default: -16."}),
    };
}

std::vector<ShotOption> file_options() {
    const auto path = [](std::string_view text) { return text.empty() ? std::nullopt : std::optional(std::string(text)); };
    return {
        choice(&Shot::format, ShotGroup::Own, {"mp4", "webm", "mov", "gif", "webp", "apng", "frames", "sheet", "wav"}, {.key = "format", .label = "Format",
            .help = "What the window offers. As a flag, the format of an OUT that has no extension."}),
        bound({.spec = {.key = "fps", .label = "Frame rate", .help = "Frames a second. Default: a video's own, or else 30."},
            .group = ShotGroup::Format, .form = "N", .allowed = "a whole number from 1 to 240, or 23.976, 29.97 or 59.94",
            .choices = {"12", "15", "23.976", "24", "25", "29.97", "30", "50", "59.94", "60"}}, &Shot::fps, &parse_fps, &text_of_fps),
        typed(&Shot::max_bytes, parse_bytes, {.spec = {.key = "max_bytes", .label = "Size limit",
            .help = "The file is no larger: it loses quality, and then frames, until it fits."},
            .group = ShotGroup::Format, .form = "N", .allowed = "a number of bytes, such as 90000, 256k or 8M; or none",
            .choices = {kNone, "128k", "256k", "1M", "8M", "25M"}}),
        number(&Shot::plays, ShotGroup::Own, {.key = "plays", .label = "Plays", .whole = true, .min = 0, .max = 65535, .slider_max = 5,
            .help = "How often a GIF, WebP or APNG plays. The default is 0, which is for ever."}),
        toggle(&Shot::sheet, ShotGroup::Own, {.key = "sheet", .help = "Put all the frames in a PNG, or in several if one would be too large."}),
        number(&Shot::sheet_size, ShotGroup::Own, {.key = "sheet_size", .label = "Page size", .unit = "px", .whole = true, .min = 16, .max = 16384, .slider_min = 512,
            .help = "The longest side of a sheet. More frames go on further pages. Default: 4096."}),
        number(&Shot::columns, ShotGroup::Own, {.key = "columns", .label = "Columns", .whole = true, .min = 1, .max = 8192, .initial = kAutomatic, .slider_max = 32,
            .help = "Of a sheet. Auto makes it nearly square."}),
        number(&Shot::padding, ShotGroup::Own, {.key = "padding", .label = "Padding", .unit = "px", .whole = true, .min = 0, .max = 256, .slider_max = 16,
            .help = "Clear pixels between the frames of a sheet."}),
        bound({.spec = {.key = "out", .help = "A .mp4, .webm, .mov, .gif, .webp, .apng or .png file, a .wav file for the sound alone, or a folder for PNG frames."},
            .form = "OUT", .allowed = "a file's name"}, &Shot::out, path, [](const std::string& text) { return text; }),
    };
}
// clang-format on

std::vector<ShotOption> all_options() {
    std::vector<ShotOption> options;
    for (const auto part : {frame_options, timing_options, content_options, optical_options,
                            sound_options, file_options}) {
        std::ranges::move(part(), std::back_inserter(options));
    }
    return options;
}

}  // namespace

std::span<const ShotOption> shot_options() {
    static const std::vector<ShotOption> options = all_options();
    return options;
}

const ShotOption& shot_option(std::string_view key) {
    return *std::ranges::find(shot_options(), key,
                              [](const ShotOption& option) { return option.spec.key; });
}

}  // namespace shatterbox
