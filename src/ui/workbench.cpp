#include "ui/workbench.hpp"

#include <algorithm>
#include <utility>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "play/unsaved.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxRememberedPictures = 12;

void begin_attempt(Workbench& bench) {
    // The tool with the most uses, and of those the last to be taught, is what the level is about.
    const ToolUses& uses = bench.session.scene().level->uses;
    bench.tool = uses.rend() - std::ranges::max_element(uses.rbegin(), uses.rend()) - 1;
    if (bench.pacer.paused()) {
        bench.pacer.toggle_pause();
    }
}

/// All that may fail in leaving a session.
void prepare_to_leave(Workbench& bench) {
    if (bench.session.unsaved()) {
        bench.session.mark_saved();  // If keeping it fails, a second try goes on without.
        try {
            bench.notices.add_news("The scene was not saved, so it is kept as " +
                                   keep_unsaved(bench.session, unsaved_folder()).string() +
                                   ". The File menu leads back to it.");
        } catch (const Error& error) {
            throw Error(std::string(error.what()) +
                        ". Save the scene elsewhere, or try again to go on without it.");
        }
    }
    if (bench.takes.running()) {
        bench.takes.toggle(bench);
    }
}

void remember_picture(const std::string& file, std::vector<std::string>& pictures) {
    const std::string path = fs::absolute(file).string();
    std::erase(pictures, path);
    pictures.insert(pictures.begin(), path);
    pictures.resize(std::min(pictures.size(), kMaxRememberedPictures));
}

Loader::Finish load_picture(Workbench& bench, const std::string& file, Vec2 point,
                            const Settings& settings) {
    SceneObject trial;
    trial.sprite = load_sprite(file);
    const Object scanned(trial, settings);  // The sprite keeps the masks, so placing it is quick.
    return [&bench, sprite = trial.sprite, point] {
        if (bench.challenge) {
            bench.go_back();
        }
        bench.levels_visible = false;
        bench.session.add_picture(sprite, point, bench.material);
        bench.selected = bench.stage().objects().back().definition().name;
        if (!sprite->is_builtin()) {
            remember_picture(sprite->source(), bench.preferences.pictures);
        }
    };
}

Loader::Finish load_session(Workbench& bench, const std::string& file, const Settings& remembered) {
    auto next = std::make_shared<Session>(start_session(load_scene(file), remembered, {}));
    // Save must not put an attempt in place of a level, or a scene where old ones are cleared out.
    const bool rewritable = !file.starts_with(kBuiltinPrefix) && !next->scene().level &&
                            fs::path(file).parent_path() != unsaved_folder();
    return [&bench, next, path = rewritable ? fs::path(file) : fs::path()] {
        bench.enter(std::move(*next), path);
    };
}

}  // namespace

std::optional<int> Workbench::selection() const {
    if (const std::optional<int> named = stage().find_object(selected)) {
        return named;
    }
    const auto first = std::ranges::find(stage().objects(), false, &Object::deleted);
    return first == stage().objects().end()
               ? std::nullopt
               : std::optional(static_cast<int>(first - stage().objects().begin()));
}

Cue Workbench::cue() const {
    return {0, stage().tick() - 1 + pacer.progress(),
            camera.clean_view(stage().arena(), Vec2(window->size_in_pixels())), session.log_size()};
}

void Workbench::move_sliders(const Settings& changes) {
    session.move_sliders(changes);
    if (challenge) {
        return;
    }
    // These belong to one scene or one game.
    const Settings forgotten{{Setting::Seed, kUnset},
                             {Setting::FragX, kUnset},
                             {Setting::FragY, kUnset},
                             {Setting::PlayOnStart, kUnset},
                             {Setting::Cutout, kUnset}};
    preferences.settings = forgotten.over(changes.over(preferences.settings));
}

void Workbench::switch_to(Session next) {
    if (takes.running()) {
        takes.toggle(*this);
    }
    session = std::move(next);
    effects = {};
}

void Workbench::reset() {
    if (!challenge) {
        session.reset();
        return;
    }
    switch_to(challenge->retry());
    takes.forget_last();
    begin_attempt(*this);
}

void Workbench::select(const Hit& hit) {
    selected = stage().object_of(stage().pieces()[hit.piece]).definition().name;
}

void Workbench::open(const std::string& file, Vec2 point) {
    if (is_scene(file)) {
        loader.add(file, [this, file, remembered = preferences.settings] {
            return load_session(*this, file, remembered);
        });
    } else {
        loader.add(file, [this, file, point, settings = stage().settings()] {
            return load_picture(*this, file, point, settings);
        });
    }
    loader.update(notices);
}

void Workbench::cut_out(const std::string& object, bool wanted) {
    SceneObject trial = stage().objects()[stage().find_object(object).value_or(0)].definition();
    trial.cutout = wanted;
    loader.add(object, [this, trial, wanted, settings = stage().settings()]() -> Loader::Finish {
        if (Object(trial, settings).is_cut_out() != wanted) {
            throw Error(trial.sprite->source() + ": there is no flat background to cut out");
        }
        return [this, edit = EditAction{.object = trial.name, .cutout = wanted}] {
            session.act(edit);
        };
    });
}

void Workbench::enter(Session next, const fs::path& file) {
    prepare_to_leave(*this);
    if (!challenge) {
        previous = Shelved{std::move(session), scene_file};
    }
    switch_to(std::move(next));
    scene_file = file;
    takes.forget_last();
    camera = {};
    levels_visible = false;
    begin_challenge();
}

void Workbench::go_back() {
    prepare_to_leave(*this);
    if (std::optional<Shelved> shelved = std::exchange(previous, std::nullopt)) {
        enter(std::move(shelved->session), shelved->scene_file);
    } else {
        enter(start_session(open_files({}), preferences.settings, {}), {});
    }
}

void Workbench::begin_challenge() {
    tool = challenge ? 0 : tool;
    challenge.reset();
    if (session.scene().level) {
        selected = challenge.emplace(session).level().goal.objects.front();
        tuner = {};
        begin_attempt(*this);
    }
}

void Workbench::save(const std::filesystem::path& file) {
    save_scene(session.as_scene(), file);
    session.mark_saved();
    scene_file = file;
    notices.add_news("Saved " + std::filesystem::absolute(file).string());
}

}  // namespace shatterbox
