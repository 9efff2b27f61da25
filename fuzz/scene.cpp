// Any text is either a scene or refused with an Error.

#include "formats/scene_file.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "target.hpp"

// These two replace the project's own, so that a scene opens no file and decodes no picture.
std::string shatterbox::read_file(const std::filesystem::path& path, std::size_t /*max_bytes*/) {
    if (path.extension() != ".png") {
        throw Error(path.string() + ": no such file");
    }
    return {};
}

shatterbox::Image shatterbox::decode_image(std::string_view /*bytes*/, const std::string& /*name*/,
                                           std::int64_t /*max_pixels*/) {
    return Image({3, 2}, {255, 255, 255, 255});
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shatterbox;
    try {
        parse_scene({reinterpret_cast<const char*>(data), size}, "fuzz.json");
    } catch (const Error& error) {
        require(*error.what() != '\0', "a refusal has a message");
    }
    return 0;
}
