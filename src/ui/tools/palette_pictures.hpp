#pragma once

#include <future>
#include <map>
#include <memory>
#include <string>

#include "scene/sprite.hpp"

namespace shatterbox {

/// The pictures of the Place tool. Other threads decode and shrink them, so that no frame waits.
class PalettePictures {
public:
    struct Picture {
        std::shared_ptr<const Sprite> sprite{};  ///< Null if the file is no longer a picture.
        std::shared_ptr<const Sprite> thumbnail{};
    };

    /// Empty while it loads.
    Picture find(const std::string& source);
    /// As find, but it waits for a built-in picture.
    Picture wait_for(const std::string& source);
    /// For one that is loaded already.
    void add(const std::string& source, const std::shared_ptr<const Sprite>& sprite);
    [[nodiscard]] bool loading() const { return !loading_.empty(); }

private:
    void start(const std::string& source);

    std::map<std::string, Picture> loaded_;
    std::map<std::string, std::future<Picture>> loading_;
};

}  // namespace shatterbox
