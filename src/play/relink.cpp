#include "play/relink.hpp"

#include <utility>

#include "formats/image_path.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "scene/scene_contents.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

FoundPictures find_pictures(const std::vector<std::shared_ptr<const Sprite>>& missing,
                            const std::string& source, const fs::path& file) {
    FoundPictures found;
    for (const std::shared_ptr<const Sprite>& placeholder : missing) {
        const bool is_chosen = placeholder->source() == source;
        const fs::path likely =
            is_chosen ? file
                      : locate_image(file.parent_path(),
                                     fs::path(placeholder->source()).filename().string());
        try {
            found.emplace(placeholder,
                          load_sprite(likely.string(), placeholder->extraction().options));
        } catch (const Error&) {
            if (is_chosen) {
                throw;
            }
        }
    }
    return found;
}

Scene relinked(Scene scene, const FoundPictures& found) {
    for_each_object(scene, [&](SceneObject& object) {
        if (object.awaits_height() && found.contains(object.sprite)) {
            object.height = height_to_fit(*found.at(object.sprite));
        }
    });
    return with_pictures_swapped(std::move(scene), [&](const auto& picture) {
        return found.contains(picture) ? found.at(picture) : picture;
    });
}

}  // namespace shatterbox
