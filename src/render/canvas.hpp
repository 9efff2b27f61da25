#pragma once

#include <cstdint>
#include <optional>

#include "fracture/run_mask.hpp"
#include "image/image.hpp"
#include "render/gl.hpp"

namespace shatterbox {

/// An off-screen picture to draw on. Boxes count from the bottom left, as OpenGL does.
class Canvas {
public:
    enum class Holds : std::uint8_t {
        Colour,
        ColourAndGlare,  ///< A second picture has the light that is beyond white.
        Floats,
    };

    explicit Canvas(Pixel size, Holds holds = Holds::Colour);

    [[nodiscard]] Pixel size() const { return size_; }

    /// Without `glare`, drawing leaves that as it is.
    void bind(bool glare = true) const;
    /// Binds it, wholly transparent.
    void clear() const;
    void clear_glare() const;
    /// For a shader to read.
    void bind_as_texture(int unit = 0) const;
    void bind_glare_as_texture(int unit) const;
    /// The colour alone.
    void copy_to(const Canvas& other, const PixelBox& box, Pixel shift = {0, 0}) const;
    void copy_glare_to(const Canvas& other, const PixelBox& box) const;
    void copy_to_window() const;

    /// Puts the middle of an opaque image, which is no smaller, in place of its colours. Without a
    /// GPU that is ten times as fast as drawing it.
    void write(const Image& image) const;
    /// Premultiplied, top row first.
    [[nodiscard]] Image read() const;

private:
    void blit(GLenum attachment, const PixelBox& box, Pixel shift) const;

    Pixel size_;
    GlName colours_ = make_texture();
    std::optional<GlName> glare_;
    GlName framebuffer_ = make_framebuffer();
};

/// The canvas, made anew if it is absent or of another size.
const Canvas& sized(std::optional<Canvas>& canvas, Pixel size,
                    Canvas::Holds holds = Canvas::Holds::Colour);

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
