#pragma once

#include "image/image.hpp"
#include "render/gl.hpp"

namespace shatterbox {

/// An off-screen picture to draw on, multisampled for smooth edges.
class Canvas {
public:
    Canvas(Pixel size, int samples);

    [[nodiscard]] Pixel size() const { return size_; }

    void bind() const;
    void copy_to_window() const;

    /// Premultiplied, top row first.
    [[nodiscard]] Image read() const;

private:
    void copy_to(GLuint framebuffer) const;

    Pixel size_;
    GlName colours_ = make_renderbuffer();
    GlName framebuffer_ = make_framebuffer();
};

}  // namespace shatterbox
