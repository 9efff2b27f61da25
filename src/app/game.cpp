#include "app/game.hpp"

#include <SDL.h>

#include <utility>

#include "platform/stopwatch.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

/// A still window draws nothing, and wakes this often to keep the ticks on time.
constexpr int kIdleMilliseconds = 1000 * (Pacer::kMaxTicksPerFrame - 1) / kTicksPerSecond;
/// Once a frame's ticks have taken this long, the rest are dropped: the game slows down, and stays
/// responsive.
constexpr double kTickBudgetMs = 25;
/// A frame that keeps fewer of its ticks is a stall, and the sound is not spread over all of it.
constexpr double kLeastShareKept = 0.15;

/// While `keys_wait`, it stops short of the next key, and while `presses_wait`, of the next press.
bool next_event(SDL_Event& event, bool keys_wait, bool presses_wait) {
    if (!keys_wait && !presses_wait) {
        return SDL_PollEvent(&event) != 0;
    }
    SDL_PumpEvents();
    return SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           (!keys_wait || (event.type != SDL_KEYDOWN && event.type != SDL_TEXTINPUT)) &&
           (!presses_wait || event.type != SDL_MOUSEBUTTONDOWN) &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, event.type, event.type) == 1;
}

}  // namespace

Game::Game(OpenDocuments& documents, PreferenceStore& preferences,
           std::filesystem::path shader_folder)
    : documents_(&documents),
      store_(&preferences),
      preferences_(&preferences.now()),
      window_(GlWindow::Kind::OnScreen, preferences_->window_size),
      shaders_(std::move(shader_folder)) {}

void Game::take_events() {
    const auto in_sight = [this](bool waits) { return waits && !window_.minimised(); };
    for (SDL_Event event; next_event(event, in_sight(interface_.keys_must_wait()),
                                     in_sight(imgui_.presses_must_wait()));) {
        frames_owed_ = kFramesAfterChange;
        speaker_.handle(event);
        if (!keyboard_.read(event) || imgui_.drops(event)) {
            continue;
        }
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_RESIZED &&
            !window_.fullscreen()) {
            preferences_->window_size = window_.size_in_points();
        }
        interface_.handle(event);
        if (imgui_.handle(event)) {
            break;
        }
    }
}

void Game::pass_on_events() {
    if (viewer_.follow(documents_->document().shared_session())) {
        frames_owed_ = kFramesAfterChange;
    }
    // Tune mode strikes on every frame of a slider's drag.
    const bool silent =
        preferences_->muted || (interface_.tuning() && ImGuiLayer::control_in_use());
    speaker_.set_volume(silent ? 0 : preferences_->volume);
    if (interface_.shows_world()) {
        const Stage& stage = session().stage();
        const Pacer& pacer = viewer_.pacer;
        viewer_.effects.notice(session().take_events(), stage.tick());
        speaker_.hear(
            session().take_excitations(),
            {viewer_.view(stage.arena()), room_at(stage.settings().whole(Setting::Room)).acoustics,
             pacer.paused() ? 1 : pacer.speed(), share_of_ticks_kept_});
    }
}

void Game::follow_documents(double elapsed_seconds) {
    if (const std::optional<int> stars = documents_->update(elapsed_seconds)) {
        speaker_.play_verdict(*stars);
        frames_owed_ = kFramesAfterChange;
    }
    if (std::string title = hide_stray_bytes(documents_->document().title()) + " - Shatterbox";
        title != title_) {
        title_ = std::move(title);
        SDL_SetWindowTitle(window_.handle(), title_.c_str());
    }
}

void Game::follow_preferences(double elapsed_seconds) {
    preferences_->settings = documents_->remembered();
    if (!ImGuiLayer::control_in_use()) {  // Waiting for the disk would make a slider stutter.
        store_->update(elapsed_seconds);
    }
    if (std::optional<std::string> problem = store_->take_problem()) {
        interface_.notices().add_error(*std::move(problem));
    }
}

void Game::simulate(double elapsed_seconds) {
    const std::size_t actions_before = session().log_size();
    const bool runs = interface_.prepare();
    follow_documents(elapsed_seconds);  // Before a tick that may be slow, or the last.
    Pacer& pacer = viewer_.pacer;
    const Stopwatch spent;
    int played = 0;
    for (const int due = runs ? pacer.ticks_due(elapsed_seconds) : 0; played < due;) {
        documents_->document().advance();
        ++played;
        if (!pacer.paused() && spent.milliseconds() > kTickBudgetMs) {
            break;
        }
    }
    const double wanted = elapsed_seconds * pacer.speed() * kTicksPerSecond;
    share_of_ticks_kept_ =
        played > 0 && wanted > played + 1 ? std::max(kLeastShareKept, played / wanted) : 1;
    follow_documents(0);
    interface_.follow(elapsed_seconds);
    follow_preferences(elapsed_seconds);
    pass_on_events();
    speaker_.follow(interface_.take_excerpt());
    speaker_.update(elapsed_seconds);
    const bool moving =
        session().simulation().in_motion() || viewer_.effects.active(session().stage().tick() - 1);
    for (std::string& warning : viewer_.take_warnings()) {
        interface_.notices().add_error(std::move(warning));
    }
    if (shaders_.update(renderer_) ||
        ((moving || viewer_.shows_video()) && runs && !pacer.paused()) || viewer_.awaits_video() ||
        renderer_.refining() || interface_.animating() || imgui_.lacks_letters() ||
        session().log_size() != actions_before) {
        frames_owed_ = kFramesAfterChange;
    }
}

void Game::draw_frame() {
    imgui_.begin_frame(preferences_->ui_scale);
    interface_.draw(shaders_.error());
    ImGuiLayer::end_frame();
    pass_on_events();
    if (interface_.shows_world()) {
        viewer_.draw(session());
    } else {
        viewer_.clear();
    }
    ImGuiLayer::draw();
    window_.present();
    imgui_.publish_controls();
}

void Game::run() {
    constexpr double kSmoothing = 0.2;
    follow_documents(0);
    follow_preferences(0);
    draw_frame();  // Slow, for its shaders and textures, so the clock starts after it.
    Stopwatch frame;
    for (take_events(); !Interruptions::came() && !interface_.finished(); take_events()) {
        simulate(std::exchange(frame, {}).milliseconds() / 1000);
        if (window_.minimised() || frames_owed_ == 0) {
            const bool is_busy = interface_.rendering() || viewer_.warm_up(session());
            SDL_WaitEventTimeout(nullptr, is_busy ? 0 : kIdleMilliseconds);
            continue;
        }
        --frames_owed_;
        draw_frame();
        double& frame_ms = viewer_.frame_ms;
        frame_ms += (frame.milliseconds() - frame_ms) * (frame_ms > 0 ? kSmoothing : 1);
        // Where vsync is not honoured, don't draw frames that nobody will see.
        const double spare_ms = 1000.0 / window_.refresh_rate() - 1 - frame.milliseconds();
        SDL_Delay(static_cast<Uint32>(std::max(0.0, spare_ms)));
    }
}

}  // namespace shatterbox
