// How the documents of a window are saved without writing over anyone's work.

#include <fmt/core.h>

#include <utility>

#include "formats/scene_file.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/open_documents.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

/// Saves the scene. Saving drops a file's comments, so a hand-written file is first copied.
std::vector<std::string> save_keeping_comments(Scene scene, const fs::path& file) {
    if (!has_more_than_json(file)) {
        return save_scene(std::move(scene), file);
    }
    const fs::path copy = free_name_beside(file, ".original");
    write_file(copy, read_file(file, kMaxSceneBytes), Flush::ToDisk);
    std::vector<std::string> notes = save_scene(std::move(scene), file);
    notes.push_back(fmt::format("The file as you wrote it, with its comments, is kept as {}",
                                copy.filename().string()));
    return notes;
}

}  // namespace

void OpenDocuments::tell_of_saving(const fs::path& file, const std::vector<std::string>& notes) {
    messages_.push_back({"Saved " + full_path(file).string()});
    for (const std::string& note : notes) {
        messages_.push_back({note});
    }
}

void OpenDocuments::write_document(const fs::path& file) {
    const bool was_replay = leave_replay_file();
    std::vector<std::string> notes = save_keeping_comments(document().scene(), file);
    document().mark_saved(file);
    conflict_.reset();
    if (was_replay) {
        notes.emplace_back(
            "That is the scene that was built in the replay. File > Save replay saves a replay.");
    }
    tell_of_saving(file, notes);
    shown_->autosave.flush(document());
    note_promised_document();
}

void OpenDocuments::save(const fs::path& file) {
    if (const Origin& origin = document().origin();
        is_same_file(file, origin.file) && origin.has_changed_on_disk()) {
        conflict_ = file;
        shown_->autosave.flush(document());
    } else {
        write_document(file);
    }
}

void OpenDocuments::resolve_conflict(Choice choice) {
    if (conflict_ && choice != Choice::Cancel) {
        write_document(choice == Choice::Replace ? fs::path(*conflict_)
                                                 : free_name_beside(*conflict_, ""));
    }
    conflict_.reset();
}

void OpenDocuments::save_replay(const fs::path& file) {
    tell_of_saving(file, save_keeping_comments(document().replay_scene(), file));
    if (is_same_file(file, document().file())) {
        document().mark_overwritten();
    }
    if (is_same_file(file, promise_.file)) {
        promise_ = Origin::of_file(promise_.file);
    }
}

void OpenDocuments::promise_replay(const fs::path& file) {
    promise_ = Origin::of_file(file);
    note_promised_document();
}

void OpenDocuments::note_promised_document() {
    if (is_same_file(document().origin().file, promise_.file)) {
        promise_ = document().origin();
        promised_ = shown_;
    }
}

std::vector<std::string> OpenDocuments::write_promised_replay() {
    Open& open = promised_ ? *promised_ : *shown_;
    // The window has gone, so nobody can be asked which of two versions to keep.
    const bool has_changed = promise_.has_changed_on_disk();
    const fs::path file = has_changed ? free_name_beside(promise_.file, "") : promise_.file;
    std::vector<std::string> notes = save_keeping_comments(open.document->replay_scene(), file);
    if (has_changed) {
        notes.push_back(
            fmt::format("{} has changed since the window opened, so the replay is in {}",
                        promise_.file.string(), file.string()));
    }
    // Its arrangement can be kept from the replay, unless that stops half way through it.
    if (open.document->ticks_to_end() == 0) {
        open.document->mark_saved(file);
    }
    open.autosave.flush(*open.document);
    return notes;
}

}  // namespace shatterbox
