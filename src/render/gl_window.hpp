#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "geometry/vec.hpp"

struct SDL_Window;

namespace shatterbox {

/// SDL's video system, a window, and its current OpenGL 3.3 core context.
class GlWindow {
public:
    enum class Kind : std::uint8_t {
        OnScreen,
        Offscreen,  ///< Only for its context; it needs no display.
    };

    static constexpr Pixel kMinSize{480, 320};

    /// Throws an Error that says what the machine lacks.
    explicit GlWindow(Kind kind, std::optional<Pixel> size = std::nullopt);

    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }
    [[nodiscard]] void* context() const { return context_.get(); }

    /// The mouse moves in points; on a HiDPI display there are more pixels than points.
    [[nodiscard]] Pixel size_in_points() const;
    [[nodiscard]] Pixel size_in_pixels() const;
    /// How much larger than usual the desktop wants a thing to be in points.
    [[nodiscard]] double desktop_scale() const { return desktop_scale_; }

    [[nodiscard]] bool minimised() const;
    [[nodiscard]] int refresh_rate() const;
    [[nodiscard]] bool fullscreen() const;
    void toggle_fullscreen() const;
    void present() const;

private:
    struct Video {
        /// With a device, it is the driver that needs no display.
        explicit Video(std::optional<int> egl_device);
        Video(const Video&) = delete;
        Video(Video&&) = delete;
        Video& operator=(const Video&) = delete;
        Video& operator=(Video&&) = delete;
        ~Video();

        std::string_view driver;  ///< Empty if none starts.
    };

    bool open(Pixel size, std::uint32_t flags);
    void open_unseen();

    std::optional<Video> video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, nullptr};
    std::unique_ptr<void, void (*)(void*)> context_{nullptr, nullptr};
    double desktop_scale_ = 1;
};

}  // namespace shatterbox
