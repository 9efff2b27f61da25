#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "formats/scene_fields.hpp"
#include "formats/scene_file.hpp"
#include "platform/build.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "sim/material.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

/// What the fields of one file share.
struct Writing {
    fs::path folder;
    std::map<std::string, const Sprite*> sprites{};  ///< By the path in the file.
};

class FieldWriter {
public:
    FieldWriter(Json& json, Writing& writing) : json_(&json), writing_(&writing) {}

    static bool has(std::string_view /*key*/) { return false; }

    template <class Value>
    void field(std::string_view key, const Value& value, Range /*range*/ = {}) {
        (*json_)[std::string(key)] = value;
    }
    template <class Value>
    void field(std::string_view key, const std::optional<Value>& value, Range /*range*/ = {}) {
        if (value) {
            field(key, *value);
        }
    }
    void field(std::string_view key, const Settings& settings) {
        if (settings != Settings()) {
            needed(key, settings);
        }
    }

    void needed(std::string_view key, double value, Range /*range*/) { field(key, value); }
    void needed(std::string_view key, const Settings& settings) {
        field(key, settings_to_json(settings, Defaults::LeftOut));
    }

    void material(std::optional<int> index) {
        if (index) {
            field("material", material_at(*index).name);
        }
    }

    void object(const std::optional<std::string>& name) { field("object", name); }

    void image(const SceneObject& object) {
        std::string path = object.sprite->source();
        if (!path.starts_with(kBuiltinPrefix)) {
            // The image itself may be a link that travels with the scene, so only its folder is
            // resolved.
            const fs::path file = fs::absolute(path);
            path = (fs::proximate(file.parent_path(), writing_->folder) / file.filename())
                       .lexically_normal()
                       .generic_string();
        }
        writing_->sprites[path] = object.sprite.get();
        field("image", path);
    }

    static void ball(const std::shared_ptr<const Sprite>& /*sprite*/) {}

private:
    Json* json_;
    Writing* writing_;
};

std::string_view name_of(const Action& action) {
    const auto* control = std::get_if<CrumbleControlAction>(&action);
    return std::ranges::find_if(
               kActionKinds,
               [&](const ActionKind& kind) {
                   const Action blank = kind.blank();
                   return blank.index() == action.index() &&
                          (control == nullptr ||
                           std::get<CrumbleControlAction>(blank).command == control->command);
               })
        ->name;
}

}  // namespace

void save_scene(const Scene& scene, const fs::path& file) {
    Writing writing{fs::absolute(file).parent_path()};
    Json objects = Json::array();
    for (SceneObject object : scene.objects) {
        FieldWriter io(objects.emplace_back(), writing);
        fields(io, object);
    }
    Json actions = Json::array();
    for (TimedAction timed : scene.actions) {
        FieldWriter io(
            actions.emplace_back(Json{{"tick", timed.tick}, {"do", name_of(timed.action)}}),
            writing);
        std::visit([&](auto& which) { fields(io, which); }, timed.action);
    }
    Json images = Json::array();
    for (const auto& [path, sprite] : writing.sprites) {
        images.push_back(
            {{"image", path}, {"checksum", fmt::format("{:016x}", sprite->checksum())}});
    }
    const std::string text = format_json(
        {{"version", kSceneVersion},
         {"saved", {{"build", build_id()}, {"images", std::move(images)}}},
         {"arena",
          {{"width", scene.arena.x}, {"height", scene.arena.y}, {"walls", scene.has_walls}}},
         {"settings", settings_to_json(scene.settings, Defaults::LeftOut)},
         {"ticks", scene.ticks},
         {"objects", std::move(objects)},
         {"actions", std::move(actions)}});
    if (text.size() > kMaxSceneBytes || scene.ticks > kMaxTicks) {
        throw Error(
            fmt::format("{}: this game is too long to save; the limits are {} MiB and {} ticks",
                        file.string(), kMaxSceneBytes >> 20U, kMaxTicks));
    }
    write_file(file, text);
}

}  // namespace shatterbox
