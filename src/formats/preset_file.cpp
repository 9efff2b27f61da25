#include "formats/preset_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "formats/image_path.hpp"
#include "formats/scene_file.hpp"
#include "formats/shot_fields.hpp"
#include "formats/sprite_file.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxPresetBytes = std::size_t{1} << 20U;

std::string preset_text(const std::filesystem::path& file) {
    const std::string source = file.string();
    if (std::error_code missing;
        !source.starts_with(kBuiltinPrefix) || std::filesystem::exists(file, missing)) {
        return read_file(file, kMaxPresetBytes);
    }
    if (const std::optional<std::string_view> text = find_embedded(
            fmt::format("assets/presets/{}.json", source.substr(kBuiltinPrefix.size())))) {
        return std::string(*text);
    }
    throw Error(fmt::format("{}: there is no such built-in preset; there are {}", source,
                            fmt::join(builtin_names("assets/presets/", ".json"), ", ")));
}

}  // namespace

Preset load_preset(const std::filesystem::path& file) {
    const Json json = parse_json(preset_text(file), file.string());
    JsonReader reader(json, file.string());
    reader.check_version(kSceneVersion);
    ScenePictures pictures(file.parent_path(), false);
    Preset preset{
        reader.has("shot") ? reader.settings("settings") : reader.required_settings("settings"),
        read_shot(reader, pictures)};
    reader.finish();
    return preset;
}

void save_preset(const Preset& preset, const std::filesystem::path& file) {
    Json json{{"version", kSceneVersion},
              {"settings", settings_to_json(preset.settings, Defaults::LeftOut)}};
    if (preset.shot != Shot()) {
        const std::filesystem::path folder = full_path(file).parent_path();
        json["shot"] = shot_to_json(preset.shot, folder, [&](const Sprite& sprite) {
            return sprite.has_file() ? path_to_write(folder, sprite.source()) : sprite.source();
        });
    }
    save_json(file, json);
}

}  // namespace shatterbox
