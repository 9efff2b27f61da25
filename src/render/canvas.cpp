#include "render/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/error.hpp"

namespace shatterbox {

Canvas::Canvas(Pixel size, int samples) : size_(size) {
    glBindRenderbuffer(GL_RENDERBUFFER, colours_.get());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, gl_integer(GL_MAX_SAMPLES)),
                                     GL_RGBA8, size.x, size.y);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              colours_.get());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("OpenGL cannot draw a picture of {}x{} pixels", size.x, size.y));
    }
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, size_.x, size_.y);
}

void Canvas::copy_to(GLuint framebuffer, const PixelBox& box, Pixel shift) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.get());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(box.min.x, box.min.y, box.max.x, box.max.y, box.min.x + shift.x,
                      box.min.y + shift.y, box.max.x + shift.x, box.max.y + shift.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

Image Canvas::read() const {
    bind();
    Image image(size_);
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    for (int y = 0; y < size_.y / 2; ++y) {
        std::ranges::swap_ranges(image.row(y), image.row(size_.y - 1 - y));
    }
    return image;
}

}  // namespace shatterbox
