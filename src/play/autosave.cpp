#include "play/autosave.hpp"

#include <string>
#include <utility>

#include "platform/background.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {

Autosave::Autosave(UnsavedFolder folder, UnsavedFolder::Entry entry)
    : folder_(std::move(folder)),
      entry_(std::make_shared<UnsavedFolder::Entry>(std::move(entry))) {}

void Autosave::update(const Document& document, double elapsed_seconds) {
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
                throw Error(std::string("Your unsaved work cannot be kept: ") + error.what());
            }
        }
    }
    if (!document.has_unsaved_work()) {
        if (!entry_->scene.empty()) {
            flush(document);
        }
    } else if (written_ != document.history().current() &&
               seconds_since_write_ >= kSecondsBetweenWrites) {
        written_ = document.history().current();
        seconds_since_write_ = 0;
        writing_ =
            in_background([folder = folder_, entry = entry_, scene = document.unsaved_scene(),
                           origin = document.origin()] { folder.write(scene, origin, *entry); });
    }
}

std::optional<std::filesystem::path> Autosave::flush(const Document& document) {
    if (writing_.valid()) {
        try {
            writing_.get();
        } catch (const std::exception&) {
            written_.reset();  // It is tried again below, where its failure is reported.
        }
    }
    if (!document.has_unsaved_work()) {
        written_.reset();
        // The user may have saved into this very file.
        if (const UnsavedFolder::Entry old = std::exchange(*entry_, {});
            is_same_file(old.scene, document.file())) {
            folder_.dismiss(old);
        } else {
            folder_.remove(old);
        }
        return std::nullopt;
    }
    // Work that is on disk already is safe, even if the disk has filled up since.
    if (std::error_code missing; written_ != document.history().current() ||
                                 !std::filesystem::exists(entry_->scene, missing)) {
        written_.reset();
        folder_.write(document.unsaved_scene(), document.origin(), *entry_);
        written_ = document.history().current();
    }
    return entry_->scene;
}

}  // namespace shatterbox
