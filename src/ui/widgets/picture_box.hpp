#pragma once

#include "geometry/polygon.hpp"
#include "image/image.hpp"
#include "render/gl.hpp"

struct ImDrawList;

namespace shatterbox {

/// A picture with straight alpha, on the GPU, to be shown in the UI.
class PictureBox {
public:
    void set(const Image& image);
    [[nodiscard]] Pixel size() const { return size_; }
    [[nodiscard]] unsigned texture() const { return texture_.get(); }
    /// Stretched over the box. If it is `blocky`, its pixels are not blended.
    void draw(ImDrawList& list, const Bounds& box, bool blocky = false) const;

private:
    GlName texture_ = make_texture();
    Pixel size_{};
};

/// What shows where a picture is transparent.
void draw_chequerboard(ImDrawList& list, const Bounds& box, double square);

}  // namespace shatterbox
