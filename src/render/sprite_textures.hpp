#pragma once

#include <future>
#include <map>
#include <memory>
#include "image/codec.hpp"
#include "render/gl.hpp"
#include "render/video_frame.hpp"

namespace shatterbox {

struct TexturePolicy {
    /// What to do with a picture so large that uploading it would stall the window.
    enum class Large : std::uint8_t {
        AtOnce,
        Gradually,  ///< A coarse one stands in until refine() has brought the rest.
        Coarsely,
    };

    Large large = Large::AtOnce;
    int max_side = kMaxImageSide;  ///< Or the GPU's limit, if that is less.
};

/// One premultiplied, mipmapped texture for each sprite, uploaded once, or for each frame of a
/// video.
class SpriteTextures {
public:
    explicit SpriteTextures(TexturePolicy policy = {}) : policy_(policy) {}

    /// Uploads it on first use.
    GLuint texture_of(const std::shared_ptr<const Sprite>& sprite);
    /// These frames take the place of their pictures' own pixels. Each is uploaded if it is used.
    void show(std::vector<VideoFrame> frames) { video_frames_ = std::move(frames); }
    /// Null unless the picture has such a frame, and that is opaque.
    [[nodiscard]] const Image* opaque_frame_of(const std::shared_ptr<const Sprite>& sprite) const;
    /// Uploads a few more rows of what is still coarse.
    void refine();
    [[nodiscard]] bool refining() const;
    /// Frees the textures of sprites that no longer exist.
    void prune();

    [[nodiscard]] int uploads() const { return uploads_; }

private:
    /// The full texture on its way: worked out on another thread, then uploaded in bands.
    struct Refinement {
        std::future<std::vector<Image>> coming;
        std::vector<Image> levels{};
        GlName texture = make_texture();
        std::size_t level = 0;
        int row = 0;

        /// True once it is whole.
        bool advance();
    };

    struct Entry {
        GlName texture;
        std::unique_ptr<Refinement> refinement{};
        std::weak_ptr<const Image> video_frame{};
    };

    GLuint texture_of(const VideoFrame& frame);

    TexturePolicy policy_;
    std::vector<VideoFrame> video_frames_;
    int uploads_ = 0;
    std::map<std::weak_ptr<const Sprite>, Entry, std::owner_less<>> textures_;
};

}  // namespace shatterbox
