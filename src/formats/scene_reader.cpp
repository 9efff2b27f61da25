#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "formats/builtin_scenes.hpp"
#include "formats/level_fields.hpp"
#include "formats/scene_fields.hpp"
#include "formats/scene_file.hpp"
#include "formats/scene_pictures.hpp"
#include "formats/shared_level.hpp"
#include "formats/shared_pictures.hpp"
#include "formats/shot_fields.hpp"
#include "formats/sprite_file.hpp"
#include "formats/text.hpp"
#include "platform/build.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/utf8.hpp"
#include "scene/object_names.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

/// A copy of a built-in level counts as that level, and any other goes by its path.
std::string level_id(std::string_view text, const std::string& file) {
    for (const std::string& source : builtin_levels()) {
        if (builtin_scene(source) == text) {
            return builtin_level_id(source);
        }
    }
    return hide_stray_bytes(portable_name(tidied(full_path(file))));
}

/// By its contents, so that it keeps its stars wherever it is put. This is FNV-1a.
std::string shared_level_id(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return fmt::format("{}{:016x}", kSharedIdPrefix, hash);
}

/// What the fields of one file share.
struct Reading {
    ScenePictures pictures;
    Scene scene{};
    ObjectNames names{};
    std::size_t entering = 0;  ///< Objects, at the start and by actions.
    std::size_t joining = 0;   ///< Joints, likewise.
    /// A name in other capitals is compared with every name, which a stranger could make slow.
    bool needs_exact_names = false;
};

std::vector<SceneObject> read_objects(std::vector<JsonReader> entries, Reading& reading);

PictureOptions read_picture_options(JsonReader& json) {
    PictureOptions options;
    for (const PictureOption& option : picture_options()) {
        if (const std::optional<std::string> text = json.spelled(option.key, ',', ',');
            text && !option.parse(options, *text)) {
            json.fail(option.key, fmt::format("must be {}", option.allowed));
        }
    }
    return options;
}

class FieldReader {
public:
    FieldReader(JsonReader& json, Reading& reading) : json_(&json), reading_(&reading) {}

    bool has(std::string_view key) { return json_->has(key); }

    void field(std::string_view key, double& value, Range range) {
        value = json_->number(key, range).value_or(value);
    }
    void field(std::string_view key, std::optional<double>& value, Range range) {
        value = json_->number(key, range);
    }
    void field(std::string_view key, int& value, Range range) {
        value = json_->whole(key, range).value_or(value);
    }
    void field(std::string_view key, std::optional<int>& value, Range range) {
        value = json_->whole(key, range);
    }
    void field(std::string_view key, bool& value) { value = json_->flag(key).value_or(value); }
    void field(std::string_view key, std::optional<bool>& value) { value = json_->flag(key); }
    void field(std::string_view key, std::string& value) {
        value = restore_stray_bytes(json_->text(key).value_or(value));
    }
    void field(std::string_view key, Settings& value) { value = json_->settings(key); }

    void needed(std::string_view key, double& value, Range range) {
        value = json_->required(key, json_->number(key, range));
    }
    void needed(std::string_view key, Settings& value) { value = json_->required_settings(key); }

    void needed(std::string_view key, int& value, Range range) {
        value = json_->required(key, json_->whole(key, range));
    }
    void require(bool holds, std::string_view key, const std::string& complaint) {
        if (!holds) {
            json_->fail(key, complaint);
        }
    }
    void continues(bool& flag) { field("continues", flag); }
    void kind(JointKind& kind) {
        kind =
            kJointKinds[json_->required("kind", json_->choice("kind", names_in(kJointKinds)))].kind;
    }
    void role(LayerRole& role) {
        role = static_cast<LayerRole>(json_->choice("role", kRoleNames).value_or(0));
    }
    void label(std::string& words) { field("label", words); }

    void material(std::optional<int>& index) {
        const std::optional<double> value = json_->setting(spec_of(Setting::Material));
        if (value && *value != kUnset) {
            index = static_cast<int>(*value);
        }
    }

    void object(std::optional<std::string>& name, std::string_view key = "object") {
        name = json_->text(key);
        if (name && !reading_->names.has(*name)) {
            const std::vector<std::string_view> names = reading_->names.all();
            name = restore_stray_bytes(*name);
            if (!reading_->names.has(*name)) {
                if (reading_->needs_exact_names) {
                    json_->fail(key, "must be the exact name of an object");
                }
                name = names[json_->required(key, json_->choice(key, names))];
            }
        }
    }
    void object(std::string& name) {
        std::optional<std::string> given;
        object(given);
        name = json_->required("object", given);
    }

    void joined(std::array<std::string, 2>& names) {
        std::optional<std::string> first;
        std::optional<std::string> second;
        object(first, "a");
        object(second, "b");
        names = {json_->required("a", first), second.value_or("")};
        if (first == second) {
            json_->fail("b",
                        "must be another object than a; leave it out to fix that end in the world");
        }
    }
    void joints(std::vector<SceneJoint>& joints, const std::vector<SceneObject>& objects) {
        Reading own{{{}, false}};
        own.needs_exact_names = reading_->needs_exact_names;
        own.names = ObjectNames(objects);
        for (JsonReader& entry :
             json_->list("joints", kMaxJoints).value_or(std::vector<JsonReader>())) {
            FieldReader io(entry, own);
            fields(io, joints.emplace_back());
            entry.finish();
        }
    }
    /// Also sets the defaults that depend on the image and the arena.
    void image(SceneObject& object) {
        object.sprite = json_->required("image", picture("image", read_picture_options(*json_)));
        object.centre = reading_->scene.arena / 2.0;
        object.height =
            object.sprite->is_placeholder() ? kAwaitedHeight : height_to_fit(*object.sprite);
    }

    void crack_map(std::shared_ptr<const Sprite>& map) {
        map = picture("crack_map").value_or(nullptr);
    }

    void objects(std::optional<std::vector<SceneObject>>& objects) {
        if (std::optional<std::vector<JsonReader>> entries = json_->list("objects", kMaxObjects)) {
            objects = read_objects(*std::move(entries), *reading_);
        }
    }

    void ball(std::shared_ptr<const Sprite>& sprite) {
        sprite = reading_->pictures.load(std::string(kBallSprite));
    }

private:
    std::optional<std::shared_ptr<const Sprite>> picture(std::string_view key,
                                                         const PictureOptions& options = {}) {
        const std::optional<std::string> path = json_->text(key);
        return path ? std::optional(reading_->pictures.load(*path, *json_, key, options))
                    : std::nullopt;
    }

    JsonReader* json_;
    Reading* reading_;
};

std::vector<SceneObject> read_objects(std::vector<JsonReader> entries, Reading& reading) {
    std::vector<SceneObject> objects;
    ObjectNames names;
    for (JsonReader& entry : entries) {
        reading.pictures.check_not_cancelled();
        if (const std::optional<std::string> image = entry.text("image");
            image && !reading.pictures.expect(*image)) {
            entry.fail("image", "cannot be used: " + reading.pictures.over_the_limit());
        }
    }
    for (JsonReader& entry : entries) {
        FieldReader io(entry, reading);
        fields(io, objects.emplace_back());
        if (const std::string& name = objects.back().name; !name.empty() && !names.add(name)) {
            entry.fail("name", fmt::format("must be unique, and \"{}\" is taken", name));
        }
        entry.finish();
    }
    // Given names come first, so that a default never takes one.
    for (SceneObject& object : objects) {
        if (object.name.empty()) {
            object.name = names.add_default(*object.sprite);
        }
        reading.names.add(object.name);
    }
    return objects;
}

void expect_newcomer(const Action& action, const JsonReader& entry, Reading& reading) {
    reading.names.add_newcomers(action);
    if (adds_a_joint(action) && ++reading.joining > kMaxJoints) {
        entry.fail("do", fmt::format("brings the scene past the limit of {} joints", kMaxJoints));
    }
    if (brings_an_object(action) && ++reading.entering > kMaxObjects) {
        entry.fail("do", fmt::format("brings the scene past the limit of {} objects", kMaxObjects));
    }
}

std::vector<TimedAction> read_actions(std::vector<JsonReader> entries, Reading& reading) {
    std::vector<std::pair<int, JsonReader*>> by_tick;
    by_tick.reserve(entries.size());
    for (JsonReader& entry : entries) {
        by_tick.emplace_back(entry.whole("tick", kTick).value_or(0), &entry);
    }
    std::ranges::sort(by_tick);

    const std::vector<std::string_view> kinds = names_in(kActionKinds);
    std::vector<TimedAction> actions;
    for (const auto& [tick, entry] : by_tick) {
        Action action = kActionKinds[entry->required("do", entry->choice("do", kinds))].blank();
        const bool by_player = entry->flag("player").value_or(false);
        FieldReader io(*entry, reading);
        std::visit([&](auto& which) { fields(io, which); }, action);
        entry->finish();
        expect_newcomer(action, *entry, reading);
        actions.push_back({tick, std::move(action), by_player});
    }
    return actions;
}

void check_provenance(JsonReader& saved, const std::string& file, Reading& reading) {
    const auto warn = [&](const std::string& cause) {
        reading.scene.warnings.push_back(
            fmt::format("{}: {}, so its replay may differ", file, cause));
    };
    if (const std::string build = saved.text("build").value_or("unknown"); build != build_id()) {
        warn(fmt::format("it was saved by build {} and this is {}", build, build_id()));
    }
    std::set<const Sprite*> checked;
    for (JsonReader& entry : saved.list("images").value_or(std::vector<JsonReader>())) {
        const std::string checksum = entry.required("checksum", entry.text("checksum"));
        const std::string image = entry.required("image", entry.text("image"));
        const Sprite* used = reading.pictures.find(image, read_picture_options(entry));
        if (used != nullptr && !used->is_placeholder() && checked.insert(used).second &&
            fmt::format("{:016x}", used->checksum()) != checksum) {
            warn(fmt::format("the image {} has changed", image));
        }
        entry.finish();
    }
    saved.finish();
}

}  // namespace

bool is_shared_level(const fs::path& file) {
    return extension_of(file) == kSharedExtension;
}

bool is_scene(const std::string& source) {
    if (names_text(source)) {
        return false;
    }
    if (extension_of(source) == ".json" || is_shared_level(source) || builtin_scene(source)) {
        return true;
    }
    std::string start = to_utf8(peek_file(source, 1024));
    start.erase(0, start.find_first_not_of(" \t\r\n"));
    return start.starts_with('{') || start.starts_with("//") ||
           (start.starts_with("/*") && !start.starts_with("/* XPM"));
}

Scene load_scene(const std::string& source, const LoadOptions& options) {
    const std::optional<std::string_view> builtin = builtin_scene(source);
    return parse_scene(
        builtin ? std::string(*builtin)
                : read_file(source, is_shared_level(source) ? kMaxSharedBytes : kMaxSceneBytes),
        source, options);
}

Scene parse_scene(std::string_view text, const std::string& file, const LoadOptions& options) {
    const Json json = parse_json(text, file, is_shared_level(file) ? kSharedJson : JsonLimits());
    JsonReader top(json, file);
    top.check_version(kSceneVersion);
    Reading reading{{fs::path(file).parent_path(), top.has("saved"), options}};
    Scene& scene = reading.scene;
    if (options.allows_placeholders) {
        reading.pictures.allow_placeholders();
    }
    const bool is_shared = top.has("pictures") || is_shared_level(file);
    if (is_shared) {
        if (text.size() > kMaxSharedBytes) {
            throw Error(fmt::format("{}: it is larger than a shared level's limit of {} MiB", file,
                                    kMaxSharedBytes >> 20U));
        }
        for (const std::string_view key : {"shot", "studio", "layers", "editor", "saved"}) {
            if (top.has(key)) {
                top.fail(key, "is not for a shared level");
            }
        }
        reading.needs_exact_names = true;
        unpack_pictures(top, file, reading.pictures);
    }
    if (std::optional<JsonReader> arena = top.object("arena")) {
        scene.arena = {arena->number("width", kArenaSide).value_or(scene.arena.x),
                       arena->number("height", kArenaSide).value_or(scene.arena.y)};
        scene.has_walls = arena->flag("walls").value_or(true);
        arena->finish();
    }
    scene.hint = top.text("hint").value_or("");
    scene.settings = top.settings("settings");
    scene.shot = read_shot(top, reading.pictures);
    scene.in_studio = top.flag("studio").value_or(false);
    scene.is_layered = top.flag("layers").value_or(false);
    scene.ticks = top.whole("ticks", kTick).value_or(scene.ticks);
    auto objects = top.list("objects", is_shared ? kMaxSharedObjects : kMaxObjects);
    auto actions = top.list("actions");
    auto saved = top.object("saved");
    top.allow(kLevelKeys);
    top.has("joints");
    top.finish();

    scene.is_replay = saved.has_value();
    scene.objects = read_objects(top.required("objects", std::move(objects)), reading);
    reading.entering = scene.objects.size();
    FieldReader(top, reading).joints(scene.joints, scene.objects);
    reading.joining = scene.joints.size();
    scene.actions = read_actions(std::move(actions).value_or(std::vector<JsonReader>()), reading);
    const bool is_draft = top.flag("editor").value_or(false);
    if (const std::shared_ptr<Level> level =
            read_level(top, scene, is_draft, [&](std::vector<JsonReader> entries) {
                return read_actions(std::move(entries), reading);
            })) {
        level->id = is_shared ? shared_level_id(text) : level_id(text, file);
        if (level->title.empty()) {
            level->title = level->default_title = fs::path(file).stem().string();
        }
        (is_draft ? scene.draft : scene.level) = level;
    }
    if (is_shared) {
        admit_shared_level(scene, file);
    }
    reading.pictures.add_warnings_to(scene);
    if (saved) {
        check_provenance(*saved, file, reading);
    }
    return std::move(scene);
}

}  // namespace shatterbox
