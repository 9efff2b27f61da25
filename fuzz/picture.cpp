// Any bytes are either a picture within the limits, or refused by name.

#include <cstdlib>

#include "image/codec.hpp"
#include "platform/error.hpp"
#include "target.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shatterbox;
    constexpr std::int64_t kMaxPixels = 1 << 16;  // Larger pictures would only slow the search.
    // ffmpeg is slow to start, and its crash would be only a refusal. Its fallbacks run instead.
    setenv("PATH", "", 1);
    try {
        const int frame = static_cast<int>(size % 3);
        const Image image =
            decode_picture({reinterpret_cast<const char*>(data), size}, "fuzz", frame, kMaxPixels)
                .image;
        require(!image.pixels().empty(), "a picture has pixels");
        require(std::ssize(image.pixels()) <= kMaxPixels, "a picture is within the limit");
    } catch (const Error& error) {
        require(std::string_view(error.what()).starts_with("fuzz: "), "a refusal names the file");
    }
    return 0;
}
