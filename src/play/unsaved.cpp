#include "play/unsaved.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "formats/sprite_file.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/output.hpp"
#include "scene/scene_contents.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr char kNameMark = '_';  ///< In a kept scene's file name, before its document's name.
constexpr std::size_t kMostClaims = 100;  ///< Each claim keeps a file open.
constexpr std::size_t kLongestName = 100;
constexpr std::size_t kLongestPath = 65536;

fs::path parts_of(const fs::path& scene) {
    return fs::path(scene).replace_extension(".parts");
}

fs::path record_file_of(const fs::path& scene) {
    return parts_of(scene) / "record";
}

/// Copies the picture's file as it is if it can, since that is quick and keeps a photo small. A
/// copy is named after its bytes, so a scene that is brought back again and again makes no more of
/// them.
PictureFile copy_picture(const Sprite& sprite, const fs::path& folder) {
    const std::optional<std::string> original = bytes_as_loaded(sprite);
    const std::string bytes = original ? *original : encode_png(sprite.image(), PngEffort::Quick);
    const fs::path copy =
        folder / fmt::format("{:016x}{}", std::hash<std::string>()(bytes + sprite.source()),
                             usual_extension(bytes));
    if (std::error_code missing; !fs::exists(copy, missing)) {
        write_file(copy, bytes, Flush::ToDisk);
    }
    return {copy, original ? sprite.extraction().options : PictureOptions()};
}

}  // namespace

bool UnsavedFolder::holds(const fs::path& file) const {
    return is_same_file(full_path(file).parent_path(), scenes_);
}

std::vector<fs::path> UnsavedFolder::scenes() const {
    std::map<std::pair<fs::file_time_type, fs::path>, fs::path, std::greater<>> by_age;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(scenes_, missing)) {
        if (const fs::path& file = entry.path();
            file.stem().string().starts_with(kFreshPrefix) && file.extension() == ".json") {
            by_age[{entry.last_write_time(missing), file.stem()}] = file;
        }
    }
    std::vector<fs::path> files;
    files.reserve(by_age.size());
    for (auto& entry : by_age) {
        files.push_back(std::move(entry.second));
    }
    return files;
}

std::string UnsavedFolder::name_of(const fs::path& scene) {
    const std::string stem = scene.stem().string();
    const std::size_t mark = stem.find(kNameMark);
    return mark != std::string::npos ? stem.substr(mark + 1) : "";
}

std::string UnsavedFolder::describe(const fs::path& scene) {
    return time_of_last_write(scene) + "   " + name_of(scene);
}

// Work that was left before there were records has at most the path of its file, in its note.
UnsavedRecord UnsavedFolder::record_of(const fs::path& scene) const {
    try {
        return load_unsaved_record(record_file_of(scene));
    } catch (const Error&) {
        return {peek_file(note_of(scene), kLongestPath)};
    }
}

std::vector<UnsavedFolder::Entry> UnsavedFolder::claim_offers(std::vector<Entry> claimed) const {
    std::vector<Entry> entries;
    for (const fs::path& scene : scenes()) {
        if (const auto known = std::ranges::find(claimed, scene, &Entry::scene);
            known != claimed.end()) {
            entries.push_back(std::move(*known));
        } else if (Claim claim(note_of(scene)); claim.held() && entries.size() < kMostClaims) {
            entries.push_back({scene, record_of(scene), std::move(claim)});
        }
    }
    return entries;
}

UnsavedFolder::Entry UnsavedFolder::adopt(const fs::path& scene) const {
    Claim claim(note_of(scene));
    std::error_code missing;
    const bool is_free = claim.held() || !fs::exists(note_of(scene), missing);
    return {is_free ? scene : fs::path(), record_of(scene), std::move(claim)};
}

Scene UnsavedFolder::load(const fs::path& scene, const LoadOptions& options) const {
    const UnsavedRecord record = record_of(scene);
    return with_pictures_swapped(load_scene(scene.string(), options), [&](const auto& copy) {
        const auto original = record.originals.find(fs::path(copy->source()).filename().string());
        // Its digest tells a later Save whether the user's file still has this picture.
        return original == record.originals.end()
                   ? copy
                   : std::make_shared<const Sprite>(original->second.string(), copy->image(),
                                                    copy->extraction());
    });
}

void UnsavedFolder::write_with_parts(const Scene& scene, const Origin& origin, Entry& entry) const {
    if (holds(entry.scene) && !entry.claim.held()) {
        make_folder(notes_);
        write_file(note_of(entry.scene), "");
        entry.claim = Claim(note_of(entry.scene));
    }
    UnsavedRecord record = entry.record;
    record.file = origin.file.empty() || origin.is_read_only ? fs::path() : full_path(origin.file);
    record.digest = origin.digest;
    for (const std::shared_ptr<const Sprite>& picture : pictures_of(scene)) {
        if (can_be_copied(*picture)) {
            if (!entry.copies.contains(picture.get())) {
                make_folder(parts_of(entry.scene));
                entry.copies.emplace(picture.get(), copy_picture(*picture, parts_of(entry.scene)));
                entry.pictures.push_back(picture);
            }
            record.originals[entry.copies.at(picture.get()).path.filename().string()] =
                full_path(picture->source());
        }
    }
    if (record != entry.record || !fs::exists(record_file_of(entry.scene))) {
        save_unsaved_record(record, record_file_of(entry.scene));
        entry.record = std::move(record);
    }
    save_scene(scene, entry.scene,
               [&](const Sprite& picture) { return entry.copies.at(&picture); });
}

void UnsavedFolder::write(const Scene& scene, const Origin& origin, Entry& entry) const {
    if (!entry.scene.empty() && fs::exists(entry.scene)) {
        write_with_parts(scene, origin, entry);
        return;
    }
    const auto start_at = [&](const fs::path& file) {
        entry = {file};
        try {
            write_with_parts(scene, origin, entry);
        } catch (const Error&) {
            remove(std::exchange(entry, {}));
            throw;
        }
    };
    try {
        make_folder(scenes_);
        const std::string name = shortened(fs::path(origin.name).stem().string(), kLongestName);
        start_at(fresh_path(scenes_, kNameMark + name + ".json"));
    } catch (const Error&) {
        start_at(fresh_output_path(".json"));
    }
}

void UnsavedFolder::dismiss(const Entry& entry) const {
    if (!entry.scene.empty()) {
        std::error_code stays;
        fs::remove(note_of(entry.scene), stays);
    }
}

void UnsavedFolder::remove(const Entry& entry) const {
    if (!entry.scene.empty()) {
        dismiss(entry);
        std::error_code stays;
        fs::remove(entry.scene, stays);
        fs::remove_all(parts_of(entry.scene), stays);
    }
}

}  // namespace shatterbox
