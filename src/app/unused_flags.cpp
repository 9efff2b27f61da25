#include "app/unused_flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/console.hpp"
#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/played_scene.hpp"
#include "scene/scene_contents.hpp"
#include "scene/shot_options.hpp"

namespace shatterbox {
namespace {

using enum Setting;

void warn(const std::string& flag, std::string_view why) {
    print_message(fmt::format("warning: {} does nothing {}", flag, why));
}

void warn(const Settings& flags, std::initializer_list<Setting> unused, std::string_view why) {
    for (const Setting setting : unused) {
        if (flags.has(setting)) {
            warn(spec_of(setting).flag(), why);
        }
    }
}

void warn(const Shot& flags, std::initializer_list<std::string_view> unused, std::string_view why) {
    for (const std::string_view key : unused) {
        if (shot_option(key).given(flags)) {
            warn(shot_option(key).spec.flag(), why);
        }
    }
}

void warn_of_crumbling(const Settings& flags, std::string_view why) {
    warn(flags,
         {FragmentType, FragRate, FragSpeed, FragHealth, FragSize, FragCount, FragSide, FragX,
          FragY, Wind, Turbulence},
         why);
}

void warn_of_picture(const RecordCommand& command, const Take& take) {
    const Settings& flags = command.settings.flags;
    const Shot& shot = take.scene.shot;
    if (*shot.effect == Effect::Shatter) {
        if (take.settings()[PlayOnStart] == 0) {
            warn_of_crumbling(flags, "without --effect crumble");
        }
        return;
    }
    constexpr std::string_view kWhy = "with --effect crumble";
    warn(flags,
         {Shards, Chips, Burst, BurstSpin, Tumble, PushX, PushY, PushZ, CrackTime, CrackHold,
          ReleaseTime, Reach, Power},
         kWhy);
    warn(command.shot, {"depth", "hits"}, kWhy);
    if (!command.settings.crack_map.empty()) {
        warn("--crack-map", kWhy);
    }
    if (take.settings()[FragSide] != 0) {
        constexpr std::string_view kSide = "to a crumble from a side; add --frag-side point";
        warn(flags, {FragX, FragY}, kSide);
        warn(command.shot, {"at"}, kSide);
    } else if (!shot.at->empty()) {
        warn(flags, {FragX, FragY}, "with --at");
    }
    if (shot.at->size() > 1) {
        warn("a second --at", kWhy);
    }
}

void warn_of_contents(const RecordCommand& command, const Scene& scene) {
    const std::vector<std::shared_ptr<const Sprite>> pictures = pictures_of(scene);
    const PictureOptions& options = command.settings.picture;
    const auto warn_if = [](bool is_given, const char* flag, std::string_view why) {
        if (is_given) {
            warn(flag, why);
        }
    };
    if (std::ranges::none_of(pictures, &Sprite::is_text)) {
        warn(command.shot, {"text_height"}, "without a text");
        warn_if(!options.font.empty(), "--font", "without a text");
        warn_if(options.alignment != Alignment::Centre, "--align", "without a text");
    } else if (has_fixed_letters(scene)) {
        warn(command.shot, {"fit", "zoom"}, "with --text-height");
    }
    if (std::ranges::none_of(pictures, &Sprite::plays)) {
        warn_if(options.start != 0, "--start", "without a video, or an animation with --animate");
        warn_if(options.animates, "--animate", "without a GIF, WebP or APNG of several frames");
    }
    const std::shared_ptr<const Sprite>& background = scene.shot.background->picture;
    warn_if(command.background_start &&
                !(command.shot.background.given() && background && background->plays()),
            "--background-start", "unless --background is a video");
}

}  // namespace

void warn_of_unused(const SplitCommand& command) {
    constexpr std::string_view kWhy = "in split, which moves and draws nothing";
    warn(command.settings.flags,
         {Gravity, Friction, Bounce, CrackTime, CrackHold, ReleaseTime, Thickness, Sheen,
          Setting::Room, MaxPieces, Stress, Strength},
         kWhy);
    warn_of_crumbling(command.settings.flags, kWhy);
}

void warn_of_unused(const RunCommand& command) {
    warn(command.settings.flags, {Sheen, Setting::Room}, "in run, which draws nothing");
}

void warn_of_unused(const RecordCommand& command, const Take& take) {
    const Shot& shot = take.scene.shot;
    if (take.of_picture) {
        warn_of_picture(command, take);
    }
    if (*shot.pane && !has_pane(take) && !take.of_picture) {
        warn(command.shot, {"pane"}, "unless the scene is a single picture");
    }
    if (*shot.format != ClipFormat::Sheet) {
        warn(command.shot, {"columns", "padding", "sheet_size"}, "without --sheet");
    }
    if (!is_animation(*shot.format)) {
        warn(command.shot, {"plays"}, "but in a GIF, WebP or APNG");
    }
    if (*shot.fill && !has_fill(take)) {
        warn(command.shot, {"fill"}, "with a pane, or unless the scene is a picture or layers");
    }
    warn_of_contents(command, take.scene);
    if (!has_sound(shot)) {
        warn(command.shot, {"loudness"}, "in a file with no sound");
    }
    if (shot.background->kind != Backdrop::Kind::Room && !has_sound(shot)) {
        warn(command.settings.flags, {Setting::Room},
             "but set the lamp, unless --background is room");
    }
}

}  // namespace shatterbox
