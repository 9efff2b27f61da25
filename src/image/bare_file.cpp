#include "image/bare_file.hpp"

#include "image/codec.hpp"
#include "image/jpeg_writer.hpp"
#include "platform/bytes.hpp"
#include "platform/error.hpp"

namespace shatterbox {
namespace {

/// As a PNG, a photo of this many pixels takes about 2 MB.
constexpr std::ptrdiff_t kLargestPhotoAsPng = 1'000'000;
/// Levels by which a JPEG's ringing may move a pixel, at a usual quality.
constexpr int kMostRinging = 48;

std::string with_only_critical_chunks(std::string_view png) {
    constexpr std::size_t kSignatureBytes = 8;
    ByteReader reader(png);
    std::string kept(reader.take(kSignatureBytes));
    while (!reader.rest().empty()) {
        const std::string_view chunk = reader.take(12 + std::uint64_t{ByteReader(reader).big(4)});
        kept += chunk[4] <= 'Z' ? chunk : "";
    }
    return kept;
}

/// An image of no size if it cannot be read.
Image pixels_of_jpeg(const std::optional<std::string>& jpeg) {
    try {
        return decode_png_or_jpeg(jpeg.value_or(""), "").image;
    } catch (const Error&) {
        return {};
    }
}

/// An encoder fills its last blocks by repeating the edge. A lossless crop leaves in them a strip
/// of what was cut off.
bool hides_a_strip(std::string_view jpeg, Pixel size) {
    if (size % 8 == Pixel(0)) {
        return false;
    }
    const Image whole = pixels_of_jpeg(copy_jpeg_coefficients(jpeg, JpegExtent::WholeBlocks));
    for (int y = 0; y < whole.size().y; ++y) {
        const std::span<const Rgba> shown = whole.row(std::min(y, size.y - 1));
        for (int x = y < size.y ? size.x : 0; x < whole.size().x; ++x) {
            if (difference(whole.row(y)[x], shown[std::min(x, size.x - 1)]) > kMostRinging) {
                return true;
            }
        }
    }
    return whole.pixels().empty();
}

}  // namespace

std::string bare_file_of(const Image& image, std::string_view jpeg) {
    const bool is_opaque =
        std::ranges::all_of(image.pixels(), [](Rgba pixel) { return pixel.a == 255; });
    if (!jpeg.empty() && is_opaque) {
        // One that is bare already has been through here, and must lose nothing more.
        if (std::optional<std::string> copy = copy_jpeg_coefficients(jpeg);
            copy && pixels_of_jpeg(copy) == image &&
            (copy == jpeg || !hides_a_strip(jpeg, image.size()))) {
            return *std::move(copy);
        }
        if (std::optional<std::string> again = std::ssize(image.pixels()) > kLargestPhotoAsPng
                                                   ? encode_jpeg(image)
                                                   : std::nullopt) {
            return *std::move(again);
        }
    }
    return with_only_critical_chunks(encode_png(image));
}

}  // namespace shatterbox
