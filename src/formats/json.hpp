#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/settings.hpp"

namespace shatterbox {

using Json = nlohmann::ordered_json;

/// Throws an Error that names `file` and the line.
Json parse_json(std::string_view text, const std::string& file);

/// One line for each key of the top object and for each object in its lists.
std::string format_json(const Json& document);

enum class Defaults : std::uint8_t { Written, LeftOut };

Json settings_to_json(const Settings& settings, Defaults defaults = Defaults::Written);

struct Range {
    double min = 0;
    double max = 0;
};

/// Reads one JSON object. Each error names the file, the place and the cause.
class JsonReader {
public:
    /// `place` is the path to the object, such as "objects[2]". `json` must outlive the reader.
    JsonReader(const Json& json, std::string file, std::string place = {});

    std::optional<double> number(std::string_view key, Range range);
    std::optional<int> whole(std::string_view key, Range range);
    std::optional<bool> flag(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    std::optional<double> setting(const SettingSpec& spec);
    std::optional<JsonReader> object(std::string_view key);
    std::optional<std::vector<JsonReader>> list(std::string_view key);

    /// The settings under `key`; none if it is absent.
    Settings settings(std::string_view key);
    Settings required_settings(std::string_view key);

    template <class T>
    [[nodiscard]] T required(std::string_view key, std::optional<T> value) const {
        if (!value) {
            fail(key, "is missing");
        }
        return *std::move(value);
    }

    /// Refuses a file of a later format.
    void check_version(int newest);

    /// Refuses any key that was not asked for.
    void finish() const;

    [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

private:
    const Json* find(std::string_view key);
    [[nodiscard]] std::string place_of(std::string_view key) const;
    [[noreturn]] void refuse(std::string_view key, const Json& value,
                             std::string_view wanted) const;

    const Json* json_;
    std::string file_;
    std::string place_;
    std::set<std::string, std::less<>> known_keys_;
};

}  // namespace shatterbox
