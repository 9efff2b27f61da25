#pragma once

#include <memory>

#include "scene/sprite.hpp"

namespace shatterbox {

/// What a picture that plays shows at the moment. The image may be smaller than the picture.
struct VideoFrame {
    std::shared_ptr<const Sprite> picture;
    std::shared_ptr<const Image> image;

    [[nodiscard]] bool is_opaque() const {
        return !picture->extraction().video->has_alpha && !picture->extraction().options.colour_key;
    }
    bool operator==(const VideoFrame&) const = default;
};

}  // namespace shatterbox
