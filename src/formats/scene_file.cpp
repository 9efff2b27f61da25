#include "formats/scene_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/json.hpp"
#include "formats/sprite_file.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

constexpr int kVersion = 1;
constexpr std::size_t kMaxSceneBytes = std::size_t{64} << 20U;

// Within these, Box2D's floats stay finer than a millimetre and its speed caps are not reached.
constexpr Range kArenaSide{0.1, 1000};
constexpr Range kCoordinate{-2000, 2000};
constexpr Range kHeight{0.001, 1000};
constexpr Range kSpeed{-150, 150};
constexpr Range kAngle{-36000, 36000};
constexpr Range kSpin{-5400, 5400};
constexpr Range kTick{0, kMaxTicks};

std::optional<std::string_view> builtin_scene(const std::string& source) {
    if (!source.starts_with(kBuiltinPrefix)) {
        return std::nullopt;
    }
    return find_embedded(
        fmt::format("assets/scenes/{}.json", source.substr(kBuiltinPrefix.size())));
}

Vec2 read_point(JsonReader& reader) {
    return {reader.required("x", reader.number("x", kCoordinate)),
            reader.required("y", reader.number("y", kCoordinate))};
}

Action read_shatter(JsonReader& reader) {
    return ShatterAction{read_point(reader),
                         reader.whole("depth", {1, kMaxStrikeDepth}).value_or(1),
                         reader.settings("settings")};
}

Action read_set(JsonReader& reader) {
    if (!reader.object("settings")) {
        reader.fail("settings", "is missing");
    }
    return SetAction{reader.settings("settings")};
}

struct ActionKind {
    std::string_view name;
    Action (*read)(JsonReader&);
};

constexpr auto kActionKinds = std::to_array<ActionKind>({
    {"shatter", read_shatter},
    {"set", read_set},
});

TimedAction read_action(JsonReader& reader) {
    const std::string name = reader.required("do", reader.text("do"));
    std::vector<std::string_view> names;
    for (const ActionKind& kind : kActionKinds) {
        if (kind.name == name) {
            TimedAction timed{reader.whole("tick", kTick).value_or(0), kind.read(reader)};
            reader.finish();
            return timed;
        }
        names.push_back(kind.name);
    }
    reader.fail("do", fmt::format("must be one of {}, not \"{}\"", fmt::join(names, ", "), name));
}

class SceneReader {
public:
    explicit SceneReader(const std::string& file)
        : folder_(std::filesystem::path(file).parent_path()) {}

    Scene read(JsonReader& reader) {
        const int version = reader.whole("version", {1, 1e9}).value_or(1);
        if (version > kVersion) {
            reader.fail("version",
                        fmt::format("is {}, and this Shatterbox reads up to {}: update it", version,
                                    kVersion));
        }
        if (std::optional<JsonReader> arena = reader.object("arena")) {
            scene_.arena = {arena->number("width", kArenaSide).value_or(scene_.arena.x),
                            arena->number("height", kArenaSide).value_or(scene_.arena.y)};
            arena->finish();
        }
        scene_.settings = reader.settings("settings");
        scene_.ticks = reader.whole("ticks", kTick).value_or(scene_.ticks);
        auto objects = reader.list("objects");
        auto actions = reader.list("actions").value_or(std::vector<JsonReader>());
        reader.finish();

        for (JsonReader& object : reader.required("objects", std::move(objects))) {
            scene_.objects.push_back(read_object(object));
        }
        // Given names come first, so that a default never takes one.
        for (SceneObject& object : scene_.objects) {
            if (object.name.empty()) {
                object.name = default_name(*object.sprite, scene_.objects);
            }
        }
        for (JsonReader& action : actions) {
            scene_.actions.push_back(read_action(action));
        }
        std::ranges::stable_sort(scene_.actions, {}, &TimedAction::tick);
        return std::move(scene_);
    }

private:
    std::shared_ptr<const Sprite> read_sprite(JsonReader& reader) {
        std::string source = reader.required("image", reader.text("image"));
        if (!source.starts_with(kBuiltinPrefix)) {
            source = (folder_ / source).string();
        }
        std::shared_ptr<const Sprite>& sprite = sprites_[source];
        try {
            sprite = sprite ? sprite : load_sprite(source);
        } catch (const Error& error) {
            reader.fail("image", fmt::format("cannot be used: {}", error.what()));
        }
        return sprite;
    }

    SceneObject read_object(JsonReader& reader) {
        SceneObject object;
        object.name = reader.text("name").value_or("");
        if (!object.name.empty() &&
            std::ranges::count(scene_.objects, object.name, &SceneObject::name) > 0) {
            reader.fail("name", fmt::format("must be unique, and \"{}\" is taken", object.name));
        }
        object.sprite = read_sprite(reader);
        object.centre = {reader.number("x", kCoordinate).value_or(scene_.arena.x / 2),
                         reader.number("y", kCoordinate).value_or(scene_.arena.y / 2)};
        object.height = reader.number("height", kHeight).value_or(height_to_fit(*object.sprite));
        object.angle = reader.number("angle", kAngle).value_or(0) * kRadiansPerDegree;
        object.flip = reader.flag("flip").value_or(false);
        object.velocity = {reader.number("vx", kSpeed).value_or(0),
                           reader.number("vy", kSpeed).value_or(0)};
        object.spin = reader.number("spin", kSpin).value_or(0) * kRadiansPerDegree;
        object.pinned = reader.flag("pinned").value_or(false);
        if (const std::optional<double> material = reader.setting(spec_of(Setting::Material))) {
            object.material = static_cast<int>(*material);
        }
        reader.finish();
        return object;
    }

    std::filesystem::path folder_;
    std::map<std::string, std::shared_ptr<const Sprite>> sprites_;
    Scene scene_;
};

}  // namespace

bool is_scene(const std::string& source) {
    std::string extension = std::filesystem::path(source).extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    if (extension == ".json" || builtin_scene(source)) {
        return true;
    }
    std::error_code missing;
    char first = 0;  // Peeking into a pipe would use it up.
    return std::filesystem::is_regular_file(source, missing) && std::ifstream(source) >> first &&
           first == '{';
}

Scene load_scene(const std::string& source) {
    const std::optional<std::string_view> builtin = builtin_scene(source);
    return parse_scene(builtin ? std::string(*builtin) : read_file(source, kMaxSceneBytes), source);
}

Scene parse_scene(std::string_view text, const std::string& file) {
    const Json json = parse_json(text, file);
    JsonReader reader(json, file);
    return SceneReader(file).read(reader);
}

}  // namespace shatterbox
