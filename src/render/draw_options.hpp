#pragma once

#include <optional>
#include <vector>

#include "geometry/view.hpp"
#include "render/video_frame.hpp"
#include "scene/look.hpp"
#include "scene/optics.hpp"

namespace shatterbox {

/// The shutter closes at the frame's time.
struct Shutter {
    double ticks = 0;               ///< For which it is open.
    std::optional<View> opening{};  ///< The view as it opened, if the camera has moved since.

    bool operator==(const Shutter&) const = default;
};

struct DrawOptions {
    Look look{};
    bool tint_regions = false;
    Quality quality = Quality::Full;
    bool hard_pixels = false;  ///< Each pixel shows one of the picture's, and never a blend.
    bool has_bloom = true;
    Optics optics{};
    Shutter shutter{};
    double edge_fade = 0;  ///< Pixels before the frame's edge, over which dust and bloom fade out.
    /// The frame's width as a share of the file's. A preview draws cracks as the file's would look
    /// when shrunk, and not a whole pixel wide.
    double shrinkage = 1;
    double dust_opacity = 1;
    std::vector<VideoFrame> videos{};

    /// Whether the highlights of lit pieces bloom.
    [[nodiscard]] bool blooms() const {
        return has_bloom && (optics.glow || (look.glint && quality == Quality::Full));
    }
};

}  // namespace shatterbox
