#include "render/sprite_textures.hpp"

#include <glm/vec4.hpp>

namespace shatterbox {
namespace {

/// Premultiplied, so that filtering gives no dark fringe, and averaged over blocks of `shrink`
/// pixels a side.
Image texels_of(const Image& image, int shrink) {
    Image texels((image.size() + shrink - 1) / shrink);
    for (int y = 0; y < texels.size().y; ++y) {
        const int rows_end = std::min((y + 1) * shrink, image.size().y);
        for (int x = 0; x < texels.size().x; ++x) {
            const int width = std::min(shrink, image.size().x - x * shrink);
            glm::vec<4, int> sum(0);
            for (int row = y * shrink; row < rows_end; ++row) {
                for (const Rgba pixel :
                     image.row(row).subspan(std::size_t{1} * x * shrink, width)) {
                    sum += glm::vec<4, int>(pixel.r, pixel.g, pixel.b, 255) * int{pixel.a};
                }
            }
            const int weight = 255 * width * (rows_end - y * shrink);
            const glm::vec<4, std::uint8_t> mean(shrink == 1 ? (sum + 127) / 255
                                                             : (sum + weight / 2) / weight);
            texels.row(y)[x] = {mean.x, mean.y, mean.z, mean.w};
        }
    }
    return texels;
}

GlName upload(const Image& image) {
    const int limit = gl_integer(GL_MAX_TEXTURE_SIZE);
    const Image texels =
        texels_of(image, (std::max(image.size().x, image.size().y) + limit - 1) / limit);
    GlName texture = make_texture();
    glBindTexture(GL_TEXTURE_2D, texture.get());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texels.size().x, texels.size().y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels.pixels().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

}  // namespace

GLuint SpriteTextures::texture_of(const std::shared_ptr<const Sprite>& sprite) {
    auto found = textures_.find(sprite);
    if (found == textures_.end()) {
        ++uploads_;
        found = textures_.emplace(sprite, upload(sprite->image())).first;
    }
    return found->second.get();
}

void SpriteTextures::prune() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace shatterbox
