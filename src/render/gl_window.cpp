#include "render/gl_window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <string_view>

#include "image/codec.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/mesa_guard.hpp"

namespace shatterbox {
namespace {

constexpr Pixel kWindowSize{1280, 720};
constexpr Pixel kMinWindowSize{480, 320};
/// Desktops match a window to shatterbox.desktop by this name.
constexpr const char* kApplicationId = "shatterbox";

[[noreturn]] void fail_for_lack_of_opengl() {
    throw Error(fmt::format(
        "cannot start OpenGL 3.3 ({}). Update the graphics driver, or install Mesa's software one "
        "(on Debian: libgl1, libegl1 and libgl1-mesa-dri)",
        SDL_GetError()));
}

/// Larger on a desktop that counts a 4K screen in pixels, and smaller on a small one.
Pixel first_size(std::optional<Pixel> wanted) {
    SDL_Rect desktop{};
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) {
        return kWindowSize;
    }
    const Pixel available(desktop.w, desktop.h);
    const int scale = std::max(1, std::min(available.x / 1800, available.y / 1000));
    return glm::max(kMinWindowSize, glm::min(wanted.value_or(kWindowSize * scale), available));
}

void set_icon(SDL_Window* window) {
    Image icon =
        decode_picture(find_embedded("window-icon").value_or(""), "the window's icon").image;
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
        SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels().data(), icon.size().x, icon.size().y, 32,
                                           static_cast<int>(icon.row(0).size_bytes()),
                                           SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface);
    SDL_SetWindowIcon(window, surface.get());
}

SDL_Window* open_window(GlWindow::Kind kind, std::optional<Pixel> wanted_size) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    const bool visible = kind == GlWindow::Kind::OnScreen;
    const Pixel size = visible ? first_size(wanted_size) : kMinWindowSize;
    SDL_Window* window = SDL_CreateWindow(
        "Shatterbox", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        SDL_WINDOW_OPENGL |
            (visible ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN));
    if (window == nullptr) {
        fail_for_lack_of_opengl();
    }
    SDL_SetWindowMinimumSize(window, kMinWindowSize.x, kMinWindowSize.y);
    return window;
}

}  // namespace

GlWindow::Video::Video(Kind kind) {
    guard_mesas_fences();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_APP_ID", kApplicationId);  // For SDL 3 behind sdl2-compat.
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", kApplicationId, 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", kApplicationId, 0);
    if (kind == Kind::Offscreen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    // With no display, SDL falls back to a driver whose windows nobody can see.
    const bool invisible = driver == "offscreen" || driver == "dummy" || driver == "evdev";
    if (!started || (invisible && kind == Kind::OnScreen)) {
        const std::string cause =
            started ? fmt::format("SDL chose its {} driver, which shows nothing", driver)
                    : SDL_GetError();
        SDL_Quit();
        throw Error(
            fmt::format("cannot open a display ({}). Run it on a desktop, and check DISPLAY and "
                        "SDL_VIDEODRIVER; `split`, `run` and `record` need no display",
                        cause));
    }
}

GlWindow::Video::~Video() {
    SDL_Quit();
}

GlWindow::GlWindow(Kind kind, std::optional<Pixel> size)
    : video_(kind),
      window_(open_window(kind, size), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
    if (!context_) {
        fail_for_lack_of_opengl();
    }
    SDL_GL_SetSwapInterval(1);
    if (kind == Kind::OnScreen) {
        set_icon(handle());
    }
}

Pixel GlWindow::size_in_points() const {
    Pixel size{};
    SDL_GetWindowSize(handle(), &size.x, &size.y);
    return glm::max(size, 1);
}

Pixel GlWindow::size_in_pixels() const {
    Pixel size{};
    SDL_GL_GetDrawableSize(handle(), &size.x, &size.y);
    return glm::max(size, 1);
}

bool GlWindow::minimised() const {
    return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

int GlWindow::refresh_rate() const {
    constexpr int kUsualRate = 60;
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(handle()), &mode);
    return std::max(mode.refresh_rate, kUsualRate);
}

bool GlWindow::fullscreen() const {
    return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void GlWindow::toggle_fullscreen() const {
    SDL_SetWindowFullscreen(handle(), fullscreen() ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void GlWindow::present() const {
    SDL_GL_SwapWindow(handle());
}

}  // namespace shatterbox
