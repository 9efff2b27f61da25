#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/scene_fields.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/build.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

std::optional<std::string_view> builtin_scene(const std::string& source) {
    if (!source.starts_with(kBuiltinPrefix)) {
        return std::nullopt;
    }
    return find_embedded(
        fmt::format("assets/scenes/{}.json", source.substr(kBuiltinPrefix.size())));
}

/// What the fields of one file share.
struct Reading {
    fs::path folder;
    Scene scene{};
    std::map<std::string, std::shared_ptr<const Sprite>> sprites{};  ///< By the path in the file.
    std::set<std::string> names{};  ///< Of all that an action may name.

    std::shared_ptr<const Sprite> sprite(const std::string& path) {
        std::shared_ptr<const Sprite>& cached = sprites[path];
        if (!cached) {
            cached = load_sprite(path.starts_with(kBuiltinPrefix) ? path : locate(path).string());
        }
        return cached;
    }

    /// A saved scene's images may have been gathered into its own folder.
    [[nodiscard]] fs::path locate(const fs::path& path) const {
        std::error_code missing;
        const bool gathered = scene.is_replay && !fs::exists(folder / path, missing) &&
                              fs::exists(folder / path.filename(), missing);
        return folder / (gathered ? path.filename() : path);
    }

    /// Notes the name that the stage may give the next object made from this sprite.
    void expect_another(const Sprite& sprite) {
        names.insert(
            default_name(sprite, [this](const std::string& name) { return names.contains(name); }));
    }
};

class FieldReader {
public:
    FieldReader(JsonReader& json, Reading& reading) : json_(&json), reading_(&reading) {}

    bool has(std::string_view key) { return json_->number(key, kCoordinate).has_value(); }

    void field(std::string_view key, double& value, Range range) {
        value = json_->number(key, range).value_or(value);
    }
    void field(std::string_view key, std::optional<double>& value, Range range) {
        value = json_->number(key, range);
    }
    void field(std::string_view key, int& value, Range range) {
        value = json_->whole(key, range).value_or(value);
    }
    void field(std::string_view key, bool& value) { value = json_->flag(key).value_or(value); }
    void field(std::string_view key, std::optional<bool>& value) { value = json_->flag(key); }
    void field(std::string_view key, std::string& value) {
        value = json_->text(key).value_or(value);
    }
    void field(std::string_view key, Settings& value) { value = json_->settings(key); }

    void needed(std::string_view key, double& value, Range range) {
        value = json_->required(key, json_->number(key, range));
    }
    void needed(std::string_view key, Settings& value) { value = json_->required_settings(key); }

    void material(std::optional<int>& index) {
        const std::optional<double> value = json_->setting(spec_of(Setting::Material));
        if (value && *value != kUnset) {
            index = static_cast<int>(*value);
        }
    }

    void object(std::optional<std::string>& name) {
        name = json_->text("object");
        if (name && !reading_->names.contains(*name)) {
            json_->fail("object", fmt::format("must be one of {}, not \"{}\"",
                                              fmt::join(reading_->names, ", "), *name));
        }
    }
    void object(std::string& name) {
        std::optional<std::string> given;
        object(given);
        name = json_->required("object", given);
    }

    /// Also sets the defaults that depend on the image and the arena.
    void image(SceneObject& object) {
        const std::string path = json_->required("image", json_->text("image"));
        try {
            object.sprite = reading_->sprite(path);
        } catch (const Error& error) {
            json_->fail("image", fmt::format("cannot be used: {}", error.what()));
        }
        object.centre = reading_->scene.arena / 2.0;
        object.height = height_to_fit(*object.sprite);
    }

    void ball(std::shared_ptr<const Sprite>& sprite) {
        sprite = reading_->sprite(std::string(kBallSprite));
    }

private:
    JsonReader* json_;
    Reading* reading_;
};

void read_objects(std::vector<JsonReader> entries, Reading& reading) {
    std::vector<SceneObject>& objects = reading.scene.objects;
    for (JsonReader& entry : entries) {
        FieldReader io(entry, reading);
        fields(io, objects.emplace_back());
        if (const std::string& name = objects.back().name;
            !name.empty() && !reading.names.insert(name).second) {
            entry.fail("name", fmt::format("must be unique, and \"{}\" is taken", name));
        }
        entry.finish();
    }
    // Given names come first, so that a default never takes one.
    for (SceneObject& object : objects) {
        if (object.name.empty()) {
            object.name = default_name(*object.sprite, [&](const std::string& name) {
                return reading.names.contains(name);
            });
            reading.names.insert(object.name);
        }
    }
}

void read_actions(std::vector<JsonReader> entries, Reading& reading) {
    std::vector<std::pair<int, JsonReader*>> by_tick;
    by_tick.reserve(entries.size());
    for (JsonReader& entry : entries) {
        by_tick.emplace_back(entry.whole("tick", kTick).value_or(0), &entry);
    }
    std::ranges::sort(by_tick);
    for (const auto& [tick, entry] : by_tick) {
        const std::string name = entry->required("do", entry->text("do"));
        const auto kind = std::ranges::find(kActionKinds, name, &ActionKind::name);
        if (kind == kActionKinds.end()) {
            entry->fail("do", fmt::format("must be one of {}, not \"{}\"",
                                          fmt::join(names_in(kActionKinds), ", "), name));
        }
        Action action = kind->blank();
        FieldReader io(*entry, reading);
        std::visit([&](auto& which) { fields(io, which); }, action);
        entry->finish();
        if (const auto* thrown = std::get_if<ThrowAction>(&action)) {
            reading.expect_another(*thrown->ball);
        } else if (const auto* placed = std::get_if<PlaceAction>(&action)) {
            if (placed->object.name.empty() || !reading.names.insert(placed->object.name).second) {
                reading.expect_another(*placed->object.sprite);
            }
        }
        reading.scene.actions.push_back({tick, std::move(action)});
    }
}

void check_provenance(JsonReader& saved, const std::string& file, Reading& reading) {
    const auto warn = [&](const std::string& cause) {
        reading.scene.warnings.push_back(
            fmt::format("{}: {}, so its replay may differ", file, cause));
    };
    if (const std::string build = saved.text("build").value_or("unknown"); build != build_id()) {
        warn(fmt::format("it was saved by build {} and this is {}", build, build_id()));
    }
    for (JsonReader& entry : saved.list("images").value_or(std::vector<JsonReader>())) {
        const std::string checksum = entry.required("checksum", entry.text("checksum"));
        const auto used = reading.sprites.find(entry.required("image", entry.text("image")));
        if (used != reading.sprites.end() &&
            fmt::format("{:016x}", used->second->checksum()) != checksum) {
            warn(fmt::format("the image {} has changed", used->first));
        }
        entry.finish();
    }
    saved.finish();
}

}  // namespace

bool is_scene(const std::string& source) {
    if (extension_of(source) == ".json" || builtin_scene(source)) {
        return true;
    }
    std::error_code missing;
    char first = 0;  // Peeking into a pipe would use it up.
    return fs::is_regular_file(source, missing) && std::ifstream(source) >> first && first == '{';
}

Scene load_scene(const std::string& source) {
    const std::optional<std::string_view> builtin = builtin_scene(source);
    return parse_scene(builtin ? std::string(*builtin) : read_file(source, kMaxSceneBytes), source);
}

Scene parse_scene(std::string_view text, const std::string& file) {
    const Json json = parse_json(text, file);
    JsonReader top(json, file);
    top.check_version(kSceneVersion);
    Reading reading{fs::path(file).parent_path()};
    Scene& scene = reading.scene;
    if (std::optional<JsonReader> arena = top.object("arena")) {
        scene.arena = {arena->number("width", kArenaSide).value_or(scene.arena.x),
                       arena->number("height", kArenaSide).value_or(scene.arena.y)};
        scene.has_walls = arena->flag("walls").value_or(true);
        arena->finish();
    }
    scene.hint = top.text("hint").value_or("");
    scene.settings = top.settings("settings");
    scene.ticks = top.whole("ticks", kTick).value_or(scene.ticks);
    auto objects = top.list("objects");
    auto actions = top.list("actions");
    auto saved = top.object("saved");
    top.finish();

    scene.is_replay = saved.has_value();
    read_objects(top.required("objects", std::move(objects)), reading);
    read_actions(std::move(actions).value_or(std::vector<JsonReader>()), reading);
    if (saved) {
        check_provenance(*saved, file, reading);
    }
    return std::move(scene);
}

}  // namespace shatterbox
