#include "play/open_documents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "platform/error.hpp"
#include "play/layout.hpp"
#include "play/new_document.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

OpenDocuments::OpenDocuments(std::shared_ptr<Document> first, fs::path config,
                             const Settings& remembered)
    : config_(std::move(config)),
      unsaved_(config_),
      offers_(unsaved_.claim_offers()),
      progress_(config_),
      best_scores_(config_),
      shown_(std::make_shared<Open>(Open{std::move(first), Autosave(unsaved_)})),
      remembered_(remembered),
      first_sliders_(document().history().current().sliders) {}

std::vector<Message> OpenDocuments::take_messages() {
    Session& session = *document().shared_session();
    for (const std::vector<std::string>& problems :
         {session.take_warnings(), progress_.take_problems()}) {
        for (const std::string& problem : problems) {
            messages_.push_back({problem, true});
        }
    }
    if (std::optional<std::string> news = challenge_.take_news()) {
        messages_.push_back({*std::move(news)});
    }
    if (const std::optional<std::string> refusal = session.take_refusal()) {
        messages_.push_back({"No use was spent: " + *refusal + ".", true});
    }
    return std::exchange(messages_, {});
}

std::optional<int> OpenDocuments::update(double elapsed_seconds) {
    look_for_offers(elapsed_seconds);
    try {
        shown_->autosave.update(document(), elapsed_seconds);
    } catch (const Error& error) {
        messages_.push_back({error.what(), true});
    }
    const std::optional<int> stars = challenge_.follow(document(), progress_);
    if (const std::optional<Referee>& referee = document().session().referee(); stars && referee) {
        document().note_verdict();
        score_room(*referee);
    }
    return stars;
}

void OpenDocuments::settle_attempt() {
    challenge_.follow(document(), progress_);
    challenge_.settle(progress_);
}

Settings OpenDocuments::remembered() const {
    // These belong to one scene or one game. A first click must always break its whole piece.
    const Settings forgotten{{Setting::Seed, kUnset},   {Setting::FragX, kUnset},
                             {Setting::FragY, kUnset},  {Setting::PlayOnStart, kUnset},
                             {Setting::Cutout, kUnset}, {Setting::Reach, kUnset},
                             {Setting::Power, kUnset}};
    const Settings moved = document().history().current().sliders.changes_from(first_sliders_);
    return forgotten.over(moved.over(remembered_));
}

void OpenDocuments::use_preset(const Settings& preset) {
    document().let_go_of_sliders();
    document().move_sliders(preset.changes_from(document().sliders()));
    document().let_go_of_sliders();
    remembered_ = first_sliders_ = {};
}

void OpenDocuments::tell_of_keeping(const std::optional<fs::path>& kept) {
    if (kept) {
        messages_.push_back({fmt::format(
            "Your unsaved work on \"{}\" is kept {}", document().origin().name,
            unsaved_.holds(*kept) ? "under File > Unsaved scenes." : "as " + kept->string())});
    }
}

void OpenDocuments::leave() {
    try {
        tell_of_keeping(shown_->autosave.flush(document()));
    } catch (const Error& error) {
        if (!std::exchange(shown_->may_be_lost, true)) {
            throw Error(std::string(error.what()) +
                        ". Save the scene elsewhere, or try again to go on without it.");
        }
    }
    shown_->may_be_lost = false;
}

void OpenDocuments::show(std::shared_ptr<Open> next) {
    remembered_ = remembered();
    if (document().slot() != Document::Slot::None) {
        waiting_[document().slot()] = shown_;
    }
    shown_ = std::move(next);
    first_sliders_ = document().history().current().sliders;
    run_.reset();
    conflict_.reset();
    ++turn_;
    looks_for_offers_ = 0;  // It would find what was left here.
    note_promised_document();
}

void OpenDocuments::show(std::shared_ptr<Document> next, UnsavedFolder::Entry entry) {
    show(std::make_shared<Open>(Open{std::move(next), Autosave(unsaved_, std::move(entry))}));
}

void OpenDocuments::enter(std::shared_ptr<Document> next) {
    leave();
    show(std::move(next));
}

void OpenDocuments::enter_empty_room() {
    enter(new_document(for_play({}), {}, remembered()));
}

void OpenDocuments::go_back(Document::Slot slot) {
    if (!has_waiting(slot)) {
        enter(new_document(open_files({}), origin_of({}, config_), remembered()));
        return;
    }
    leave();
    show(std::move(waiting_.extract(slot).mapped()));
}

bool OpenDocuments::leave_replay_file() {
    std::shared_ptr<Document> scene = document().kept_as_scene();
    if (!scene) {
        return false;
    }
    remembered_ = remembered();
    shown_->document = std::move(scene);
    first_sliders_ = document().history().current().sliders;
    ++turn_;
    return true;
}

void OpenDocuments::keep_as_scene() {
    if (!leave_replay_file()) {
        document().reset();
    }
}

void OpenDocuments::reset() {
    if (run_) {
        start_run(run_->day);
    } else if (document().can_start_again()) {
        document().reset();
    } else {
        keep_as_scene();
    }
}

void OpenDocuments::resize_room(Vec2 arena) {
    leave_replay_file();
    Scene scene = document().arranged();
    scene.arena = arena;
    document().revise(std::move(scene));
}

std::optional<fs::path> OpenDocuments::keep_unsaved() {
    std::optional<fs::path> kept = shown_->autosave.flush(document());
    for (const auto& [slot, open] : waiting_) {
        open->autosave.flush(*open->document);
    }
    return kept;
}

void OpenDocuments::set_unsaved_aside() {
    tell_of_keeping(shown_->autosave.flush(document()));
    shown_->autosave = Autosave(unsaved_);
    looks_for_offers_ = 0;
}

// A window that was killed a moment ago may still have held its claim when this one started.
void OpenDocuments::look_for_offers(double elapsed_seconds) {
    seconds_since_look_ += elapsed_seconds;
    if (looks_for_offers_ > 0 && seconds_since_look_ >= 1) {
        --looks_for_offers_;
        seconds_since_look_ = 0;
        offers_ = unsaved_.claim_offers(std::move(offers_));
    }
}

void OpenDocuments::restore(const fs::path& kept, Scene scene) {
    leave();
    const auto offer = std::ranges::find(offers_, kept, &UnsavedFolder::Entry::scene);
    UnsavedFolder::Entry entry = offer != offers_.end() ? std::move(*offer) : unsaved_.adopt(kept);
    if (offer != offers_.end()) {
        offers_.erase(offer);
    }
    dismiss_offers();
    const std::string name = UnsavedFolder::name_of(kept);
    Origin origin = name.empty() ? Origin() : Origin{name};
    if (const fs::path& file = entry.record.file; !file.empty()) {
        origin = {file.filename().string(), file, entry.record.digest,
                  origin_of({file.string()}, config_).is_read_only};
    }
    origin.unsaved = true;
    show(new_document(std::move(scene), std::move(origin)), std::move(entry));
}

void OpenDocuments::dismiss_offers() {
    looks_for_offers_ = 0;
    for (const UnsavedFolder::Entry& offer : std::exchange(offers_, {})) {
        unsaved_.dismiss(offer);
    }
}

}  // namespace shatterbox
