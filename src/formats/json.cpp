#include "formats/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxQuoted = 80;  ///< Bytes of a wrong value that a message repeats.
constexpr std::size_t kMaxListed = 32;  ///< Names that a message offers.

/// File names need not be UTF-8, and JSON must be.
std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string describe(const Json& value) {
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "an object";
    }
    return value.is_string() ? dump(value.get_ref<const std::string&>().substr(0, kMaxQuoted))
                             : dump(value);
}

std::string spell(const Json& value, char within, char between) {
    if (!value.is_array()) {
        return value.is_string() ? value.get<std::string>() : dump(value);
    }
    std::string text = value.empty() ? "none" : "";
    for (const Json& entry : value) {
        if (&entry != &value.front()) {
            text += entry.is_number() || between == 0 ? within : between;
        }
        text += spell(entry, within, between);
    }
    return text;
}

std::string one_of(std::span<const std::string_view> names) {
    return names.empty()
               ? "the name of something that exists"
               : fmt::format("one of {}{}",
                             fmt::join(names.first(std::min(names.size(), kMaxListed)), ", "),
                             names.size() > kMaxListed ? " and so on" : "");
}

}  // namespace

std::string format_json(const Json& document) {
    std::vector<std::string> members;
    for (const auto& [key, value] : document.items()) {
        std::string text = dump(value);
        if (value.is_array() && !value.empty() && value.front().is_object()) {
            std::vector<std::string> entries;
            for (const Json& entry : value) {
                entries.push_back(dump(entry));
            }
            text = fmt::format("[\n    {}\n  ]", fmt::join(entries, ",\n    "));
        }
        members.push_back(fmt::format("  {}: {}", dump(key), text));
    }
    return fmt::format("{{\n{}\n}}\n", fmt::join(members, ",\n"));
}

Json load_json(const std::filesystem::path& file, std::size_t max_bytes) {
    return parse_json(read_file(file, max_bytes), file.string());
}

void save_json(const std::filesystem::path& file, const Json& document) {
    make_folder(full_path(file).parent_path());
    write_file(file, format_json(document), Flush::ToDisk);
}

Json settings_to_json(const Settings& settings, Defaults defaults) {
    Json json = Json::object();
    for (const SettingSpec& spec : setting_specs()) {
        if (defaults == Defaults::LeftOut && !settings.has(spec.id)) {
            continue;
        }
        const double value = settings[spec.id];
        Json& entry = json[std::string(spec.key)];
        if (spec.is_switch() && value != kUnset) {
            entry = value != 0;
        } else if (const auto name = spec.name_of(value)) {
            entry = *name;
        } else if (value == std::floor(value)) {
            entry = static_cast<std::int64_t>(value);
        } else {
            entry = value;
        }
    }
    return json;
}

JsonReader::JsonReader(const Json& json, std::string file, std::string place)
    : json_(&json), file_(std::move(file)), place_(std::move(place)) {
    if (!json.is_object()) {
        throw Error(fmt::format("{}: {} must be an object, not {}", file_,
                                place_.empty() ? "the file" : place_, describe(json)));
    }
}

const Json* JsonReader::find(std::string_view key) {
    if (std::ranges::count(known_keys_, key) == 0) {
        known_keys_.push_back(key);
    }
    for (const auto& [name, value] : json_->get_ref<const Json::object_t&>()) {
        if (name == key || (name.size() >= key.size() && folded(name) == key)) {
            return value.is_null() ? nullptr : &value;
        }
    }
    return nullptr;
}

std::string JsonReader::place_of(std::string_view key) const {
    return place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key);
}

void JsonReader::fail(std::string_view key, std::string_view cause) const {
    throw Error(fmt::format("{}: {} {}", file_, place_of(key), cause));
}

void JsonReader::refuse(std::string_view key, const Json& value, std::string_view wanted,
                        std::span<const std::string_view> names) const {
    fail(key, fmt::format(
                  "must be {}, not {}{}", wanted, describe(value),
                  value.is_string() ? suggestion(value.get_ref<const std::string&>(), names) : ""));
}

std::optional<double> JsonReader::number(std::string_view key, Range range) {
    const Json* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (!value->is_number() || value->get<double>() < range.min ||
        value->get<double>() > range.max) {
        refuse(key, *value, fmt::format("a number from {:.10g} to {:.10g}", range.min, range.max));
    }
    return value->get<double>();
}

std::optional<int> JsonReader::whole(std::string_view key, Range range) {
    const std::optional<double> value = number(key, range);
    if (!value) {
        return std::nullopt;
    }
    if (*value != std::floor(*value)) {
        refuse(key, *value, "a whole number");
    }
    return static_cast<int>(*value);
}

std::optional<bool> JsonReader::flag(std::string_view key) {
    const Json* value = find(key);
    if (value != nullptr && !value->is_boolean()) {
        refuse(key, *value, "true or false");
    }
    return value != nullptr ? std::optional(value->get<bool>()) : std::nullopt;
}

std::optional<std::string> JsonReader::text(std::string_view key) {
    const Json* value = find(key);
    if (value != nullptr && !value->is_string()) {
        refuse(key, *value, "text in quotes");
    }
    return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
}

std::optional<double> JsonReader::setting(const SettingSpec& spec) {
    const Json* value = find(spec.key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (value->is_boolean() && spec.is_switch()) {
        return value->get<bool>() ? 1 : 0;
    }
    if (value->is_number() && spec.allows(value->get<double>())) {
        return value->get<double>();
    }
    const auto named =
        value->is_string() ? spec.value_named(value->get<std::string>()) : std::nullopt;
    if (!named) {
        refuse(spec.key, *value, spec.allowed(),
               spec.choices != nullptr ? spec.choices() : std::vector<std::string_view>());
    }
    return named;
}

std::optional<std::string> JsonReader::spelled(std::string_view key, char within, char between) {
    const Json* value = find(key);
    if (value != nullptr && value->is_object()) {
        refuse(key, *value, "text, a number or a list");
    }
    return value != nullptr ? std::optional(spell(*value, within, between)) : std::nullopt;
}

std::size_t JsonReader::index_of(std::string_view key, const Json& value,
                                 std::span<const std::string_view> names) const {
    const auto index =
        value.is_string() ? match_name(value.get_ref<const std::string&>(), names) : std::nullopt;
    if (!index) {
        refuse(key, value, one_of(names), names);
    }
    return *index;
}

std::optional<std::size_t> JsonReader::choice(std::string_view key,
                                              std::span<const std::string_view> names) {
    const Json* value = find(key);
    return value != nullptr ? std::optional(index_of(key, *value, names)) : std::nullopt;
}

std::vector<std::size_t> JsonReader::choices(std::string_view key,
                                             std::span<const std::string_view> names) {
    std::vector<std::size_t> indices;
    if (const Json* list = find_list(key, kMaxListLength)) {
        for (const Json& entry : *list) {
            const std::string place = fmt::format("{}[{}]", key, indices.size());
            indices.push_back(index_of(place, entry, names));
            if (std::ranges::count(indices, indices.back()) > 1) {
                fail(place, "is given twice");
            }
        }
    }
    return indices;
}

const Json* JsonReader::find_list(std::string_view key, std::size_t most) {
    const Json* value = find(key);
    if (value != nullptr && !value->is_array()) {
        refuse(key, *value, "a list");
    }
    if (value != nullptr && value->size() > most) {
        fail(key, fmt::format("has {} entries, and the limit is {}", value->size(), most));
    }
    return value;
}

std::optional<JsonReader> JsonReader::object(std::string_view key) {
    const Json* value = find(key);
    return value != nullptr ? std::optional(JsonReader(*value, file_, place_of(key)))
                            : std::nullopt;
}

std::optional<std::vector<JsonReader>> JsonReader::list(std::string_view key, std::size_t most) {
    const Json* value = find_list(key, most);
    if (value == nullptr) {
        return std::nullopt;
    }
    std::vector<JsonReader> entries;
    for (const Json& entry : *value) {
        entries.emplace_back(entry, file_, fmt::format("{}[{}]", place_of(key), entries.size()));
    }
    return entries;
}

Settings JsonReader::settings(std::string_view key) {
    Settings settings;
    if (std::optional<JsonReader> reader = object(key)) {
        for (const SettingSpec& spec : setting_specs()) {
            if (const std::optional<double> value = reader->setting(spec)) {
                settings.set(spec.id, *value);
            }
        }
        reader->finish();
    }
    return settings;
}

Settings JsonReader::required_settings(std::string_view key) {
    if (!has(key)) {
        fail_for_lack_of(key);
    }
    return settings(key);
}

void JsonReader::check_version(int newest) {
    if (const int version = whole("version", {1, 1e9}).value_or(1); version > newest) {
        throw NewerFileError(
            fmt::format("{}: version is {}, and this Shatterbox reads up to {}: update it", file_,
                        version, newest));
    }
}

void JsonReader::refuse_misspellings() const {
    for (const auto& member : json_->items()) {
        if (!match_name(member.key(), known_keys_) && nearest_name(member.key(), known_keys_)) {
            fail(member.key().substr(0, kMaxQuoted),
                 "is not a known key" + suggestion(member.key(), known_keys_));
        }
    }
}

void JsonReader::fail_for_lack_of(std::string_view key) const {
    refuse_misspellings();
    fail(key, "is missing");
}

void JsonReader::finish() const {
    refuse_misspellings();
    for (const auto& member : json_->items()) {
        if (!match_name(member.key(), known_keys_)) {
            fail(member.key().substr(0, kMaxQuoted),
                 fmt::format("is not a known key; the keys here are {}",
                             fmt::join(known_keys_, ", ")));
        }
    }
}

}  // namespace shatterbox
