#include "formats/scene_pictures.hpp"
#include <fmt/core.h>
#include "formats/image_path.hpp"
#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "image/codec.hpp"
#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "text/installed_fonts.hpp"

namespace shatterbox {
namespace fs = std::filesystem;

std::string ScenePictures::source_of(const std::string& written) const {
    if (std::string name = folded(written); name.starts_with(kBuiltinPrefix)) {
        return name;
    }
    if (is_sealed_) {
        throw Error("a shared level may use only the pictures that it carries, and built-in ones");
    }
    if (std::error_code missing; names_text(written) && !fs::exists(folder_ / written, missing)) {
        return written;
    }
    if (written.empty() || written.find('\0') != std::string::npos) {
        throw Error("it is not a file's name");
    }
    std::error_code missing;
    fs::path file = locate_image(folder_, written);
    const auto look_also_in = [&](const fs::path& folder) {
        if (!fs::exists(file, missing)) {
            const fs::path found = locate_entry(folder, file.filename());
            file = fs::exists(found, missing) ? found : file;
        }
    };
    // Such as "../art/a.png" or "D:/a.png", which mean nothing on another machine.
    const bool is_elsewhere = has_signature(written, "..|/|\\|?:/|?:\\");
    if (may_be_gathered_ || is_elsewhere) {
        look_also_in(folder_);
    }
    // Nobody chose that folder, so nobody thinks of it when they move a scene.
    if (const fs::path pasted = pasted_folder();
        file.parent_path().filename() == pasted.filename()) {
        look_also_in(pasted);
    }
    if (is_elsewhere && !fs::exists(file, missing)) {
        throw Error(fmt::format("{}: cannot open the file: No such file. Put {} beside the scene",
                                written, file.filename().string()));
    }
    if (is_stream(file)) {
        throw Error(file.string() +
                    ": it is a pipe or a device, and not a file");  // Reading might never end.
    }
    return file.string();
}

void ScenePictures::check_not_cancelled() const {
    if (options_.stop.stop_requested()) {
        throw Error("loading was cancelled");
    }
}

void ScenePictures::carry(const std::string& written, std::shared_ptr<const Sprite> sprite) {
    pixels_ += std::ssize(sprite->image().pixels());
    by_written_[{written, {}}] = std::move(sprite);
}

std::string ScenePictures::over_the_limit() const {
    return fmt::format("with it, the scene's pictures pass the limit of {} megapixels in all",
                       most_pixels_ / 1'000'000);
}

bool ScenePictures::expect(const std::string& written) {
    constexpr std::size_t kHeaderBytes = std::size_t{256} << 10U;
    if (const fs::path file = tidied(full_path(written, folder_));
        !is_sealed_ && expected_.insert(file).second) {
        expected_pixels_ += stated_pixels(peek_file(file, kHeaderBytes), written);
    }
    return expected_pixels_ <= most_pixels_;
}

std::shared_ptr<const Sprite> ScenePictures::counted(std::shared_ptr<const Sprite> sprite) {
    pixels_ += std::ssize(sprite->image().pixels());
    if (pixels_ > most_pixels_) {
        throw Error(over_the_limit());
    }
    return sprite;
}

std::shared_ptr<const Sprite> ScenePictures::load_in_its_font(const std::string& source,
                                                              PictureOptions options) const {
    if (names_text(source) && names_font_file(options.font)) {
        std::error_code missing;
        const fs::path file = locate_image(folder_, options.font);
        const fs::path gathered = locate_entry(folder_, file.filename());
        options.font =
            full_path(!fs::exists(file, missing) && fs::exists(gathered, missing) ? gathered : file)
                .string();
    }
    try {
        return load_sprite(source, options);
    } catch (const FontError& error) {
        if (!allows_placeholders_) {
            throw;
        }
        return text_in_own_font(source, options, error.what());
    }
}

std::shared_ptr<const Sprite> ScenePictures::load(const std::string& written,
                                                  const PictureOptions& options) {
    std::shared_ptr<const Sprite>& sprite = by_written_[{written, options.arguments()}];
    if (sprite) {
        return sprite;
    }
    if (options.crop || options.colour_key) {  // A sheet is read once for all its cells.
        return sprite = counted(part_of(load(written, options.of_whole()), options));
    }
    const std::string source = source_of(written);
    std::shared_ptr<const Sprite>& same_file =
        by_file_[{fs::path(source).lexically_normal().string(), options.arguments()}];
    if (!same_file) {
        same_file = counted(load_in_its_font(source, options));
    }
    return sprite = same_file;
}

std::shared_ptr<const Sprite> ScenePictures::load(const std::string& written,
                                                  const JsonReader& place, std::string_view key,
                                                  const PictureOptions& options) {
    check_not_cancelled();
    try {
        return load(written, options);
    } catch (const Error& error) {
        if (!allows_placeholders_ || is_sealed_ || pixels_ > most_pixels_ || written.empty() ||
            folded(written).starts_with(kBuiltinPrefix) || names_text(written)) {
            place.fail(key, fmt::format("cannot be used: {}", error.what()));
        }
        return by_written_[{written, options.arguments()}] =
                   placeholder_for(locate_image(folder_, written).string(), options, error.what());
    }
}

const Sprite* ScenePictures::find(const std::string& written, const PictureOptions& options) const {
    const auto found = by_written_.find({written, options.arguments()});
    return found != by_written_.end() ? found->second.get() : nullptr;
}

void ScenePictures::add_warnings_to(Scene& scene) const {
    for (const auto& [key, sprite] : by_written_) {
        if (sprite) {
            scene.warn_of(*sprite);
        }
    }
}

}  // namespace shatterbox
