#include "app/game.hpp"

#include <SDL.h>

#include <utility>

#include "platform/stopwatch.hpp"

namespace shatterbox {
namespace {

/// ImGui takes a few frames to settle its layout after a change.
constexpr int kFramesAfterChange = 3;
/// A still window draws nothing, and wakes this often to keep the ticks on time.
constexpr int kIdleMilliseconds = 1000 * (Pacer::kMaxTicksPerFrame - 1) / kTicksPerSecond;
/// Once a frame's ticks have taken this long, the rest are dropped: the game slows down, and stays
/// responsive.
constexpr double kTickBudgetMs = 25;

}  // namespace

Game::Game(Session session, const Preferences& preferences, std::filesystem::path shader_folder)
    : window_(GlWindow::Kind::OnScreen, preferences.window_size),
      shaders_(std::move(shader_folder)),
      bench_{&window_, &renderer_, std::move(session), preferences},
      frames_owed_(kFramesAfterChange) {
    bench_.begin_challenge();
}

void Game::take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        frames_owed_ = kFramesAfterChange;
        if (event.type == SDL_QUIT) {
            bench_.quitting = true;
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_RESIZED &&
                   !window_.fullscreen()) {
            bench_.preferences.window_size = window_.size_in_points();
        }
        interface_.handle(event);
        if (imgui_.handle(event)) {
            break;
        }
    }
}

void Game::pass_on_events() {
    const std::vector<Event> events = bench_.session.take_events();
    bench_.effects.notice(events, bench_.stage().tick());
    // Tune mode strikes on every frame of a slider's drag.
    const bool silent =
        bench_.preferences.muted || (bench_.tuner.enabled() && ImGuiLayer::control_in_use());
    speaker_.play(events, interface_.view(), silent ? 0 : bench_.preferences.volume);
}

void Game::follow_challenge() {
    if (const std::optional<int> stars =
            bench_.challenge ? bench_.challenge->follow(bench_.session, bench_.progress)
                             : std::nullopt) {
        speaker_.play(Sound::of_verdict(*stars));
        frames_owed_ = kFramesAfterChange;
    }
}

void Game::simulate(double elapsed_seconds) {
    const std::size_t actions_before = bench_.session.log_size();
    const bool was_loading = bench_.loader.busy();
    bench_.loader.update(bench_.notices);
    const Stopwatch spent;
    for (int ticks = bench_.levels_visible ? 0 : bench_.pacer.ticks_due(elapsed_seconds); ticks > 0;
         --ticks) {
        bench_.session.advance();
        if (!bench_.pacer.paused() && spent.milliseconds() > kTickBudgetMs) {
            break;
        }
    }
    bench_.tuner.update(bench_.session);
    pass_on_events();
    follow_challenge();
    bench_.takes.update(bench_, elapsed_seconds);
    const bool moving =
        bench_.session.simulation().in_motion() || bench_.effects.active(bench_.stage().tick() - 1);
    if (shaders_.update(renderer_) ||
        (moving && !bench_.pacer.paused() && !bench_.levels_visible) || was_loading ||
        renderer_.refining() || interface_.animating() ||
        bench_.session.log_size() != actions_before || !bench_.notices.empty() ||
        bench_.takes.running() || bench_.takes.rendering()) {
        frames_owed_ = kFramesAfterChange;
    }
}

void Game::draw_frame() {
    imgui_.begin_frame();
    interface_.update(frame_ms_, shaders_.error());
    ImGuiLayer::end_frame();
    pass_on_events();

    View view = interface_.view();
    const Vec2 pixels(window_.size_in_pixels());
    view.pixels_per_metre *= pixels.x / view.size.x;
    view.size = pixels;
    renderer_
        .draw(bench_.session.frame(bench_.pacer.progress()), bench_.effects, view,
              {bench_.preferences.look, bench_.overlays.regions})
        .copy_to_window();
    ImGuiLayer::draw();
    window_.present();
}

// Closing the window must not lose a take, so it waits for one. A signal does not.
bool Game::finished() {
    if (bench_.quitting && bench_.takes.running()) {
        bench_.notices.attempt([this] { bench_.takes.toggle(bench_); });
    }
    return Interruptions::came() || (bench_.quitting && !bench_.takes.rendering());
}

void Game::run() {
    constexpr double kSmoothing = 0.2;
    draw_frame();  // Slow, for its shaders and textures, so the clock starts after it.
    Stopwatch frame;
    for (take_events(); !finished(); take_events()) {
        simulate(std::exchange(frame, {}).milliseconds() / 1000);
        if (window_.minimised() || frames_owed_ == 0) {
            SDL_WaitEventTimeout(nullptr, bench_.takes.rendering() ? 0 : kIdleMilliseconds);
            continue;
        }
        --frames_owed_;
        draw_frame();
        frame_ms_ += (frame.milliseconds() - frame_ms_) * (frame_ms_ > 0 ? kSmoothing : 1);
        // Where vsync is not honoured, don't draw frames that nobody will see.
        const double spare_ms = 1000.0 / window_.refresh_rate() - 1 - frame.milliseconds();
        SDL_Delay(static_cast<Uint32>(std::max(0.0, spare_ms)));
    }
}

}  // namespace shatterbox
