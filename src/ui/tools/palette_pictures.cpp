#include "ui/tools/palette_pictures.hpp"

#include <algorithm>

#include "formats/sprite_file.hpp"
#include "platform/background.hpp"
#include "platform/error.hpp"
#include "render/texels.hpp"

namespace shatterbox {
namespace {

constexpr int kThumbnailSide = 512;  ///< It also shows where the picture will be placed.
/// The player's own pictures may be huge, so those load one at a time.
constexpr std::size_t kMostBuiltinsAtOnce = 8;

std::shared_ptr<const Sprite> thumbnail_of(const std::shared_ptr<const Sprite>& sprite) {
    if (std::max(sprite->size().x, sprite->size().y) <= kThumbnailSide) {
        return sprite;
    }
    Image small = texels_of(sprite->image(), kThumbnailSide);
    std::ranges::transform(small.pixels(), small.pixels().begin(), unpremultiplied);
    return std::make_shared<const Sprite>(sprite->source(), std::move(small));
}

}  // namespace

void PalettePictures::start(const std::string& source) {
    loading_[source] = in_background([source]() -> Picture {
        try {
            const std::shared_ptr<const Sprite> sprite = load_sprite(source);
            return {sprite, thumbnail_of(sprite)};
        } catch (const Error&) {
            return {};
        }
    });
}

PalettePictures::Picture PalettePictures::find(const std::string& source) {
    for (auto each = loading_.begin(); each != loading_.end();) {
        if (is_ready(each->second)) {
            loaded_.try_emplace(each->first, each->second.get());
            each = loading_.erase(each);
        } else {
            ++each;
        }
    }
    if (const auto found = loaded_.find(source); found != loaded_.end()) {
        return found->second;
    }
    const std::size_t most = source.starts_with(kBuiltinPrefix) ? kMostBuiltinsAtOnce : 1;
    if (loading_.size() < most && !loading_.contains(source)) {
        start(source);
    }
    return {};
}

PalettePictures::Picture PalettePictures::wait_for(const std::string& source) {
    if (source.starts_with(kBuiltinPrefix) && !loaded_.contains(source)) {
        if (!loading_.contains(source)) {
            start(source);
        }
        loading_[source].wait();
    }
    return find(source);
}

void PalettePictures::add(const std::string& source, const std::shared_ptr<const Sprite>& sprite) {
    loaded_[source] = {sprite, sprite};
}

}  // namespace shatterbox
