#pragma once

#include "play/pacer.hpp"
#include "record/frame_composer.hpp"
#include "record/video_players.hpp"
#include "ui/studio/camera_handle.hpp"
#include "ui/studio/layer_handle.hpp"
#include "ui/studio/push_handle.hpp"
#include "ui/studio/strike_handle.hpp"
#include "ui/widgets/picture_box.hpp"
#include "ui/widgets/scrolling.hpp"

namespace shatterbox {

/// The frame as the file will hold it, and the mouse over that: it works the chosen tool, zooms
/// and pans.
class Monitor {
public:
    /// Fitted into `area`.
    void draw(Director& director, const ToolContext& context, const Bounds& area, Pacer& pacer,
              const Scrolling& scrolled);
    std::vector<std::string> take_warnings() { return videos_.take_warnings(); }

private:
    /// All that the picture depends on.
    struct Key {
        int revision = -1;
        Exposure exposure{};
        int loads = 0;  ///< Of the film.
        Fading fading{};
        bool operator==(const Key&) const = default;
    };

    void develop(Director& director, Pixel size);
    void zoom_and_pan(Director& director, const Bounds& box, const Scrolling& scrolled);
    FramePointer follow_mouse(const Director& director, const Bounds& box, const Bounds& area,
                              double notches);
    void use_tool(Director& director, const ToolContext& context, const FramePointer& pointer,
                  Pacer& pacer);

    FrameComposer composer_;
    VideoPlayers videos_{VideoPlayers::Use::Scrubbing};
    std::vector<VideoFrame> shown_videos_;
    PictureBox picture_;
    Key shown_;
    bool is_panning_ = false;
    bool is_held_ = false;
    StrikeHandle strike_;
    LayerHandle layer_;
    PushHandle push_;
    CameraHandle camera_;
};

}  // namespace shatterbox
