#pragma once

#include "record/frame_composer.hpp"
#include "ui/studio/director.hpp"
#include "ui/tools/tool_context.hpp"
#include "ui/widgets/picture_box.hpp"
#include "ui/widgets/scrolling.hpp"

namespace shatterbox {

/// The frame as the file will hold it, and the mouse over that: it aims, zooms and pans.
class Monitor {
public:
    /// Fitted into `area`. Motion blur is slow to draw, and is shown only while it is `paused`.
    void draw(Director& director, const ToolContext& context, const Bounds& area, bool paused,
              const Scrolling& scrolled);

private:
    /// All that the picture depends on.
    struct Key {
        int revision = -1;
        std::vector<Moment> moments{};
        Pixel size{};
        int loads = 0;  ///< Of the film.
        bool operator==(const Key&) const = default;
    };

    void develop(const Director& director, Pixel size, bool resting);
    void move_camera(Director& director, const Bounds& box, const Scrolling& scrolled);
    void aim(Director& director, const ToolContext& context, const Bounds& box, bool paused);

    FrameComposer composer_;
    PictureBox picture_;
    Key shown_;
    bool is_panning_ = false;
    bool is_aiming_ = false;
    bool only_selects_ = false;
};

}  // namespace shatterbox
