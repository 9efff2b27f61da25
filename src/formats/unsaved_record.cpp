#include "formats/unsaved_record.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>

#include "formats/json.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

constexpr int kUnsavedRecordVersion = 1;
constexpr std::size_t kMaxUnsavedRecordBytes = std::size_t{16} << 20U;

}  // namespace

UnsavedRecord load_unsaved_record(const std::filesystem::path& file) {
    const Json json = load_json(file, kMaxUnsavedRecordBytes);
    JsonReader reader(json, file.string());
    reader.check_version(kUnsavedRecordVersion);
    UnsavedRecord record{restore_stray_bytes(reader.text("file").value_or(""))};
    if (const std::optional<std::string> digest = reader.text("digest")) {
        record.digest = std::strtoull(digest->c_str(), nullptr, 10);
    }
    for (JsonReader& entry : reader.list("pictures").value_or(std::vector<JsonReader>())) {
        record.originals[entry.required("copy", entry.text("copy"))] =
            restore_stray_bytes(entry.required("original", entry.text("original")));
    }
    return record;
}

void save_unsaved_record(const UnsavedRecord& record, const std::filesystem::path& file) {
    Json json{{"version", kUnsavedRecordVersion},
              {"file", hide_stray_bytes(record.file.string())},
              {"pictures", Json::array()}};
    if (record.digest) {
        json["digest"] = std::to_string(*record.digest);
    }
    for (const auto& [copy, original] : record.originals) {
        json["pictures"].push_back(
            {{"copy", copy}, {"original", hide_stray_bytes(original.string())}});
    }
    save_json(file, json);
}

}  // namespace shatterbox
