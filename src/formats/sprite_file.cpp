#include "formats/sprite_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "image/codec.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxImageBytes = std::size_t{1} << 30U;

Image load_image(const std::string& source) {
    if (!source.starts_with(kBuiltinPrefix)) {
        // A large file is judged by its start before all of it is read. A pipe has no size.
        constexpr std::size_t kHeaderBytes = std::size_t{4} << 20U;
        std::error_code no_size;
        if (std::filesystem::file_size(source, no_size) > 4 * kHeaderBytes && !no_size) {
            check_image_header(peek_file(source, kHeaderBytes), source);
        }
        return decode_image(read_file(source, kMaxImageBytes), source);
    }
    const auto bytes =
        find_embedded(fmt::format("assets/sprites/{}.png", source.substr(kBuiltinPrefix.size())));
    if (!bytes) {
        throw Error(fmt::format("{}: no such sprite; the built-in ones are {}", source,
                                fmt::join(builtin_names("assets/sprites/", ".png"), ", ")));
    }
    return decode_image(*bytes, source);
}

}  // namespace

std::vector<std::string> builtin_names(std::string_view folder, std::string_view extension) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.starts_with(folder) && file.path.ends_with(extension)) {
            names.emplace_back(file.path.substr(
                folder.size(), file.path.size() - folder.size() - extension.size()));
        }
    }
    return names;
}

std::shared_ptr<const Sprite> load_sprite(const std::string& source) {
    return std::make_shared<const Sprite>(source, load_image(source));
}

}  // namespace shatterbox
