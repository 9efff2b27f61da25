#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include <string>
#include "image/image.hpp"

// What the decoders share. decode_image words their faults for the user.
namespace shatterbox {

/// The file ends before its contents do.
class Truncated : public std::exception {};

/// The file breaks its format's rules. The text is the detail.
class Damaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The file may be sound, but it is too large or of a kind that we do not read.
class Refused : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class TooLarge : public Refused {
public:
    TooLarge(const std::string& message, std::int64_t pixel_count)
        : Refused(message), pixels(pixel_count) {}

    std::int64_t pixels;
};

class SizeLimit {
public:
    explicit SizeLimit(std::int64_t max_pixels) : max_pixels_(max_pixels) {}

    /// The size that a header states. Throws if it is empty or too large.
    Pixel check(std::int64_t width, std::int64_t height) const;  // NOLINT(modernize-use-nodiscard)

private:
    std::int64_t max_pixels_;
};

inline bool has_at(std::string_view bytes, std::size_t offset, std::string_view text) {
    return offset <= bytes.size() && bytes.substr(offset).starts_with(text);
}

inline std::uint8_t byte_at(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint8_t>(bytes[offset]);
}

inline const std::uint8_t* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

/// A sample from 0 to `max`, as the nearest level from 0 to 255.
inline std::uint8_t to_level(std::uint64_t sample, std::uint64_t max) {
    return static_cast<std::uint8_t>((sample * 255 + max / 2) / max);
}

/// Sample `index` of a row whose samples have `bits` each, high bits first.
inline std::uint32_t packed_sample(const std::uint8_t* row, std::size_t index, unsigned bits) {
    const std::size_t first = index * bits;
    const std::size_t end = first + bits;
    std::uint64_t window = 0;
    for (std::size_t at = first / 8; at * 8 < end; ++at) {
        window = window << 8U | row[at];
    }
    return static_cast<std::uint32_t>(window >> (-end % 8) & ((std::uint64_t{1} << bits) - 1));
}

/// Each argument is how much light its ink lets through, so 255 is no ink.
inline Rgba from_inks(unsigned cyan, unsigned magenta, unsigned yellow, unsigned black) {
    constexpr unsigned kWhite = 255 * 255;
    return {to_level(cyan * black, kWhite), to_level(magenta * black, kWhite),
            to_level(yellow * black, kWhite), 255};
}

/// A colour that was multiplied by its alpha, as it was before.
Rgba unpremultiplied(Rgba colour);

/// Many programs fill a fourth channel that they do not use with zeros. Makes such an image opaque,
/// and says whether it was one.
bool fill_unused_alpha(Image& image);

}  // namespace shatterbox
