#include "render/gl_window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <string_view>

#include "image/codec.hpp"
#include "platform/desktop.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/mesa_guard.hpp"

namespace shatterbox {
namespace {

constexpr Pixel kWindowSize{1280, 720};
/// Desktops match a window to shatterbox.desktop by this name.
constexpr const char* kApplicationId = "shatterbox";

/// As many as SDL counts.
constexpr int kMostEglDevices = 8;

[[noreturn]] void fail_for_lack_of_opengl(std::string_view cause) {
    throw Error(fmt::format("cannot start OpenGL 3.3 ({}). {}", cause, how_to_get_opengl()));
}

/// Larger on a desktop that counts a 4K screen in pixels, and smaller on a small one.
Pixel first_size(std::optional<Pixel> wanted, double desktop_scale) {
    SDL_Rect desktop{};
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) {
        return kWindowSize;
    }
    const Pixel available(desktop.w, desktop.h);
    const double scale =
        std::max<double>(desktop_scale, std::min(available.x / 1800, available.y / 1000));
    return glm::max(GlWindow::kMinSize,
                    glm::min(wanted.value_or(Vec2(kWindowSize) * scale), available));
}

/// A window as high as the desktop would have its title bar above the screen.
void make_room_for_title(SDL_Window* window) {
    SDL_Rect desktop{};
    int title = 0;
    Pixel size{};
    SDL_GetWindowSize(window, &size.x, &size.y);
    SDL_GetWindowBordersSize(window, &title, nullptr, nullptr, nullptr);
    if (SDL_GetDisplayUsableBounds(0, &desktop) == 0 && title > 0 &&
        size.y + 2 * title > desktop.h) {
        SDL_SetWindowSize(window, size.x, std::min(size.y, desktop.h - title));
        SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, desktop.y + title);
    }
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

void ask_for_opengl() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

}  // namespace

GlWindow::Video::Video(std::optional<int> egl_device) {
    guard_mesas_fences();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // These are spelt out, since SDL 2.0.20 has no names for them.
    SDL_SetHint("SDL_APP_ID", kApplicationId);  // For SDL 3 behind sdl2-compat.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", kApplicationId, 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", kApplicationId, 0);
    if (egl_device) {
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
        SDL_SetHint("SDL_HINT_EGL_DEVICE", std::to_string(*egl_device).c_str());
    }
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        driver = SDL_GetCurrentVideoDriver();
    }
}

GlWindow::Video::~Video() {
    SDL_Quit();
}

GlWindow::GlWindow(Kind kind, std::optional<Pixel> size) {
    if (kind == Kind::Offscreen) {
        open_unseen();
        return;
    }
    const std::string_view driver = video_.emplace(std::nullopt).driver;
    // With no display, SDL falls back to a driver whose windows nobody can see.
    if (driver.empty() || driver == "offscreen" || driver == "dummy" || driver == "evdev") {
        throw Error(fmt::format(
            "cannot open a display ({}). Run it on a desktop, and check DISPLAY and "
            "SDL_VIDEODRIVER; `split`, `run` and `record` need no display",
            driver.empty() ? SDL_GetError()
                           : fmt::format("SDL chose its {} driver, which shows nothing", driver)));
    }
    desktop_scale_ = shatterbox::desktop_scale(driver);
    if (!open(first_size(size, desktop_scale_), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) {
        fail_for_lack_of_opengl(SDL_GetError());
    }
    SDL_SetWindowMinimumSize(handle(), kMinSize.x, kMinSize.y);
    make_room_for_title(handle());
    SDL_GL_SetSwapInterval(1);
    set_icon(handle());
}

bool GlWindow::open(Pixel size, std::uint32_t flags) {
    ask_for_opengl();
    window_ = {SDL_CreateWindow("Shatterbox", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                size.x, size.y, SDL_WINDOW_OPENGL | flags),
               SDL_DestroyWindow};
    context_ = {window_ ? SDL_GL_CreateContext(handle()) : nullptr, SDL_GL_DeleteContext};
    return context_ != nullptr;
}

// Each EGL device, which needs no display, and then a hidden window.
void GlWindow::open_unseen() {
    std::string first_cause;
    for (int device = 0; device <= kMostEglDevices; ++device) {
        const bool started =
            !video_.emplace(device < kMostEglDevices ? std::optional(device) : std::nullopt)
                 .driver.empty();
        if (started && open(kMinSize, SDL_WINDOW_HIDDEN)) {
            return;
        }
        if (first_cause.empty() && started) {
            first_cause = SDL_GetError();
        }
        window_.reset();
    }
    if (first_cause.empty()) {
        throw Error(
            "cannot open a display, which this old SDL needs even to record. On a server, use "
            "xvfb-run");
    }
    fail_for_lack_of_opengl(first_cause);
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
