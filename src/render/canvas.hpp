#pragma once

#include "fracture/run_mask.hpp"
#include "image/image.hpp"
#include "render/gl.hpp"

namespace shatterbox {

/// An off-screen picture to draw on. Boxes count from the bottom left, as OpenGL does.
class Canvas {
public:
    /// With samples, edges are smooth.
    Canvas(Pixel size, int samples);

    [[nodiscard]] Pixel size() const { return size_; }

    void bind() const;
    void copy_to(const Canvas& other, const PixelBox& box, Pixel shift = {0, 0}) const {
        copy_to(other.framebuffer_.get(), box, shift);
    }
    void copy_to_window() const { copy_to(0, {{0, 0}, size_}, {0, 0}); }

    /// Premultiplied, top row first. The canvas must have no samples.
    [[nodiscard]] Image read() const;

private:
    void copy_to(GLuint framebuffer, const PixelBox& box, Pixel shift) const;

    Pixel size_;
    GlName colours_ = make_renderbuffer();
    GlName framebuffer_ = make_framebuffer();
};

}  // namespace shatterbox
