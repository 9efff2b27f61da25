#include "play/document.hpp"

#include <random>
#include <utility>

#include "formats/scene_fields.hpp"
#include "formats/scene_file.hpp"
#include "platform/files.hpp"
#include "play/layout.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr int kNeverSaved = -1;
constexpr const char* kStudioName = "Studio";

const Settings* settings_of(const Action& action) {
    return std::visit(
        [](const auto& which) -> const Settings* {
            if constexpr (requires { which.settings; }) {
                return &which.settings;
            }
            return nullptr;
        },
        action);
}

Settings only_those_in(const Settings& settings, const Settings& others) {
    Settings shared;
    for (const SettingSpec& spec : setting_specs()) {
        if (settings.has(spec.id) && others.has(spec.id)) {
            shared.set(spec.id, settings[spec.id]);
        }
    }
    return shared;
}

/// The object that an action of arranging is about to change, unless it is a new one.
std::optional<int> target_of(const Action& action, const Stage& stage) {
    if (const std::optional<std::string> name = object_named_by(action)) {
        return stage.find_object(*name);
    }
    std::optional<Hit> hit;
    if (const auto* pin = std::get_if<PinAction>(&action)) {
        hit = stage.hit_test(pin->point);
    } else if (const auto* erase = std::get_if<DeleteAction>(&action)) {
        hit = stage.hit_test(erase->point);
    }
    return hit ? std::optional(stage.pieces()[hit->piece].object) : std::nullopt;
}

/// What has been built on a replay's stage, with what is left of its script.
Scene built_in(const Session& replay) {
    const SettingLayers& layers = replay.simulation().layers();
    Scene scene;
    scene.arena = replay.scene().arena;
    scene.has_walls = replay.scene().has_walls;
    scene.settings = layers.forced.over(layers.scripted);
    scene.objects = replay.simulation().arrangement();
    for (SceneObject& object : scene.objects) {
        object.centre = within_limits(object.centre);
    }
    scene.actions = replay.unplayed();
    for (TimedAction& timed : scene.actions) {
        timed.tick -= replay.stage().tick();
    }
    return scene;
}

std::vector<std::string> subject_of(const Scene& scene) {
    std::vector<std::string> sources;
    sources.reserve(scene.objects.size());
    for (const SceneObject& object : scene.objects) {
        sources.emplace_back(object.sprite->is_text() ? kTextPrefix : object.sprite->source());
    }
    return sources;
}

std::unique_ptr<Revisions> revisions_of(const Scene& scene, const Settings& sliders) {
    if (!scene.in_studio) {
        return nullptr;
    }
    Scene first = scene;
    write_in(sliders, first);
    return std::make_unique<Revisions>(std::move(first));
}

}  // namespace

void write_in(const Settings& sliders, Scene& scene) {
    scene.settings = sliders.over(scene.settings);
    Settings contested;
    Settings forced_at_once;
    for (TimedAction& timed : scene.actions) {
        if (auto* set = std::get_if<SetAction>(&timed.action);
            set != nullptr && set->rank != SettingRank::Scripted) {
            set->settings = only_those_in(sliders, set->settings).over(set->settings);
            forced_at_once = &timed == &scene.actions.front() && timed.tick == 0 ? set->settings
                                                                                 : forced_at_once;
        } else if (const Settings* own = settings_of(timed.action)) {
            contested = only_those_in(sliders, *own).over(contested);
        }
    }
    if (const Settings forced = contested.over(forced_at_once); forced_at_once != Settings()) {
        std::get<SetAction>(scene.actions.front().action).settings = forced;
    } else if (forced != Settings()) {
        scene.actions.insert(scene.actions.begin(), {0, SetAction{forced, SettingRank::Forced}});
    }
}

Document::Document(Scene scene, const Settings& sliders, Origin origin)
    : revisions_(revisions_of(scene, sliders)),
      arrangement_(std::move(scene)),
      sliders_(in_studio() ? Settings() : sliders.over({})),
      origin_(std::move(origin)),
      hint_(arrangement_.original().hint),
      session_(std::make_shared<Session>(
          arrangement_.original(), sliders_,
          in_studio() ? Session::Start::BeforeAnyAction : Session::Start::Playing)),
      saved_(state()),
      earns_stars_(level() != nullptr && level()->hands_over(sliders_)),
      recording_end_(is_recording() ? arrangement_.original().ticks : 0) {
    saved_.revision = origin_.unsaved ? kNeverSaved : 0;
}

Document Document::of_take(Scene scene, std::shared_ptr<const Checkpoint> checkpoint) {
    scene.in_studio = true;
    Document document(std::move(scene), {}, {kStudioName});
    document.revisions_->start_from(std::move(checkpoint));
    return document;
}

void Document::revise(Scene scene, bool continues) {
    if (subject_of(scene) != subject_of(revisions_->current().scene)) {
        origin_ = {kStudioName};
    }
    revisions_->add(std::move(scene), continues);
    follow_revisions();
}

// Its stage says what the settings come to for each object.
void Document::follow_revisions() {
    if (const Scene& scene = revisions_->current().scene;
        scene.objects != session_->scene().objects) {
        session_ = std::make_shared<Session>(scene, Settings(), Session::Start::BeforeAnyAction);
    }
}

fs::path Document::file() const {
    return is_recording() ? fs::path() : origin_.file;
}

std::string Document::title() const {
    const std::string& name =
        level() != nullptr && origin_.file.empty() ? level()->title : origin_.name;
    return name + (changed() ? "*" : "") + (is_recording() ? " (replay)" : "");
}

// A level's sliders belong to an attempt, and a replay's to the watching of it.
Document::State Document::state() const {
    if (in_studio()) {
        return {revisions_->current().number, {}};
    }
    const Settings& own = arrangement_.original().settings;
    return {game().revision(), level() != nullptr || is_recording() ? own : sliders_.over(own)};
}

Scene Document::scene() const {
    if (in_studio()) {
        return revisions_->current().scene;
    }
    if (is_recording()) {
        return game().as_replay();
    }
    Scene scene = arrangement_.at(game().revision());
    if (level() != nullptr) {
        scene.level = solved_ ? solved_ : game().solved_level();
        return scene;
    }
    write_in(sliders_, scene);
    if (scene.actions.empty()) {
        scene.settings.set(Setting::Seed, scene.settings.over({})[Setting::Seed]);
    }
    // The hint of a built-in scene is not about what the player has made of it.
    scene.hint = origin_.file.empty() ? "" : hint_;
    return scene;
}

std::vector<std::string> Document::save(const fs::path& file) {
    if (is_recording()) {
        keep_as_scene();
    }
    const Scene written = scene();
    std::vector<std::string> notes = save_scene(written, file);
    origin_ = {file.filename().string(), file};
    hint_ = written.hint;
    solved_ = written.level && !written.level->solution.empty() ? written.level : nullptr;
    mark_saved();
    return notes;
}

std::vector<std::string> Document::save_replay(const fs::path& file) {
    std::vector<std::string> notes =
        save_scene(in_studio() ? scene() : session_->as_replay(), file);
    if (is_same_file(file, this->file()) && !in_studio()) {
        saved_.revision = kNeverSaved;
    }
    return notes;
}

void Document::advance() {
    session_->advance();
    take_over_if_at_end();
}

void Document::take_over_if_at_end() {
    if (game_ && level() == nullptr && stage().tick() >= game_end_) {
        session_->take_over_from(*std::exchange(game_, nullptr));
        replay_start_ = recording_end_ - arrangement_.original().ticks;
    }
}

bool Document::act(Action action) {
    if (in_studio()) {
        const bool went = is_one_of<UndoAction, RedoAction>(action) &&
                          revisions_->go(is_one_of<UndoAction>(action) ? -1 : 1);
        follow_revisions();
        return went;
    }
    if (level() != nullptr || !(arranges(action) || rewinds(action))) {
        return session_->act(std::move(action));
    }
    if (game_) {
        session_ = std::exchange(game_, nullptr);
        if (is_one_of<PinAction, DeleteAction>(action) && !object_named_by(action)) {
            return false;  // It points at what the replay showed.
        }
    }
    if (is_one_of<ResetAction>(action)) {
        reset();
        return true;
    }
    return arranges(action) ? arrange(std::move(action)) : session_->act(std::move(action));
}

bool Document::arrange(Action action) {
    const int revision = session_->revision();
    if (auto* placed = std::get_if<PlaceAction>(&action)) {
        placed->object = arrangement_.enrol(std::move(placed->object), revision, stage());
    }
    const int index = target_of(action, stage()).value_or(std::ssize(stage().objects()));
    const auto definition = [&]() -> std::optional<SceneObject> {
        if (index == std::ssize(stage().objects()) || stage().objects()[index].deleted ||
            stage().objects()[index].definition().thrown) {
            return std::nullopt;
        }
        return stage().objects()[index].definition();
    };
    const std::optional<SceneObject> before = definition();
    if (!session_->act(std::move(action))) {
        return false;
    }
    if (const std::optional<SceneObject> after = definition(); after != before) {
        session_->set_revision(arrangement_.change(revision, before, after));
    }
    return true;
}

void Document::move_sliders(const Settings& changes) {
    if (!session_->act(SetAction{changes, SettingRank::Override})) {
        return;
    }
    sliders_ = changes.over(sliders_);
    if (game_) {
        game_->move_sliders(changes);
    }
}

void Document::add_picture(std::shared_ptr<const Sprite> sprite, Vec2 point,
                           std::optional<int> material) {
    SceneObject object = hang_in_free_space(std::move(sprite), point, game().stage());
    object.material = material;
    act(PlaceAction{std::move(object)});
}

void Document::start(Scene scene) {
    session_ = std::make_shared<Session>(std::move(scene), sliders_);
    game_.reset();
}

void Document::reset() {
    if (is_recording() && (level() != nullptr || has_unsaved_arranging())) {
        keep_as_scene();
    } else if (level() != nullptr) {
        start(before_any_move(arrangement_.original()));
    } else {
        session_ = game_ ? std::exchange(game_, nullptr) : session_;
        session_->reset(arrangement_.at(is_recording() ? 0 : session_->revision()));
        replay_start_ = stage().tick();
        recording_end_ = is_recording() ? replay_start_ + arrangement_.original().ticks : 0;
    }
}

void Document::replay() {
    auto again = std::make_shared<Session>(session_->replay());
    if (!game_) {
        game_ = session_;
        game_end_ = stage().tick();
    }
    session_ = std::move(again);
    replay_start_ = stage().tick() + session_->ticks_to_start();
    take_over_if_at_end();
}

void Document::rewind(int tick, const std::shared_ptr<const Checkpoint>& checkpoint) {
    game_ = std::exchange(session_, std::make_shared<Session>(session_->rewound(tick, checkpoint)));
    replay_start_ = game_end_ = tick;
    take_over_if_at_end();
}

void Document::skip_to_end() {
    while (ticks_to_end() > 0) {
        advance();
    }
}

void Document::keep_as_scene() {
    if (!is_recording()) {
        reset();
        return;
    }
    if (level() != nullptr) {
        arrangement_ = Arrangement(before_any_move(arrangement_.original()));
    } else {
        skip_to_end();
        arrangement_ = Arrangement(Arrangement(built_in(session())).at(0));
        hint_.clear();
        saved_.revision = kNeverSaved;
    }
    origin_ = {};
    recording_end_ = 0;
    start(arrangement_.original());
}

Document start_document(Scene scene, Origin origin, Settings remembered, const Settings& flags) {
    if (scene.in_studio || scene.is_replay || scene.level || !scene.actions.empty() ||
        scene.settings.has(Setting::Seed)) {
        return {std::move(scene), flags, std::move(origin)};
    }
    const auto seeds = static_cast<unsigned>(spec_of(Setting::Seed).slider_max);
    scene.settings.set(Setting::Seed, 1 + std::random_device()() % seeds);
    remembered = Settings().changes_from(scene.settings).over(remembered);
    return {std::move(scene), flags.over(remembered), std::move(origin)};
}

}  // namespace shatterbox
