#include "formats/shot_fields.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/image_path.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "platform/utf8.hpp"
#include "scene/shot_options.hpp"

namespace shatterbox {

Shot read_shot(JsonReader& top, ScenePictures& pictures) {
    constexpr std::size_t kMaxQuoted = 80;
    Shot shot;
    std::optional<JsonReader> reader = top.object("shot");
    if (!reader) {
        return shot;
    }
    for (const ShotOption& option : shot_options()) {
        if (const auto text = reader->spelled(option.spec.key, option.within, option.between);
            text && !option.parse(shot, *text)) {
            reader->fail(option.spec.key, fmt::format("must be {}, not \"{}\"{}", option.allowed,
                                                      text->substr(0, kMaxQuoted),
                                                      option.kind == ShotOption::Kind::Choice
                                                          ? suggestion(*text, option.choices)
                                                          : ""));
        }
    }
    if (*shot.reverse && *shot.loop) {
        reader->fail("loop", "excludes reverse");
    }
    if (*shot.assemble && (*shot.reverse || *shot.loop)) {
        reader->fail("assemble", "excludes reverse and loop");
    }
    const PictureOptions playing{
        .animates = reader->flag("background_animate").value_or(false),
        .start = reader->number("background_start", kVideoStart).value_or(0)};
    reader->finish();
    if (Backdrop backdrop = *shot.background; backdrop.kind == Backdrop::Kind::Picture) {
        backdrop.picture = pictures.load(backdrop.file, *reader, "background", playing);
        backdrop.file = backdrop.picture->source();
        shot.background = backdrop;
    }
    if (shot.out.given()) {
        shot.out = (pictures.folder() / restore_stray_bytes(*shot.out)).string();
    }
    return shot;
}

Json shot_to_json(Shot shot, const std::filesystem::path& folder,
                  const std::function<std::string(const Sprite&)>& path_of) {
    if (Backdrop backdrop = *shot.background; backdrop.picture) {
        backdrop.file = path_of(*backdrop.picture);
        const bool is_plain = backdrop.file.starts_with('#') || backdrop.file == "room" ||
                              backdrop.file == "transparent";
        backdrop.file.insert(0, is_plain ? "./" : "");
        shot.background = backdrop;
    }
    if (shot.out.given()) {
        shot.out = path_to_write(folder, *shot.out);
    }
    Json json = Json::object();
    for (const ShotOption& option : shot_options()) {
        if (!option.given(shot)) {
            continue;
        }
        const std::string text = option.text(shot);
        const std::string_view key = option.spec.key;
        const bool is_literal =
            option.kind == ShotOption::Kind::Switch || (option.form == "N" && parse_number(text));
        json[std::string(key)] = is_literal ? Json::parse(text) : Json(text);
    }
    if (const std::shared_ptr<const Sprite>& picture = shot.background->picture) {
        const PictureOptions& playing = picture->extraction().options;
        if (playing.animates) {
            json["background_animate"] = true;
        }
        if (playing.start != 0) {
            json["background_start"] = playing.start;
        }
    }
    return json;
}

}  // namespace shatterbox
