#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "formats/drawn_shape.hpp"
#include "formats/image_path.hpp"
#include "formats/level_fields.hpp"
#include "formats/scene_fields.hpp"
#include "formats/scene_file.hpp"
#include "formats/shared_level.hpp"
#include "formats/shared_pictures.hpp"
#include "formats/shared_privacy.hpp"
#include "formats/shot_fields.hpp"
#include "formats/sprite_file.hpp"
#include "platform/build.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "platform/system.hpp"
#include "platform/utf8.hpp"
#include "scene/material.hpp"
#include "text/installed_fonts.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

/// What the fields of one file share.
struct Writing {
    fs::path folder;
    bool is_shared = false;
    PictureStore store{};
    Json carried = Json::array();
    std::map<std::string, const Sprite*> sprites{};  ///< By the text of their references.
    std::map<const Sprite*, Json> references{};
    Output output{};
    std::vector<std::string> notes{};

    /// The keys that name the picture: `image`, and its options. A copy needs none.
    const Json& reference_to(const Sprite& sprite) {
        Json& reference = references[&sprite];
        if (!reference.is_null()) {
            return reference;
        }
        std::string path;
        PictureOptions options;
        if (is_shared && sprite.is_placeholder()) {
            throw Error(
                fmt::format("{} is missing, and a level carries its pictures. Find it first.",
                            fs::path(sprite.source()).filename().string()));
        }
        if (store && can_be_copied(sprite)) {
            const PictureFile stored = store(sprite);
            path = path_to_write(folder, stored.path);
            options = stored.options;
        } else if (is_shared && !sprite.is_builtin()) {
            path = fmt::format("picture-{}", carried.size() + 1);
            carried.push_back(packed_picture(path, sprite));
        } else if (matches_its_source(sprite)) {
            path = sprite.has_file() ? path_to_write(folder, sprite.source()) : sprite.source();
            options = sprite.extraction().options;
        } else {
            path = path_to_write(folder, copy_of(sprite, folder, output));
            std::error_code missing;
            notes.push_back(
                fmt::format("{} has {} since it was loaded, so the scene uses a copy beside it: {}",
                            fs::path(sprite.source()).filename().string(),
                            fs::exists(sprite.source(), missing) ? "changed" : "vanished", path));
        }
        if (names_font_file(options.font)) {
            options.font = path_to_write(folder, options.font);
            options.font.insert(0, names_font_file(options.font) ? "" : "./");
        }
        reference["image"] = hide_stray_bytes(path);
        for (const PictureOption& option : picture_options()) {
            if (const std::string text = option.text(options); !text.empty()) {
                reference[std::string(option.key)] = option.form == "N" || option.form.empty()
                                                         ? Json::parse(text)
                                                         : Json(hide_stray_bytes(text));
            }
        }
        sprites[reference.dump()] = &sprite;
        return reference;
    }

    std::string path_of(const Sprite& sprite) { return reference_to(sprite)["image"]; }
};

class FieldWriter {
public:
    FieldWriter(Json& json, Writing& writing) : json_(&json), writing_(&writing) {}

    static bool has(std::string_view /*key*/) { return false; }
    static void require(bool /*holds*/, std::string_view /*key*/, std::string_view /*complaint*/) {}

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
    void field(std::string_view key, const std::string& text) {
        (*json_)[std::string(key)] = hide_stray_bytes(text);
    }
    void field(std::string_view key, const Settings& settings) {
        if (settings != Settings()) {
            needed(key, settings);
        }
    }

    void needed(std::string_view key, double value, Range /*range*/) { field(key, value); }
    void needed(std::string_view key, int value, Range /*range*/) { field(key, value); }
    void needed(std::string_view key, const Settings& settings) {
        field(key, settings_to_json(settings, Defaults::LeftOut));
    }

    void role(LayerRole role) {
        if (role != LayerRole::Breaks) {
            field("role", kRoleNames[static_cast<std::size_t>(role)]);
        }
    }

    void label(const std::string& words) {
        if (!words.empty()) {
            field("label", words);
        }
    }

    void crack_map(const std::shared_ptr<const Sprite>& map) {
        if (map) {
            field("crack_map", writing_->path_of(*map));
        }
    }

    void material(std::optional<int> index) {
        if (index) {
            field("material", material_at(*index).name);
        }
    }

    void object(const std::optional<std::string>& name) { field("object", name); }

    void image(const SceneObject& object) {
        const std::string path = writing_->path_of(*object.sprite);
        json_->update(writing_->reference_to(*object.sprite));
        // A copy's file has another name, and the object must not take that.
        if (object.name.empty() &&
            fs::path(path).stem() != fs::path(object.sprite->source()).stem()) {
            field("name", stem_of(*object.sprite));
        }
    }

    void objects(const std::optional<std::vector<SceneObject>>& objects) {
        if (objects) {
            Json& list = (*json_)["objects"] = Json::array();
            for (SceneObject object : *objects) {
                FieldWriter io(list.emplace_back(), *writing_);
                fields(io, object);
            }
        }
    }

    void continues(bool flag) {
        if (flag) {
            field("continues", true);
        }
    }
    void kind(JointKind kind) { field("kind", traits_of(kind).name); }
    void joined(const std::array<std::string, 2>& names) {
        field("a", names[0]);
        if (!names[1].empty()) {
            field("b", names[1]);
        }
    }
    void joints(const std::vector<SceneJoint>& joints, const std::vector<SceneObject>& objects) {
        for (SceneJoint& joint : joints_among(joints, objects)) {
            FieldWriter io((*json_)["joints"].emplace_back(), *writing_);
            fields(io, joint);
        }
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

Json actions_to_json(const std::vector<TimedAction>& actions, bool marks_moves, Writing& writing) {
    Json list = Json::array();
    for (TimedAction timed : actions) {
        FieldWriter io(list.emplace_back(Json{{"tick", timed.tick}, {"do", name_of(timed.action)}}),
                       writing);
        std::visit([&](auto& which) { fields(io, which); }, timed.action);
        if (marks_moves && timed.by_player) {
            io.field("player", true);
        }
    }
    return list;
}

Json provenance(const Writing& writing) {
    Json images = Json::array();
    for (const auto& [text, sprite] : writing.sprites) {
        images.emplace_back(writing.references.at(sprite))["checksum"] =
            fmt::format("{:016x}", sprite->checksum());
    }
    return {{"build", build_id()}, {"images", std::move(images)}};
}

/// So that we never write a file that we would refuse.
void check_limits(const Scene& scene, const Writing& writing, std::size_t bytes,
                  const fs::path& file) {
    std::int64_t pixels = 0;
    for (const auto& entry : writing.sprites) {
        pixels += std::ssize(entry.second->image().pixels());
    }
    if (writing.is_shared && (bytes > kMaxSharedBytes || pixels > kMaxSharedPixels)) {
        throw Error(fmt::format(
            "{}: its pictures are too large to share; the limits are {} MiB and {} megapixels",
            file.string(), kMaxSharedBytes >> 20U, kMaxSharedPixels / 1'000'000));
    }
    const auto count = [&](auto is_counted) {
        return std::ranges::count_if(scene.actions, is_counted, &TimedAction::action);
    };
    if (bytes > kMaxSceneBytes || scene.ticks > kMaxTicks ||
        scene.actions.size() > kMaxListLength || pixels > kMaxScenePixels ||
        std::ssize(scene.joints) + count(adds_a_joint) > kMaxJoints ||
        scene.objects.size() + count(brings_an_object) > kMaxObjects) {
        throw Error(
            fmt::format("{}: this game is too large to save; the limits are {} MiB, {} ticks, {} "
                        "actions, {} objects, {} joints and {} megapixels",
                        file.string(), kMaxSceneBytes >> 20U, kMaxTicks, kMaxListLength,
                        kMaxObjects, kMaxJoints, kMaxScenePixels / 1'000'000));
    }
}

}  // namespace

bool has_more_than_json(const fs::path& file) {
    const std::string text = peek_file(file, kMaxSceneBytes);
    return !text.empty() && !Json::accept(text);
}

std::vector<std::string> save_scene(Scene scene, const fs::path& file, const PictureStore& store) {
    check_output_file(file, true);
    Writing writing{full_path(file).parent_path(), is_shared_level(file), store};
    if (writing.is_shared) {
        check_shared_limits(scene, file.string());
        scene = without_private_data(std::move(scene));
    }
    Json listed;
    FieldWriter(listed, writing).objects(scene.objects);
    Json actions = actions_to_json(scene.actions, scene.level != nullptr, writing);
    const Json shot = shot_to_json(scene.shot, writing.folder,
                                   [&](const Sprite& sprite) { return writing.path_of(sprite); });
    Json top{{"version", kSceneVersion}};
    if (scene.is_replay) {
        top["saved"] = provenance(writing);
    }
    if (!scene.hint.empty()) {
        top["hint"] = scene.hint;
    }
    top["arena"] = {
        {"width", scene.arena.x}, {"height", scene.arena.y}, {"walls", scene.has_walls}};
    FieldWriter(top, writing).needed("settings", scene.settings);
    if (!shot.empty() || scene.in_studio) {
        top["shot"] = shot;
        top["studio"] = scene.in_studio;
    }
    if (scene.is_layered) {
        top["layers"] = true;
    }
    top["ticks"] = scene.ticks;
    top["objects"] = std::move(listed["objects"]);
    FieldWriter(top, writing).joints(scene.joints, scene.objects);
    top["actions"] = std::move(actions);
    if (scene.draft) {
        top["editor"] = true;
    }
    if (const std::shared_ptr<const Level>& level = scene.draft ? scene.draft : scene.level) {
        write_level(*level, top);
        top["solution"] = actions_to_json(level->solution, false, writing);
    }
    if (writing.is_shared) {
        top["pictures"] = std::move(writing.carried);
    }
    const std::string text = format_json(top);
    check_limits(scene, writing, text.size(), file);
    if (writing.is_shared) {
        check_shared_text(text, file.string());
    }
    writing.output.add(file, text, Flush::ToDisk);
    writing.output.commit();
    return std::move(writing.notes);
}

}  // namespace shatterbox
