#pragma once

#include <cstdint>

#include "fracture/run_mask.hpp"
#include "image/image.hpp"
#include "render/gl.hpp"

namespace shatterbox {

/// An off-screen picture to draw on. Boxes count from the bottom left, as OpenGL does.
class Canvas {
public:
    /// With four samples to a pixel, edges are smooth.
    enum class Samples : std::uint8_t { One, Four };

    explicit Canvas(Pixel size, Samples samples = Samples::One);

    [[nodiscard]] Pixel size() const { return size_; }

    void bind() const;
    /// Binds it, wholly transparent.
    void clear() const;
    /// For a shader to read.
    void bind_as_texture(int unit = 0) const;
    void copy_to(const Canvas& other, const PixelBox& box, Pixel shift = {0, 0}) const {
        copy_to(other.framebuffer_.get(), box, shift);
    }
    void copy_to_window() const { copy_to(0, {{0, 0}, size_}, {0, 0}); }

    /// Premultiplied, top row first. The canvas must have one sample.
    [[nodiscard]] Image read() const;

private:
    void copy_to(GLuint framebuffer, const PixelBox& box, Pixel shift) const;

    Pixel size_;
    GLenum kind_;
    GlName colours_ = make_texture();
    GlName framebuffer_ = make_framebuffer();
};

/// While it lives, drawing is kept within the box.
class Scissor {
public:
    explicit Scissor(const PixelBox& box) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(box.min.x, box.min.y, box.size().x, box.size().y);
    }
    Scissor(const Scissor&) = delete;
    Scissor(Scissor&&) = delete;
    Scissor& operator=(const Scissor&) = delete;
    Scissor& operator=(Scissor&&) = delete;
    ~Scissor() { glDisable(GL_SCISSOR_TEST); }
};

/// The pixels of a picture of that size that `bounds` touches.
PixelBox pixels_under(const Bounds& bounds, Vec2 size);

}  // namespace shatterbox
