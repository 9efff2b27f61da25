#include "formats/json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "platform/error.hpp"

namespace shatterbox {
namespace {

constexpr int kMaxNesting = 32;

/// File names need not be UTF-8, and JSON must be.
std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string describe(const Json& value) {
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "an object";
    }
    return dump(value);
}

}  // namespace

Json parse_json(std::string_view text, const std::string& file) {
    const auto limit_nesting = [&](int depth, Json::parse_event_t, const Json&) {
        if (depth > kMaxNesting) {
            throw Error(fmt::format("{}: nested more than {} deep", file, kMaxNesting));
        }
        return true;
    };
    try {
        return Json::parse(text, limit_nesting, /*allow_exceptions=*/true,
                           /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();  // "[json.exception.NAME] CAUSE"
        throw Error(
            fmt::format("{}: not valid JSON: {}", file, message.substr(message.find(' ') + 1)));
    }
}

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
    const auto found = json_->find(*known_keys_.emplace(key).first);
    return found == json_->end() || found->is_null() ? nullptr : &*found;
}

std::string JsonReader::place_of(std::string_view key) const {
    return place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key);
}

void JsonReader::fail(std::string_view key, std::string_view cause) const {
    throw Error(fmt::format("{}: {} {}", file_, place_of(key), cause));
}

void JsonReader::refuse(std::string_view key, const Json& value, std::string_view wanted) const {
    fail(key, fmt::format("must be {}, not {}", wanted, describe(value)));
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
        refuse(spec.key, *value, spec.allowed());
    }
    return named;
}

std::optional<JsonReader> JsonReader::object(std::string_view key) {
    const Json* value = find(key);
    return value != nullptr ? std::optional(JsonReader(*value, file_, place_of(key)))
                            : std::nullopt;
}

std::optional<std::vector<JsonReader>> JsonReader::list(std::string_view key) {
    const Json* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    if (!value->is_array()) {
        refuse(key, *value, "a list");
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
    if (find(key) == nullptr) {
        fail(key, "is missing");
    }
    return settings(key);
}

void JsonReader::check_version(int newest) {
    if (const int version = whole("version", {1, 1e9}).value_or(1); version > newest) {
        fail("version",
             fmt::format("is {}, and this Shatterbox reads up to {}: update it", version, newest));
    }
}

void JsonReader::finish() const {
    for (const auto& member : json_->items()) {
        if (!known_keys_.contains(member.key())) {
            fail(member.key(), fmt::format("is not a known key; the keys here are {}",
                                           fmt::join(known_keys_, ", ")));
        }
    }
}

}  // namespace shatterbox
