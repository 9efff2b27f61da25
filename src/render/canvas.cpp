#include "render/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/error.hpp"

namespace shatterbox {

PixelBox pixels_under(const Bounds& bounds, Vec2 size) {
    const Pixel min = glm::clamp(pixel_at(bounds.min), Pixel(0), Pixel(size));
    return {min, glm::clamp(pixel_at(bounds.max) + 1, min, Pixel(size))};
}

Canvas::Canvas(Pixel size, Samples samples)
    : size_(size), kind_(samples == Samples::One ? GL_TEXTURE_2D : GL_TEXTURE_2D_MULTISAMPLE) {
    bind_as_texture();
    if (samples == Samples::Four) {
        glTexImage2DMultisample(kind_, 4, GL_RGBA8, size.x, size.y, GL_TRUE);
    } else {
        glTexImage2D(kind_, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(kind_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(kind_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(kind_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, kind_, colours_.get(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("OpenGL cannot draw a picture of {}x{} pixels", size.x, size.y));
    }
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, size_.x, size_.y);
}

void Canvas::clear() const {
    bind();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Canvas::bind_as_texture(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind_, colours_.get());
    glActiveTexture(GL_TEXTURE0);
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
