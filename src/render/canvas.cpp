#include "render/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "platform/error.hpp"

namespace shatterbox {

PixelBox pixels_under(const Bounds& bounds, Vec2 size) {
    const Pixel min = glm::clamp(pixel_at(bounds.min), Pixel(0), Pixel(size));
    return {min, glm::clamp(pixel_at(bounds.max) + 1, min, Pixel(size))};
}

Canvas::Canvas(Pixel size, Holds holds) : size_(size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    const auto attach = [&](const GlName& texture, GLenum attachment) {
        bind_texture(texture.get(), 0);
        glTexImage2D(GL_TEXTURE_2D, 0, holds == Holds::Floats ? GL_RGBA32F : GL_RGBA8, size.x,
                     size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        set_sampling(GL_LINEAR, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.get(), 0);
    };
    attach(colours_, GL_COLOR_ATTACHMENT0);
    if (holds == Holds::ColourAndGlare) {
        attach(glare_.emplace(make_texture()), GL_COLOR_ATTACHMENT1);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("OpenGL cannot draw a picture of {}x{} pixels", size.x, size.y));
    }
}

const Canvas& sized(std::optional<Canvas>& canvas, Pixel size, Canvas::Holds holds) {
    return canvas && canvas->size() == size ? *canvas : canvas.emplace(size, holds);
}

void Canvas::bind(bool glare) const {
    constexpr std::array<GLenum, 2> kBoth{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glDrawBuffers(glare && glare_ ? 2 : 1, kBoth.data());
    glViewport(0, 0, size_.x, size_.y);
}

void Canvas::clear() const {
    bind();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Canvas::clear_glare() const {
    bind();
    glClearBufferfv(GL_COLOR, 1, std::array<float, 4>().data());
}

void Canvas::bind_as_texture(int unit) const {
    bind_texture(colours_.get(), unit);
}

void Canvas::bind_glare_as_texture(int unit) const {
    bind_texture(glare_ ? glare_->get() : 0, unit);
}

void Canvas::blit(GLenum attachment, const PixelBox& box, Pixel shift) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.get());
    glReadBuffer(attachment);
    glBlitFramebuffer(box.min.x, box.min.y, box.max.x, box.max.y, box.min.x + shift.x,
                      box.min.y + shift.y, box.max.x + shift.x, box.max.y + shift.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
}

void Canvas::copy_to(const Canvas& other, const PixelBox& box, Pixel shift) const {
    other.bind(false);
    blit(GL_COLOR_ATTACHMENT0, box, shift);
}

void Canvas::copy_glare_to(const Canvas& other, const PixelBox& box) const {
    other.bind();
    glDrawBuffer(GL_COLOR_ATTACHMENT1);
    blit(GL_COLOR_ATTACHMENT1, box, {0, 0});
}

void Canvas::copy_to_window() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    blit(GL_COLOR_ATTACHMENT0, {{0, 0}, size_}, {0, 0});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Canvas::write(const Image& image) const {
    const Pixel corner = (image.size() - size_) / 2;
    // NOLINTNEXTLINE(*-c-arrays)
    const auto rows = std::make_unique_for_overwrite<std::byte[]>(sizeof(Rgba) * size_.x * size_.y);
    for (int y = 0; y < size_.y; ++y) {
        std::memcpy(&rows[sizeof(Rgba) * size_.x * (size_.y - 1 - y)],
                    &image.row(corner.y + y)[corner.x], sizeof(Rgba) * size_.x);
    }
    bind_texture(colours_.get(), 0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE,
                    rows.get());
    bind_texture(0, 0);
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
