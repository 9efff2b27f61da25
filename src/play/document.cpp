#include "play/document.hpp"

#include <random>
#include <utility>

#include "formats/scene_file.hpp"
#include "platform/files.hpp"
#include "play/layout.hpp"
#include "play/level_draft.hpp"
#include "play/sliders.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr int kNeverSaved = -1;
constexpr const char* kStudioName = "Studio";

/// The objects that an action of arranging may be about to change.
std::vector<int> targets_of(const Action& action, const Stage& stage) {
    std::vector<int> targets;
    const auto add_named = [&](const std::string& name) {
        if (const std::optional<int> object = stage.find_object(name)) {
            targets.push_back(*object);
        }
    };
    std::optional<Hit> hit;
    if (const std::optional<std::string> name = object_named_by(action)) {
        add_named(*name);
    } else if (const auto* join = std::get_if<JoinAction>(&action)) {
        std::ranges::for_each(join->joint.objects, add_named);
    } else if (const auto* pin = std::get_if<PinAction>(&action)) {
        hit = stage.hit_test(pin->point);
    } else if (const auto* erase = std::get_if<DeleteAction>(&action)) {
        hit = stage.hit_test(erase->point);
    } else if (is_one_of<PlaceAction>(action)) {
        targets.push_back(static_cast<int>(stage.objects().size()));
    }
    if (hit) {
        targets.push_back(stage.pieces()[hit->piece].object);
    }
    return stage.assembly_of(std::move(targets));
}

/// Nothing unless it is there, and part of the arrangement.
std::optional<SceneObject> arranged(const Stage& stage, int object) {
    if (object == std::ssize(stage.objects()) || stage.objects()[object].deleted ||
        stage.objects()[object].definition().thrown) {
        return std::nullopt;
    }
    return stage.objects()[object].definition();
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
    scene.joints = replay.simulation().arranged_joints();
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

// It asks revisions_ itself, since in_studio() and level() would read flags that are not yet set.
Document::Document(Scene scene, const Settings& sliders, Origin origin)
    : revisions_(revisions_of(scene, sliders)),
      arrangement_(std::move(scene)),
      sliders_(revisions_ ? Settings() : sliders.over({})),
      origin_(std::move(origin)),
      hint_(arrangement_.original().hint),
      session_(std::make_shared<Session>(
          arrangement_.original(), sliders_,
          revisions_ ? Session::Start::BeforeAnyAction : Session::Start::Playing)),
      saved_(state()),
      earns_stars_(!revisions_ && level() != nullptr && level()->hands_over(sliders_)),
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
    if (in_editor_) {
        scene = mended_draft(std::move(scene), revisions_->current().scene);
    } else if (subject_of(scene) != subject_of(revisions_->current().scene)) {
        origin_ = {kStudioName};
    }
    revisions_->add(std::move(scene), continues);
    follow_revisions();
}

// Its stage says what the settings come to for each object.
void Document::follow_revisions() {
    if (in_editor_) {
        show_draft();
    } else if (const Scene& scene = revisions_->current().scene;
               scene.objects != session_->scene().objects) {
        session_ = std::make_shared<Session>(scene, Settings(), Session::Start::BeforeAnyAction);
    }
}

fs::path Document::file() const {
    return is_recording() ? fs::path() : origin_.file;
}

std::string Document::title() const {
    const std::string& name =
        level() != nullptr && origin_.file.empty() && !in_editor_ ? level()->title : origin_.name;
    return name + (changed() ? "*" : "") + (is_recording() ? " (replay)" : "");
}

// A level's sliders belong to an attempt, and a replay's to the watching of it.
Document::State Document::state() const {
    if (revisions_) {
        return {revisions_->current().number, {}};
    }
    const Settings& own = arrangement_.original().settings;
    return {game().revision(), level() != nullptr || is_recording() ? own : sliders_.over(own)};
}

Scene Document::scene() const {
    if (revisions_) {
        Scene scene = revisions_->current().scene;
        if (in_editor_ && scene.level->goal.objects.empty()) {
            scene.draft = std::exchange(scene.level, nullptr);  // It cannot be played.
        }
        return scene;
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
    move_to(file);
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
    if (in_editor_ && !is_testing_ && arranges(action)) {
        return edit_draft(std::move(action));
    }
    if (revisions_ && !is_testing_) {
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
    int revision = session_->revision();
    if (auto* placed = std::get_if<PlaceAction>(&action)) {
        placed->object = arrangement_.enrol(std::move(placed->object), revision, stage());
    }
    const std::vector<SceneJoint> joints = stage().joint_definitions();
    if (auto* join = std::get_if<JoinAction>(&action)) {
        const bool replaces = join->index && *join->index < std::ssize(joints);
        join->joint.key =
            replaces ? joints[join->index.value_or(0)].key : arrangement_.enrol_joint();
    }
    std::vector<std::pair<int, std::optional<SceneObject>>> targets;
    for (const int object : targets_of(action, stage())) {
        targets.emplace_back(object, arranged(stage(), object));
    }
    if (!session_->act(std::move(action))) {
        return false;
    }
    for (const auto& [object, before] : targets) {
        if (const std::optional<SceneObject> after = arranged(stage(), object); after != before) {
            revision = arrangement_.change(revision, before, after);
        }
    }
    if (const std::vector<SceneJoint> after = stage().joint_definitions(); after != joints) {
        revision = arrangement_.change(revision, joints, after);
    }
    session_->set_revision(revision);
    return true;
}

void Document::move_sliders(const Settings& changes) {
    if (in_editor_ && !is_testing_) {
        Scene scene = revisions_->current().scene;
        scene.settings = changes.over(scene.settings).over({});
        // A drag of a slider is one change.
        revise(std::move(scene), slid_at_ == revisions_->current().number);
        slid_at_ = revisions_->current().number;
        return;
    }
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
    if (in_editor_) {
        test(is_testing_);
    } else if (is_recording() && (level() != nullptr || has_unsaved_arranging())) {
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

void Document::resize_room(Vec2 arena) {
    if (in_editor_) {
        Scene draft = revisions_->current().scene;
        draft.arena = arena;
        revise(std::move(draft));
        return;
    }
    Scene resized = is_recording() ? built_in(session()) : arrangement_.at(game().revision());
    origin_ = is_recording() ? Origin() : origin_;
    recording_end_ = 0;
    resized.arena = arena;
    arrangement_ = Arrangement(std::move(resized));
    saved_.revision = kNeverSaved;
    start(arrangement_.original());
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
    if (scene.draft && !scene.in_studio) {
        scene.settings = flags.over(scene.settings);
        return Document::of_draft(std::move(scene), std::move(origin));
    }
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
