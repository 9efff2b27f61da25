#include "ui/interface.hpp"

#include <SDL.h>

#include <array>
#include <exception>
#include <memory>
#include <utility>

#include "ui/theme.hpp"

namespace shatterbox {
namespace {

/// SDL reports no mouse motion while a file is dragged over the window.
Vec2 drop_point(const SDL_DropEvent& drop) {
    Pixel mouse{};
    Pixel window{};
    SDL_GetGlobalMouseState(&mouse.x, &mouse.y);
    SDL_GetWindowPosition(SDL_GetWindowFromID(drop.windowID), &window.x, &window.y);
    return {mouse - window};
}

}  // namespace

void Interface::handle(const SDL_Event& event, const View& view) {
    if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        press(event.key.keysym.sym, event.key.repeat != 0);
    } else if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
        const std::unique_ptr<char, decltype(&SDL_free)> file(event.drop.file, SDL_free);
        if (event.type == SDL_DROPFILE) {
            open(file.get(), view.world_to_screen().unapply(drop_point(event.drop)));
        }
    }
}

void Interface::press(int key, bool repeat) {
    if (key == SDLK_PERIOD) {
        pacer_->single_step();
    }
    if (repeat) {
        return;
    }
    if (key == SDLK_SPACE) {
        pacer_->toggle_pause();
    } else if (key == SDLK_r) {
        session_->reset();
    }
    OverlayChoice& overlays = panel_.overlays;
    const auto switches = std::to_array<std::pair<int, bool*>>({
        {SDLK_h, &panel_.visible},
        {SDLK_p, &panel_.preview},
        {SDLK_F1, &overlays.crack_mask},
        {SDLK_F2, &overlays.regions},
        {SDLK_F3, &overlays.raw_outline},
        {SDLK_F4, &overlays.simplified_outline},
        {SDLK_F5, &overlays.convex_parts},
    });
    for (const auto& [its_key, state] : switches) {
        *state = *state != (key == its_key);
    }
}

void Interface::open(const std::string& file, Vec2 point) {
    try {
        session_->open(file, point);
    } catch (const std::exception& error) {
        notices_.add_error(error.what());
    }
}

void Interface::point_at_world(const View& view) {
    if (ImGui::GetIO().WantCaptureMouse || !ImGui::IsMousePosValid()) {
        return;
    }
    const Vec2 mouse = from_imgui(ImGui::GetMousePos());
    const Stage& stage = session_->stage();
    const std::optional<Hit> hit =
        stage.hit_test(view.world_to_screen().unapply(mouse + 0.5), pacer_->progress());
    if (!hit) {
        return;
    }
    const Piece& piece = stage.pieces()[hit->piece];
    panel_.object = piece.object;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        clicked_at_ = mouse;
        // The picture lags the simulation by part of a tick: aim at where that pixel now is.
        session_->act(ShatterAction{piece.placement(centre_of(hit->pixel))});
    } else if (panel_.preview && clicked_at_ != mouse) {
        clicked_at_.reset();
        preview_.draw(stage, *hit, stage.settings(),
                      view.world_to_screen() * piece.placement_at(pacer_->progress()));
    }
}

void Interface::update(const View& view, double frame_ms) {
    point_at_world(view);
    panel_.frame_ms = frame_ms;
    if (panel_.visible) {
        draw_panel(panel_, *session_, *pacer_);
    }
    overlays_.draw(session_->stage(), view, pacer_->progress(), panel_.overlays);
    for (std::string& warning : session_->take_warnings()) {
        notices_.add_error(std::move(warning));
    }
    notices_.draw();
}

DrawOptions Interface::draw_options() const {
    return {.progress = pacer_->progress(), .tint_regions = panel_.overlays.regions};
}

}  // namespace shatterbox
