#include "ui/widgets/picture_box.hpp"

#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

void PictureBox::set(const Image& image) {
    size_ = image.size();
    glBindTexture(GL_TEXTURE_2D, texture_.get());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels().data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void PictureBox::draw(ImDrawList& list, const Bounds& box, bool blocky) const {
    if (size_ == Pixel(0)) {
        return;
    }
    glBindTexture(GL_TEXTURE_2D, texture_.get());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, blocky ? GL_NEAREST : GL_LINEAR);
    }
    // The backend's sampler would ignore those filters.
    list.AddCallback([](const ImDrawList*, const ImDrawCmd*) { glBindSampler(0, 0); }, nullptr);
    list.AddImage(texture_id(texture_.get()), to_imgui(box.min), to_imgui(box.max));
    restore_render_state(list);
}

void draw_chequerboard(ImDrawList& list, const Bounds& box, double square) {
    list.AddRectFilled(to_imgui(box.min), to_imgui(box.max), to_imgui({58, 61, 72, 255}));
    const Pixel count(glm::ceil(box.size() / square));
    for (int y = 0; y < count.y; ++y) {
        for (int x = y % 2; x < count.x; x += 2) {
            const Vec2 corner = box.min + Vec2(x, y) * square;
            list.AddRectFilled(to_imgui(corner), to_imgui(glm::min(corner + square, box.max)),
                               to_imgui({76, 80, 93, 255}));
        }
    }
}

}  // namespace shatterbox
