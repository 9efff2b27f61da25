#include "formats/shared_level.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "formats/sprite_file.hpp"
#include "image/codec.hpp"
#include "levels/level.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr double kMostJoints = 500;
constexpr double kLongestSide = 100;  ///< Metres, of the room or an object.
constexpr double kMostScripted = 50;
constexpr double kMostMoves = 5000;  ///< A drag of a slider is many.
constexpr double kLastTick = 3600 * kTicksPerSecond;
constexpr double kDeepestStrike = 2;
constexpr double kLongestWords = 400;  ///< Bytes.
constexpr auto kMostOfSettings = std::to_array<std::pair<Setting, double>>(
    {{Setting::Shards, 2500}, {Setting::MaxPieces, 3000}, {Setting::FragCount, 5000}});

std::string to_base64(std::string_view bytes) {
    std::string text;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) {
            text += kBase64[bits >> (count - 6) & 63U];
        }
    }
    if (count > 0) {
        text += kBase64[bits << (6 - count) & 63U];
        text.append(4 - text.size() % 4, '=');
    }
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes;
    std::size_t bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::size_t value = kBase64.find(letter);
        if (value == std::string_view::npos) {
            return std::nullopt;
        }
        bits = bits << 6U | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count & 255U);
        }
    }
    return bytes;
}

/// Neither can name another file, as an SVG can.
bool is_png_or_jpeg(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8\xff");
}

class Limits {
public:
    explicit Limits(std::string file) : file_(std::move(file)) {}

    void at_most(double value, double most, std::string_view what) const {
        if (value > most) {
            refuse(fmt::format("{} is {}, and a shared level's limit is {}", what, value, most));
        }
    }
    void count(std::size_t value, double most, std::string_view what) const {
        at_most(static_cast<double>(value), most, what);
    }
    void settings(const Settings& given) const {
        for (const auto& [setting, most] : kMostOfSettings) {
            at_most(given.has(setting) && given[setting] != kUnset ? given[setting] : 0, most,
                    spec_of(setting).key);
        }
    }
    void action(const TimedAction& timed) const {
        at_most(timed.tick, kLastTick, "the tick of an action");
        if (!breaks(timed.action) && !is_one_of<ThrowAction, SetAction>(timed.action)) {
            refuse(
                "a shared level's actions may only shatter, crumble, slice, blast, throw and set");
        }
        if (const Settings* own = settings_of(timed.action)) {
            settings(*own);
        }
        if (const auto* strike = std::get_if<ShatterAction>(&timed.action)) {
            at_most(strike->depth, kDeepestStrike, "the depth of a strike");
        }
    }
    [[noreturn]] void refuse(std::string_view cause) const {
        throw Error(fmt::format("{}: {}", file_, cause));
    }

private:
    std::string file_;
};

}  // namespace

void unpack_pictures(JsonReader& top, const std::string& file, ScenePictures& pictures) {
    pictures.seal(kMaxSharedPixels);
    std::int64_t pixels_left = kMaxSharedPixels;
    int number = 0;
    for (JsonReader& entry :
         top.list("pictures", kMaxSharedObjects).value_or(std::vector<JsonReader>())) {
        pictures.check_not_cancelled();
        const std::string name = entry.required("name", entry.text("name"));
        const std::string bytes =
            from_base64(entry.required("data", entry.text("data"))).value_or("");
        entry.finish();
        if (!is_png_or_jpeg(bytes)) {
            entry.fail("data", "must be a PNG or a JPEG, in base64");
        }
        // Its own name is never used as a path, and nothing can be at this one.
        const std::string source = fmt::format("{}/picture-{}", file, ++number);
        const auto sprite = std::make_shared<const Sprite>(
            source, decode_picture(bytes, source, 0, pixels_left).image);
        pixels_left -= std::ssize(sprite->image().pixels());
        pictures.carry(name, sprite);
    }
}

Json packed_picture(const std::string& name, const Sprite& sprite) {
    const std::string original =
        sprite.has_file() && !sprite.extraction().options.any() && matches_its_source(sprite)
            ? peek_file(sprite.source(), kMaxSharedBytes)
            : "";
    // A photo is far smaller as it came, but its file may say where it was taken.
    const bool is_plain_photo = original.starts_with("\xff\xd8\xff") &&
                                original.size() < kMaxSharedBytes &&
                                original.find("Exif") == std::string::npos &&
                                original.find("adobe.com/xap") == std::string::npos;
    return {{"name", name},
            {"data", to_base64(is_plain_photo ? original : encode_png(sprite.image()))}};
}

void check_shared_limits(const Scene& scene, const std::string& file) {
    const Limits limits(file);
    if (!scene.level) {
        limits.refuse("a shared level needs a goal, with something marked for it");
    }
    limits.count(scene.objects.size(), kMaxSharedObjects, "the number of objects");
    limits.count(scene.joints.size(), kMostJoints, "the number of joints");
    limits.count(scene.actions.size(), kMostScripted, "the number of actions");
    limits.count(scene.level->solution.size(), kMostMoves, "the length of the solution");
    limits.at_most(scene.ticks, kLastTick, "ticks");
    limits.at_most(std::max(scene.arena.x, scene.arena.y), kLongestSide, "the room's side");
    limits.count(std::max({scene.hint.size(), scene.level->title.size(), scene.level->clue.size()}),
                 kLongestWords, "the length of the title, hint or clue");
    limits.settings(scene.settings);
    for (const SceneObject& object : scene.objects) {
        limits.at_most(std::max(object.size().x, object.size().y), kLongestSide,
                       "an object's side");
        limits.count(std::max(object.name.size(), object.label.size()), kLongestWords,
                     "the length of a name or label");
    }
    for (const auto* actions : {&scene.actions, &scene.level->solution}) {
        for (const TimedAction& timed : *actions) {
            limits.action(timed);
        }
    }
}

}  // namespace shatterbox
