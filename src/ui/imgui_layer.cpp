#include "ui/imgui_layer.hpp"

#include <SDL.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <utility>

#include "platform/embedded.hpp"
#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

std::filesystem::path controls_file() {
    const char* file = SDL_getenv("SHATTERBOX_CONTROLS");
    return file != nullptr ? file : "";
}

bool release_is_next() {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == 1 &&
           next.type == SDL_MOUSEBUTTONUP;
}

/// A key whose only effect in a field is the text that follows it.
bool is_letter(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN && event.key.keysym.sym >= SDLK_SPACE &&
           event.key.keysym.sym <= SDLK_z &&
           (event.key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) == 0;
}

bool letter_is_next() {
    std::array<SDL_Event, 2> next{};  // The last one may first be let go.
    SDL_PeepEvents(next.data(), next.size(), SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEBUTTONUP);
    return is_letter(next[next[0].type == SDL_KEYUP ? 1 : 0]);
}

}  // namespace

ImGuiLayer::ImGuiLayer(const GlWindow& window)
    : window_(&window), controls_(controls_file()), fonts_(find_embedded("font").value_or("")) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendLanguageUserData = &fonts_;
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

ImGuiLayer::~ImGuiLayer() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool ImGuiLayer::drops(const SDL_Event& event) const {
    return event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT &&
           second_click_.drops_press(hovered_control(), event.button.timestamp / 1000.0);
}

bool ImGuiLayer::handle(const SDL_Event& event) {
    if (event.type == SDL_MOUSEWHEEL) {  // Older backends round a touchpad's small steps.
        wheel_ += Vec2(-event.wheel.preciseX, event.wheel.preciseY);
        mouse_at_wheel_ = mouse_;
        return false;
    }
    ImGui_ImplSDL2_ProcessEvent(&event);
    switch (event.type) {
        case SDL_MOUSEMOTION:
            mouse_ = Pixel(event.motion.x, event.motion.y);
            second_click_.note_move(*mouse_);
            return release_is_next();  // A drag's last move counts only while the button is down.
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE &&
                std::ranges::count(buttons_, true) == 0) {
                mouse_.reset();
            }
            return false;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: {
            mouse_ = Pixel(event.button.x, event.button.y);
            if (event.button.button == SDL_BUTTON_LEFT && buttons_[0]) {
                second_click_.note_click(hovered_control(), *mouse_,
                                         event.button.timestamp / 1000.0);
            }
            constexpr std::array kImGuiOrder{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
            for (std::size_t i = 0; i < kImGuiOrder.size(); ++i) {
                if (event.button.button == kImGuiOrder[i]) {
                    buttons_[i] = event.type == SDL_MOUSEBUTTONDOWN;
                }
            }
            mouse_at_wheel_.reset();
            return true;
        }
        default:
            // ImGui drops a letter that comes in one frame with Enter, so only letters share one.
            return ImGui::GetIO().WantTextInput &&
                   ((event.type == SDL_KEYDOWN && !is_letter(event)) ||
                    (event.type == SDL_TEXTINPUT && !letter_is_next()));
    }
}

void ImGuiLayer::follow_display_scale(double own_scale) {
    // The UI grows with a window much larger than usual, for desktops that do not scale it for us.
    constexpr Vec2 kLargestUnscaled{1600, 900};
    const Vec2 points(window_->size_in_points());
    const Vec2 room = points / kLargestUnscaled;
    const double usual =
        std::max(window_->desktop_scale(), std::floor(std::min(room.x, room.y) * 4 + 0.5) / 4);
    const Vec2 most = glm::max(points / Vec2(GlWindow::kMinSize), 1.0);
    const Vec2 scales(std::min(usual * own_scale, std::floor(std::min(most.x, most.y) * 8) / 8),
                      std::round(window_->size_in_pixels().x / points.x * 8) / 8);
    if (std::exchange(scales_, scales) != scales || fonts_.lacks_letters()) {
        fonts_.find_letters();
        apply_theme(fonts_, static_cast<float>(scales.x), static_cast<float>(scales.y));
    }
}

void ImGuiLayer::begin_frame(double own_scale) {
    follow_display_scale(own_scale);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend reads the mouse as it is now; we want it as of the last event taken. The wheel
    // acts where it was turned, so a move after it waits for the next frame.
    const std::optional<Pixel> mouse =
        mouse_at_wheel_ ? std::exchange(mouse_at_wheel_, {}) : mouse_;
    set_mouse(mouse ? to_imgui(Vec2(*mouse)) : ImVec2(-FLT_MAX, -FLT_MAX), buttons_,
              to_imgui(std::exchange(wheel_, {})));
    ImGui::NewFrame();
    controls_.begin_frame();
    second_click_.note_frame(ImGui::GetIO().DeltaTime);
}

void ImGuiLayer::end_frame() {
    ImGui::Render();
}

bool ImGuiLayer::control_in_use() {
    return ImGui::IsAnyItemActive();
}

void ImGuiLayer::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace shatterbox
