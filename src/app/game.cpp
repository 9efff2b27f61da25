#include "app/game.hpp"

#include <SDL.h>

#include <utility>

#include "platform/stopwatch.hpp"

namespace shatterbox {
namespace {

constexpr int kSamples = 4;
/// ImGui takes a few frames to settle its layout after a change.
constexpr int kFramesAfterChange = 3;
/// A still window draws nothing, and wakes this often to keep the ticks on time.
constexpr int kIdleMilliseconds = 1000 * (Pacer::kMaxTicksPerFrame - 1) / kTicksPerSecond;

}  // namespace

Game::Game(Session& session, bool paused) : session_(&session), frames_owed_(kFramesAfterChange) {
    if (paused) {
        pacer_.toggle_pause();
    }
}

View Game::view(Pixel size) const {
    return View::of_arena(session_->stage().arena(), Vec2(size));
}

bool Game::take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        frames_owed_ = kFramesAfterChange;
        interface_.handle(event, view(window_.size_in_points()));
        if (imgui_.handle(event)) {
            break;
        }
    }
    return true;
}

void Game::draw_frame() {
    imgui_.begin_frame();
    interface_.update(view(window_.size_in_points()), frame_ms_);
    ImGuiLayer::end_frame();

    const Pixel size = window_.size_in_pixels();
    if (!canvas_ || canvas_->size() != size) {
        canvas_.emplace(size, kSamples);
    }
    canvas_->bind();
    renderer_.draw(session_->stage(), view(size), interface_.draw_options());
    canvas_->copy_to_window();
    ImGuiLayer::draw();
    window_.present();
}

void Game::run() {
    constexpr double kSmoothing = 0.2;
    draw_frame();  // Slow, for its shaders and textures, so the clock starts after it.
    Stopwatch frame;
    while (take_events()) {
        const double elapsed_ms = std::exchange(frame, {}).milliseconds();
        for (int ticks = pacer_.ticks_due(elapsed_ms / 1000); ticks > 0; --ticks) {
            session_->advance();
            if (session_->stage().in_motion()) {
                frames_owed_ = kFramesAfterChange;
            }
        }
        if (window_.minimised() || (frames_owed_ == 0 && !interface_.animating())) {
            SDL_WaitEventTimeout(nullptr, kIdleMilliseconds);
            continue;
        }
        frames_owed_ = std::max(0, frames_owed_ - 1);
        draw_frame();
        frame_ms_ += (frame.milliseconds() - frame_ms_) * (frame_ms_ > 0 ? kSmoothing : 1);
        // Where vsync is not honoured, don't draw frames that nobody will see.
        const double spare_ms = 1000.0 / window_.refresh_rate() - 1 - frame.milliseconds();
        SDL_Delay(static_cast<Uint32>(std::max(0.0, spare_ms)));
    }
}

}  // namespace shatterbox
