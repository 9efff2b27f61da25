#pragma once

#include <map>
#include <memory>

#include "render/gl.hpp"
#include "sim/sprite.hpp"

namespace shatterbox {

/// One premultiplied, mipmapped texture for each sprite, uploaded once.
class SpriteTextures {
public:
    /// Uploads it on first use.
    GLuint texture_of(const std::shared_ptr<const Sprite>& sprite);

    /// Frees the textures of sprites that no longer exist.
    void prune();

    [[nodiscard]] int uploads() const { return uploads_; }

private:
    int uploads_ = 0;
    std::map<std::weak_ptr<const Sprite>, GlName, std::owner_less<>> textures_;
};

}  // namespace shatterbox
