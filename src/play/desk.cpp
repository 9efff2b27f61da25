#include "play/desk.hpp"

#include <algorithm>

#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "play/layout.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

Origin origin_of(const std::vector<std::string>& files, const UnsavedFolder& unsaved) {
    const auto scene = std::ranges::find_if(files, is_scene);
    if (scene == files.end()) {
        return files.empty() ? Origin{"showcase"} : Origin();
    }
    if (scene->starts_with(kBuiltinPrefix)) {
        return {scene->substr(kBuiltinPrefix.size())};
    }
    if (std::error_code missing; unsaved.holds(*scene) || !fs::is_regular_file(*scene, missing)) {
        return {};
    }
    return {fs::path(*scene).filename().string(), *scene, files.size() > 1};
}

Desk::Desk(Document first, const fs::path& config, const Settings& remembered)
    : unsaved_(config),
      offers_(unsaved_.claim_offers()),
      remembered_(remembered),
      progress_(config),
      best_scores_(config),
      level_folder_(config / "levels"),
      shown_(std::make_shared<Sheet>(Sheet{std::move(first), Draft(unsaved_)})) {}

std::vector<Message> Desk::take_messages() {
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

std::optional<int> Desk::update(double elapsed_seconds) {
    look_for_offers(elapsed_seconds);
    try {
        shown_->draft.update(document(), elapsed_seconds);
    } catch (const Error& error) {
        messages_.push_back({error.what(), true});
    }
    const std::optional<int> stars = challenge_.follow(document(), progress_);
    if (const std::optional<Referee>& referee = document().session().referee(); stars && referee) {
        document().keep_solution();
        score_room(*referee);
    }
    return stars;
}

void Desk::settle_attempt() {
    challenge_.follow(document(), progress_);
    challenge_.settle(progress_);
}

void Desk::move_sliders(const Settings& changes) {
    document().move_sliders(changes);
    // These belong to one scene or one game.
    const Settings forgotten{{Setting::Seed, kUnset},
                             {Setting::FragX, kUnset},
                             {Setting::FragY, kUnset},
                             {Setting::PlayOnStart, kUnset},
                             {Setting::Cutout, kUnset}};
    if (document().level() == nullptr && !document().in_editor()) {
        remembered_ = forgotten.over(changes.over(remembered_));
    }
}

void Desk::use_preset(const Settings& preset) {
    remembered_ = {};
    move_sliders(preset.changes_from(document().sliders()));
}

void Desk::leave() {
    try {
        if (const std::optional<fs::path> kept = keep_unsaved()) {
            messages_.push_back({"The scene was not saved, so it is kept " +
                                 (unsaved_.holds(*kept) ? "under File > Unsaved scenes."
                                                        : "as " + kept->string())});
        }
    } catch (const Error& error) {
        if (!std::exchange(shown_->may_be_lost, true)) {
            throw Error(std::string(error.what()) +
                        ". Save the scene elsewhere, or try again to go on without it.");
        }
    }
    shown_->may_be_lost = false;
}

void Desk::show(std::shared_ptr<Sheet> next) {
    // One clip after another must not push the sandbox off the shelf.
    if (document().level() == nullptr && !document().in_editor() &&
        !(document().in_studio() && next->document.in_studio() && shelved_)) {
        shelved_ = shown_;
    }
    shown_ = std::move(next);
    run_.reset();
    ++turn_;
    looks_for_offers_ = 0;  // It would find what was left here.
    note_promised_document();
}

void Desk::enter(Document next) {
    leave();
    show(std::make_shared<Sheet>(Sheet{std::move(next), Draft(unsaved_)}));
}

void Desk::enter_empty_room() {
    enter(start_document(for_play({}), {}, remembered_));
}

void Desk::go_back() {
    if (!shelved_) {
        enter(start_document(open_files({}), origin_of({}, unsaved_), remembered_));
        return;
    }
    leave();
    show(std::exchange(shelved_, nullptr));
}

void Desk::tell_of_saving(const fs::path& file, const std::vector<std::string>& notes) {
    messages_.push_back({"Saved " + full_path(file).string()});
    for (const std::string& note : notes) {
        messages_.push_back({note});
    }
}

void Desk::save(const fs::path& file) {
    const bool was_replay = document().is_recording();
    std::vector<std::string> notes = document().save(file);
    if (was_replay) {
        notes.emplace_back(
            "That is the scene that was built in the replay. File > Save replay saves a replay.");
    }
    tell_of_saving(file, notes);
    keep_unsaved();
    note_promised_document();
}

void Desk::save_replay(const fs::path& file) {
    tell_of_saving(file, document().save_replay(file));
}

void Desk::offer_newest() {
    if (const std::vector<fs::path> scenes = unsaved_.scenes();
        offers_.empty() && !scenes.empty()) {
        offers_.push_back({scenes.front()});
    }
}

// A window that was killed a moment ago may still have held its claim when this one started.
void Desk::look_for_offers(double elapsed_seconds) {
    seconds_since_look_ += elapsed_seconds;
    if (looks_for_offers_ > 0 && seconds_since_look_ >= 1) {
        --looks_for_offers_;
        seconds_since_look_ = 0;
        offers_ = unsaved_.claim_offers(std::move(offers_));
    }
}

void Desk::restore(const fs::path& kept, Scene scene) {
    leave();
    UnsavedFolder::Entry entry = unsaved_.adopt(kept);
    if (const auto offer = std::ranges::find(offers_, kept, &UnsavedFolder::Entry::scene);
        offer != offers_.end()) {
        entry = std::move(*offer);
        offers_.erase(offer);
    }
    dismiss_offers();
    const fs::path& file = entry.origin;
    const Origin origin{file.empty() ? Origin().name : file.filename().string(), file, true};
    Document restored = scene.draft && !scene.in_studio
                            ? Document::of_draft(std::move(scene), origin)
                            : Document(std::move(scene), {}, origin);
    show(std::make_shared<Sheet>(Sheet{std::move(restored), Draft(unsaved_, std::move(entry))}));
}

void Desk::dismiss_offers() {
    looks_for_offers_ = 0;
    for (const UnsavedFolder::Entry& offer : std::exchange(offers_, {})) {
        unsaved_.dismiss(offer);
    }
}

void Desk::promise_replay(const fs::path& file) {
    promised_file_ = file;
    note_promised_document();
}

void Desk::note_promised_document() {
    if (is_same_file(document().origin().file, promised_file_)) {
        promised_ = shown_;
    }
}

std::vector<std::string> Desk::write_promised_replay() {
    Sheet& sheet = promised_ ? *promised_ : *shown_;
    std::vector<std::string> notes = sheet.document.save_replay(promised_file_);
    // Its arrangement can be kept from the replay, unless that stops half way through it.
    if (sheet.document.ticks_to_end() == 0) {
        sheet.document.mark_saved();
    }
    sheet.draft.flush(sheet.document);
    return notes;
}

}  // namespace shatterbox
