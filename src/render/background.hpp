#pragma once

#include <optional>
#include <variant>

#include "render/sprite_batch.hpp"

namespace shatterbox {

/// The frame's room, a colour (which may be transparent), or a picture.
using Background = std::variant<std::monostate, Rgba, std::shared_ptr<const Sprite>>;

/// The size at which a picture is a frame's background. A video is quickest if it comes at that
/// size.
Pixel covering_size(Pixel picture, Pixel frame);

/// Onto the bound canvas. It begins the batch anew.
void draw_backing(const Backing& backing, double opacity, const Viewpoint& viewpoint,
                  const DrawOptions& options, SpriteBatch& sprites, Programs& programs);

/// Draws what is behind all else, and keeps it for as long as it stays the same.
class BackgroundCanvas {
public:
    explicit BackgroundCanvas(Background background) : background_(std::move(background)) {}

    void set(const Background& background);
    /// Has it drawn again.
    void forget() { drawn_.reset(); }

    [[nodiscard]] bool is_room() const {
        return std::holds_alternative<std::monostate>(background_);
    }
    [[nodiscard]] bool is_plain() const { return std::holds_alternative<Rgba>(background_); }
    [[nodiscard]] bool is_transparent() const;

    /// It begins the batch anew if it has to draw.
    const Canvas& draw(const Frame& frame, const Viewpoint& viewpoint, const DrawOptions& options,
                       SpriteBatch& sprites, Programs& programs);

private:
    /// All that it depends on.
    struct Key {
        View view;
        Vec2 arena{};
        bool designed = true;
        const Room* room = nullptr;
        std::vector<Scorch> scorches{};
        double aperture = 0;
        std::vector<std::pair<Backing, double>> backings{};  ///< With their opacities.
        std::vector<VideoFrame> videos{};

        bool operator==(const Key&) const = default;
    };

    [[nodiscard]] Key key_of(const Frame& frame, const Viewpoint& viewpoint,
                             const DrawOptions& options) const;

    Background background_;
    std::optional<Canvas> canvas_;
    std::optional<Key> drawn_;
};

}  // namespace shatterbox
