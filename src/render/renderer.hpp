#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include "render/canvas.hpp"
#include "render/effects.hpp"
#include "render/frame_painter.hpp"
#include "render/shadows.hpp"

namespace shatterbox {

/// The frame's room, a colour (which may be transparent), or a picture.
using Background = std::variant<std::monostate, Rgba, std::shared_ptr<const Sprite>>;

/// Draws frames. It needs a current OpenGL 3.3 context.
class Renderer {
public:
    explicit Renderer(Background background = {}, TexturePolicy policy = {})
        : background_(std::move(background)), sprites_(policy) {}

    /// For sprites: calls in the last frame, and pictures uploaded so far.
    [[nodiscard]] int draw_calls() const { return sprites_.draw_calls(); }
    [[nodiscard]] int uploads() const { return sprites_.uploads(); }
    /// Whether a large picture is still coarse. Each frame brings more of it.
    [[nodiscard]] bool refining() const { return sprites_.refining(); }

    void set_background(const Background& background);
    /// Uses the GLSL files in `folder`. Throws Error, and keeps the last good ones, if one is bad.
    void load_shaders(const std::filesystem::path& folder);

    /// The canvas is good until the next call.
    const Canvas& draw(const Frame& frame, const Effects& effects, View view,
                       const DrawOptions& options);

private:
    /// All that the background depends on.
    struct BackgroundKey {
        View view;
        Vec2 arena{};
        bool designed = true;
        const Room* room = nullptr;
        std::vector<Scorch> scorches{};

        bool operator==(const BackgroundKey&) const = default;
    };
    /// Multisampling is slow without a GPU, so the background is drawn once and kept, and only the
    /// part of each frame that has sprites in it is multisampled.
    struct Canvases {
        Canvas background;
        Canvas multisampled;
        Canvas frame;
    };

    [[nodiscard]] bool shows_room() const {
        return std::holds_alternative<std::monostate>(background_);
    }
    void draw_background(const BackgroundKey& key);
    void draw_room(const BackgroundKey& key);
    const Canvas& draw_behind_glass(const Canvas& background, Quality quality);
    void draw_sprites(const Canvases& canvases, const Canvas* shadows, const Canvas* behind_glass,
                      bool smooth);

    Background background_;
    Programs programs_;
    SpriteBatch sprites_;
    Shadows shadows_;
    std::optional<Canvas> behind_glass_;
    std::optional<Canvases> canvases_;
    std::optional<BackgroundKey> drawn_background_;
};

}  // namespace shatterbox
