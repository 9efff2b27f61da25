#include "render/programs.hpp"

#include <fmt/core.h>

namespace shatterbox {

Programs::Programs(std::filesystem::path folder)
    : sprite("sprite", folder, {}),
      glass("sprite", folder, {"GLASS"}),
      shadow("shadow", folder, {}),
      folder_(std::move(folder)),
      stretch_("cover", folder_, {}),
      blur_("cover", folder_, {"BLUR"}),
      resolve_("cover", folder_, {"SAMPLES"}) {
    for (int room = 0; !folder_.empty() && room < std::ssize(room_names()); ++room) {
        backdrop(room_at(room));
    }
}

const Program& Programs::backdrop(const Room& room) {
    const Program::Variant variant{{},
                                   {"room_common.glsl", fmt::format("room_{}.glsl", room.name)}};
    const Program& program =
        backdrops_.try_emplace(&room, "backdrop", folder_, variant).first->second;
    program.use();
    return program;
}

void Programs::cover() const {
    glBindVertexArray(no_vertices_.get());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Programs::cover_with(const Canvas& canvas, Vec2 blur_step) const {
    const Program& program = blur_step == Vec2(0) ? stretch_ : blur_;
    program.use();
    program.set("blur_step", blur_step);
    canvas.bind_as_texture();
    cover();
}

void Programs::cover_with_samples(const Canvas& canvas, const Canvas* under) const {
    constexpr int kSamplesUnit = 2;
    resolve_.use();
    resolve_.set("samples", kSamplesUnit);
    resolve_.set("image_opacity", under != nullptr ? 1.0 : 0.0);
    canvas.bind_as_texture(kSamplesUnit);
    if (under != nullptr) {
        under->bind_as_texture();
    } else {
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    cover();
}

}  // namespace shatterbox
