#include "formats/preferences_file.hpp"

#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

constexpr int kVersion = 1;
constexpr std::size_t kMaxBytes = std::size_t{1} << 20U;
constexpr Range kWindowSide{1, 16384};

Json preferences_to_json(const Preferences& preferences) {
    Json json{{"version", kVersion},
              {"settings", settings_to_json(preferences.settings, Defaults::LeftOut)},
              {"preview", preferences.preview},
              {"ui_scale", preferences.ui_scale},
              {"scrolling_pans", preferences.scrolling_pans},
              {"volume", preferences.volume},
              {"muted", preferences.muted},
              {"take_format", preferences.take_format},
              {"pictures", Json::array()}};
    if (preferences.quality) {
        json["quality"] = kQualityNames[static_cast<std::size_t>(*preferences.quality)];
    }
    if (preferences.window_size) {
        json["window"] = {{"width", preferences.window_size->x},
                          {"height", preferences.window_size->y}};
    }
    for (const LookSwitch& each : kLookSwitches) {
        json["look"][std::string(each.name)] = preferences.look.*each.member;
    }
    for (const std::string& picture : preferences.pictures) {
        json["pictures"].push_back({{"image", hide_stray_bytes(picture)}});
    }
    return json;
}

/// Gives the JSON merge patch that turns `before` into `after`. Both are objects.
Json patch_between(const Json& before, const Json& after) {
    Json patch = Json::object();
    for (const auto& [key, value] : before.items()) {
        if (!after.contains(key)) {
            patch[key] = nullptr;
        }
    }
    for (const auto& [key, value] : after.items()) {
        if (const Json old = before.value(key, Json()); old != value) {
            patch[key] = old.is_object() && key != "window" ? patch_between(old, value) : value;
        }
    }
    return patch;
}

// Unknown keys are let through: an older build shares the file with a newer one.
Preferences preferences_from_json(const Json& json, const std::filesystem::path& file) {
    JsonReader reader(json, file.string());
    reader.check_version(kVersion);
    Preferences preferences;
    if (std::optional<JsonReader> window = reader.object("window")) {
        preferences.window_size =
            Pixel(window->required("width", window->whole("width", kWindowSide)),
                  window->required("height", window->whole("height", kWindowSide)));
    }
    preferences.settings = reader.settings("settings");
    if (std::optional<JsonReader> look = reader.object("look")) {
        for (const LookSwitch& each : kLookSwitches) {
            preferences.look.*each.member = look->flag(each.name).value_or(true);
        }
    }
    if (const auto quality =
            reader.choice("quality", {kQualityNames.begin(), kQualityNames.end()})) {
        preferences.quality = static_cast<Quality>(*quality);
    }
    preferences.preview = reader.flag("preview").value_or(preferences.preview);
    preferences.ui_scale = reader.number("ui_scale", {kLeastUiScale, kMostUiScale}).value_or(1);
    preferences.scrolling_pans = reader.flag("scrolling_pans").value_or(false);
    preferences.volume = reader.number("volume", {0, 1}).value_or(preferences.volume);
    preferences.muted = reader.flag("muted").value_or(preferences.muted);
    preferences.take_format = reader.text("take_format").value_or(preferences.take_format);
    for (JsonReader& picture : reader.list("pictures").value_or(std::vector<JsonReader>())) {
        preferences.pictures.push_back(
            restore_stray_bytes(picture.required("image", picture.text("image"))));
    }
    return preferences;
}

}  // namespace

Preferences load_preferences(const std::filesystem::path& file) {
    return preferences_from_json(load_json(file, kMaxBytes), file);
}

void save_preferences(const Preferences& preferences, const std::filesystem::path& file,
                      const Preferences& before) {
    Json stored = preferences_to_json({});
    if (std::error_code missing; std::filesystem::exists(file, missing)) {
        stored = load_json(file, kMaxBytes);
        preferences_from_json(stored, file);  // It throws for a file that must not be written over.
    }
    stored.merge_patch(
        patch_between(preferences_to_json(before), preferences_to_json(preferences)));
    save_json(file, stored);
}

}  // namespace shatterbox
