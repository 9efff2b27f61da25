#include "render/sprite_textures.hpp"

#include <algorithm>

#include "platform/background.hpp"
#include "render/mipmaps.hpp"
#include "render/texels.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kLargePixels = 20'000'000;
constexpr int kCoarseSide = 1024;
constexpr int kPixelsInBand = 4'000'000;

void bind_filtered(const GlName& texture) {
    bind_texture(texture.get(), 0);
    set_sampling(GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE);
}

GlName upload(const Image& image, int max_side, Image (*make_texels)(const Image&, int)) {
    GlName texture = make_texture();
    bind_filtered(texture);
    while (!define_mipmaps(make_texels(image, max_side)) && max_side > 1) {
        max_side /= 2;
    }
    return texture;
}

}  // namespace

GLuint SpriteTextures::texture_of(const std::shared_ptr<const Sprite>& sprite) {
    if (const auto frame = std::ranges::find(video_frames_, sprite, &VideoFrame::picture);
        frame != video_frames_.end()) {
        return texture_of(*frame);
    }
    if (const auto found = textures_.find(sprite); found != textures_.end()) {
        return found->second.texture.get();
    }
    ++uploads_;
    const int max_side = std::min(policy_.max_side, gl_integer(GL_MAX_TEXTURE_SIZE));
    const bool coarse = policy_.large != TexturePolicy::Large::AtOnce &&
                        sprite->image().pixels().size() > kLargePixels;
    Entry entry{coarse ? upload(sprite->image(), std::min(max_side, kCoarseSide), sampled_texels)
                       : upload(sprite->image(), max_side, texels_of)};
    if (coarse && policy_.large == TexturePolicy::Large::Gradually) {
        entry.refinement = std::make_unique<Refinement>(Refinement{in_background(
            [sprite, max_side] { return mipmaps_of(texels_of(sprite->image(), max_side)); })});
    }
    return textures_.emplace(sprite, std::move(entry)).first->second.texture.get();
}

const Image* SpriteTextures::opaque_frame_of(const std::shared_ptr<const Sprite>& sprite) const {
    const auto frame = std::ranges::find(video_frames_, sprite, &VideoFrame::picture);
    return frame != video_frames_.end() && frame->is_opaque() ? frame->image.get() : nullptr;
}

GLuint SpriteTextures::texture_of(const VideoFrame& frame) {
    auto found = textures_.find(frame.picture);
    if (found == textures_.end()) {
        found = textures_.emplace(frame.picture, Entry{make_texture()}).first;
    } else if (found->second.video_frame.lock() == frame.image) {
        return found->second.texture.get();
    }
    ++uploads_;
    found->second.video_frame = frame.image;
    bind_filtered(found->second.texture);
    const int max_side = std::min(policy_.max_side, gl_integer(GL_MAX_TEXTURE_SIZE));
    const Pixel size = frame.image->size();
    const bool is_as_needed = frame.is_opaque() && std::max(size.x, size.y) <= max_side;
    if (!(is_as_needed ? define_mipmaps(*frame.image)
                       : define_mipmaps(texels_of(*frame.image, max_side)))) {
        throw std::bad_alloc();
    }
    return found->second.texture.get();
}

bool SpriteTextures::Refinement::advance() {
    if (coming.valid() && !is_ready(coming)) {
        return false;
    }
    bind_filtered(texture);
    if (coming.valid()) {
        levels = coming.get();
        for (std::size_t each = 0; each < levels.size(); ++each) {
            if (!define_level(each, levels[each].size(), nullptr)) {
                throw std::bad_alloc();
            }
        }
        return false;
    }
    const Pixel size = levels[level].size();
    const int rows = std::min(size.y - row, kPixelsInBand / size.x);
    glTexSubImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), 0, row, size.x, rows, GL_RGBA,
                    GL_UNSIGNED_BYTE, levels[level].row(row).data());
    row = (row + rows) % size.y;
    if (row == 0) {
        levels[level++] = {};
    }
    return level == levels.size();
}

void SpriteTextures::refine() {
    for (auto& [sprite, entry] : textures_) {
        try {
            if (entry.refinement && entry.refinement->advance()) {
                entry.texture = std::move(entry.refinement->texture);
                entry.refinement.reset();
            }
        } catch (const std::bad_alloc&) {
            entry.refinement.reset();  // The coarse one will have to do.
        }
    }
}

bool SpriteTextures::refining() const {
    return std::ranges::any_of(
        textures_, [](const auto& entry) { return entry.second.refinement != nullptr; });
}

void SpriteTextures::prune() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace shatterbox
