#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/settings.hpp"

namespace shatterbox {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxListLength = 2'000'000;

struct JsonLimits {
    std::size_t values = 30'000'000;
    std::size_t list_length = kMaxListLength;
    std::size_t text_bytes = std::string::npos;  ///< Of each text but a picture's "data".
};

/// Takes JSON as people save it: with comments, a byte-order mark, or in UTF-16. Throws an Error
/// that names `file` and the place.
Json parse_json(std::string_view bytes, const std::string& file, JsonLimits limits = {});

/// Reads and parses a file of at most `max_bytes`. Throws an Error that names it.
Json load_json(const std::filesystem::path& file, std::size_t max_bytes);

/// One line for each key of the top object and for each object in its lists.
std::string format_json(const Json& document);

/// Creates the folder if need be. Throws Error, with any old file whole.
void save_json(const std::filesystem::path& file, const Json& document);

enum class Defaults : std::uint8_t { Written, LeftOut };

Json settings_to_json(const Settings& settings, Defaults defaults = Defaults::Written);

/// Reads one JSON object. Each error names the file, the place and the cause. Keys and names
/// match in any letter case. A key that is asked for must be a constant: it is not copied.
class JsonReader {
public:
    /// `place` is the path to the object, such as "objects[2]". `json` must outlive the reader.
    JsonReader(const Json& json, std::string file, std::string place = {});

    std::optional<double> number(std::string_view key, Range range);
    std::optional<int> whole(std::string_view key, Range range);
    std::optional<bool> flag(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    std::optional<double> setting(const SettingSpec& spec);
    /// Any plain value or list, as a flag would have it. The numbers of one list have `within`
    /// between them, and its other entries `between`.
    std::optional<std::string> spelled(std::string_view key, char within, char between);
    std::optional<JsonReader> object(std::string_view key);
    std::optional<std::vector<JsonReader>> list(std::string_view key,
                                                std::size_t most = kMaxListLength);
    /// One of the names, or a list of them, as indices.
    std::optional<std::size_t> choice(std::string_view key,
                                      std::span<const std::string_view> names);
    std::vector<std::size_t> choices(std::string_view key, std::span<const std::string_view> names);
    bool has(std::string_view key) { return find(key) != nullptr; }

    /// The settings under `key`; none if it is absent.
    Settings settings(std::string_view key);
    Settings required_settings(std::string_view key);

    template <class T>
    [[nodiscard]] T required(std::string_view key, std::optional<T> value) const {
        if (!value) {
            fail_for_lack_of(key);
        }
        return *std::move(value);
    }

    /// Refuses a file of a later format.
    void check_version(int newest);

    /// Keys that will be asked for after finish().
    void allow(std::span<const std::string_view> keys) {
        known_keys_.insert(known_keys_.end(), keys.begin(), keys.end());
    }
    /// Refuses any key that was not asked for.
    void finish() const;

    [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

private:
    const Json* find(std::string_view key);
    [[nodiscard]] std::string place_of(std::string_view key) const;
    [[noreturn]] void refuse(std::string_view key, const Json& value, std::string_view wanted,
                             std::span<const std::string_view> names = {}) const;
    [[noreturn]] void fail_for_lack_of(std::string_view key) const;
    /// Refuses a key that is nearly one of those asked for so far.
    void refuse_misspellings() const;
    const Json* find_list(std::string_view key, std::size_t most);
    [[nodiscard]] std::size_t index_of(std::string_view key, const Json& value,
                                       std::span<const std::string_view> names) const;

    const Json* json_;
    std::string file_;
    std::string place_;
    std::vector<std::string_view> known_keys_;
};

}  // namespace shatterbox
