#include "play/unsaved.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "formats/scene_file.hpp"
#include "platform/background.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostKept = 30;
constexpr char kNameMark = '_';  ///< In a kept scene's file name, before its document's name.
constexpr std::size_t kLongestName = 100;
constexpr std::size_t kLongestPath = 65536;

void remove_file(const fs::path& file) {
    std::error_code stays;
    fs::remove(file, stays);
}

/// What is being made in the editor comes back there.
Scene unsaved_scene(const Document& document) {
    Scene scene = document.scene();
    if (document.in_editor() && scene.level) {
        scene.draft = std::exchange(scene.level, nullptr);
    }
    return scene;
}

}  // namespace

std::vector<fs::path> UnsavedFolder::scenes() const {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(scenes_, missing)) {
        if (entry.path().stem().string().starts_with(kFreshPrefix) &&
            entry.path().extension() == ".json") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files, std::greater(), [&](const fs::path& file) {
        return std::pair(fs::last_write_time(file, missing), file.stem());
    });
    return files;
}

std::vector<UnsavedFolder::Entry> UnsavedFolder::claim_offers(std::vector<Entry> claimed) const {
    std::vector<Entry> entries;
    for (const fs::path& scene : scenes()) {
        const fs::path note = notes_ / scene.stem();
        if (const auto known = std::ranges::find(claimed, scene, &Entry::scene);
            known != claimed.end()) {
            entries.push_back(std::move(*known));
        } else if (Claim claim(note); claim.held()) {
            entries.push_back({scene, peek_file(note, kLongestPath), std::move(claim)});
        }
    }
    return entries;
}

UnsavedFolder::Entry UnsavedFolder::adopt(const fs::path& scene) const {
    std::error_code missing;
    return fs::exists(notes_ / scene.stem(), missing) ? Entry() : Entry{scene};
}

std::string UnsavedFolder::describe(const fs::path& scene) {
    const std::string stem = scene.stem().string();
    const std::size_t mark = stem.find(kNameMark);
    return time_of_last_write(scene) +
           (mark != std::string::npos ? "   " + stem.substr(mark + 1) : "");
}

bool UnsavedFolder::holds(const fs::path& file) const {
    return is_same_file(full_path(file).parent_path(), scenes_);
}

void UnsavedFolder::note(Entry& entry) const {
    const fs::path file = notes_ / entry.scene.stem();
    make_folder(notes_);
    write_file(file, entry.origin.empty() ? "" : full_path(entry.origin).string());
    entry.claim = Claim(file);
}

void UnsavedFolder::write(const Scene& scene, const std::string& name, Entry& entry) const {
    if (!entry.scene.empty() && fs::exists(entry.scene)) {
        if (holds(entry.scene) && !entry.claim.held()) {
            note(entry);
        }
        save_scene(scene, entry.scene);
        return;
    }
    try {
        make_folder(scenes_);
        entry.scene = fresh_path(
            scenes_, kNameMark + shortened(fs::path(name).stem().string(), kLongestName) + ".json");
        note(entry);
        save_scene(scene, entry.scene);
    } catch (const Error&) {
        dismiss(entry);
        entry.scene = fresh_output_path(".json");
        save_scene(scene, entry.scene);
    }
    const std::vector<fs::path> kept = scenes();
    for (std::size_t oldest = kMostKept; oldest < kept.size(); ++oldest) {
        if (kept[oldest] != entry.scene) {
            remove({kept[oldest]});
        }
    }
}

void UnsavedFolder::dismiss(const Entry& entry) const {
    if (!entry.scene.empty()) {
        remove_file(notes_ / entry.scene.stem());
    }
}

void UnsavedFolder::remove(const Entry& entry) const {
    dismiss(entry);
    remove_file(entry.scene);
}

Draft::Draft(UnsavedFolder folder, UnsavedFolder::Entry entry)
    : folder_(std::move(folder)),
      entry_(std::make_shared<UnsavedFolder::Entry>(std::move(entry))) {}

void Draft::update(const Document& document, double elapsed_seconds) {
    seconds_since_write_ += elapsed_seconds;
    if (writing_.valid() && !is_ready(writing_)) {
        return;
    }
    if (writing_.valid()) {
        try {
            writing_.get();
            failing_ = false;
        } catch (const std::exception& error) {
            written_.reset();
            if (!std::exchange(failing_, true)) {
                throw Error(std::string("Your unsaved arranging cannot be kept: ") + error.what());
            }
        }
    }
    if (!document.has_unsaved_arranging()) {
        if (!entry_->scene.empty()) {
            flush(document);
        }
    } else if (written_ != document.state() && seconds_since_write_ >= kSecondsBetweenWrites) {
        written_ = document.state();
        seconds_since_write_ = 0;
        entry_->origin = document.file();
        writing_ =
            in_background([folder = folder_, entry = entry_, scene = unsaved_scene(document),
                           name = document.origin().name] { folder.write(scene, name, *entry); });
    }
}

std::optional<fs::path> Draft::flush(const Document& document) {
    writing_ = {};  // It waits, and what it wrote is about to be replaced.
    written_.reset();
    if (!document.has_unsaved_arranging()) {
        // The player may have saved into this very file.
        if (const UnsavedFolder::Entry old = std::exchange(*entry_, {});
            is_same_file(old.scene, document.file())) {
            folder_.dismiss(old);
        } else if (!old.scene.empty()) {
            folder_.remove(old);
        }
        return std::nullopt;
    }
    entry_->origin = document.file();
    folder_.write(unsaved_scene(document), document.origin().name, *entry_);
    written_ = document.state();
    return entry_->scene;
}

}  // namespace shatterbox
