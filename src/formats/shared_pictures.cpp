#include "formats/shared_pictures.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/base64.hpp"
#include "formats/shared_level.hpp"
#include "formats/sprite_file.hpp"
#include "image/bare_file.hpp"
#include "image/codec.hpp"

namespace shatterbox {

void unpack_pictures(JsonReader& top, const std::string& file, ScenePictures& pictures) {
    pictures.seal(kMaxSharedPixels);
    std::int64_t pixels_left = kMaxSharedPixels;
    WorkBudget budget(kSharedDecoding);
    int number = 0;
    // An object may have a crack map as well as a picture.
    for (JsonReader& entry :
         top.list("pictures", 2 * kMaxSharedObjects).value_or(std::vector<JsonReader>())) {
        pictures.check_not_cancelled();
        const std::string name = entry.required("name", entry.text("name"));
        const std::string bytes =
            from_base64(entry.required("data", entry.text("data"))).value_or("");
        entry.finish();
        // Its own name is never used as a path, and nothing can be at this one.
        const std::string source = fmt::format("{}/picture-{}", file, ++number);
        Image image =
            decode_png_or_jpeg(bytes, source, pixels_left, {budget, "a shared level's pictures"})
                .image;
        pixels_left -= std::ssize(image.pixels());
        pictures.carry(name,
                       std::make_shared<const Sprite>(source, std::move(image),
                                                      Extraction{.jpeg = kept_if_jpeg(bytes)}));
    }
}

Json packed_picture(const std::string& name, const Sprite& sprite) {
    const std::shared_ptr<const std::string>& jpeg = sprite.extraction().jpeg;
    return {{"name", name},
            {"data", to_base64(bare_file_of(sprite.image(), jpeg ? std::string_view(*jpeg) : ""))}};
}

}  // namespace shatterbox
