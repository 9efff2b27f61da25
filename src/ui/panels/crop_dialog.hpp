#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "scene/sprite.hpp"
#include "ui/widgets/picture_box.hpp"

namespace shatterbox {

/// Lets the player choose what to take of a picture's file: its crop, frame and colour key.
class CropDialog {
public:
    using Accept = std::function<void(std::shared_ptr<const Sprite>)>;

    /// It starts from the options that the sprite has.
    void show(const Sprite& sprite, Accept accept);
    [[nodiscard]] bool visible() const { return static_cast<bool>(accept_); }
    /// For Enter. It acts in the next frame, after the text before it.
    void confirm() { confirmed_ = true; }
    void close() { accept_ = nullptr; }

    void draw();

private:
    void follow_frame();
    void refresh_preview();
    void draw_picture();
    void point_at(Vec2 now, Vec2 pressed);
    void draw_cells();
    void draw_key();
    void draw_buttons();
    void submit();

    Accept accept_;
    std::string source_;
    PictureOptions options_;
    int frame_ = 1;
    int frames_ = 1;
    Pixel cells_{1, 1};
    std::string crop_text_;
    std::shared_ptr<const Sprite> whole_;  ///< Null until it has loaded, and if it cannot be.
    std::future<std::shared_ptr<const Sprite>> loading_;
    bool is_stale_ = false;  ///< `whole_` is not of the frame that is wanted.
    bool picks_colour_ = false;
    bool confirmed_ = false;
    std::string problem_;
    PictureBox preview_;
};

/// The button that opens it, and under that what is amiss with the picture.
bool crop_button(const Sprite& sprite);

}  // namespace shatterbox
