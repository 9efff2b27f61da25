#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "image/decoders.hpp"
#include "image/orientation.hpp"
#include "image/tiff_colours.hpp"
#include "image/tiff_file.hpp"

namespace shatterbox {
namespace {

using namespace std::string_view_literals;

/// The unit in which a page is read: a tile, a strip, or a row where strips allow that.
class Blocks {
public:
    Blocks(const TiffFile& file, Pixel page, unsigned planes, SizeLimit limit)
        : file_(&file), tiled_(TIFFIsTiled(file.get()) != 0), size_(page.x, 1) {
        if (tiled_) {
            size_ = limit.check(file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                                file.tag<std::uint32_t>(TIFFTAG_TILELENGTH));
        } else if (planes > 1 ||
                   file.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_PACKBITS) {
            size_.y = static_cast<int>(std::clamp<std::uint32_t>(
                file.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, page.y));
        }
        stride_ = tiled_ ? TIFFTileRowSize(file.get()) : TIFFScanlineSize(file.get());
        file.check(stride_ > 0);
        planes_.resize(planes);
        for (std::vector<std::uint8_t>& plane : planes_) {
            plane.resize(stride_ * size_.y);
        }
        rows_.resize(planes);
    }

    [[nodiscard]] Pixel size() const { return size_; }

    void read(Pixel corner) {
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            file_->check(read_plane(corner, static_cast<std::uint16_t>(plane)) > 0);
        }
    }

    /// Row `y` of the last block, in each plane.
    std::span<const std::uint8_t* const> rows(int y) {
        std::ranges::transform(planes_, rows_.begin(),
                               [&](const auto& plane) { return &plane[y * stride_]; });
        return rows_;
    }

private:
    tmsize_t read_plane(Pixel corner, std::uint16_t plane) {
        TIFF* tiff = file_->get();
        std::vector<std::uint8_t>& to = planes_[plane];
        if (tiled_) {
            return TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, corner.x, corner.y, 0, plane),
                                       to.data(), std::ssize(to));
        }
        return size_.y == 1 ? TIFFReadScanline(tiff, to.data(), corner.y, plane)
                            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, corner.y, plane),
                                                   to.data(), std::ssize(to));
    }

    const TiffFile* file_;
    bool tiled_;
    Pixel size_;
    tmsize_t stride_ = 0;
    std::vector<std::vector<std::uint8_t>> planes_;
    std::vector<const std::uint8_t*> rows_;
};

Image read_samples(const TiffFile& file, const TiffColours& colours, Pixel size, SizeLimit limit) {
    Blocks blocks(file, size, colours.planes(), limit);
    UprightImage image(size, file.tag<std::uint16_t>(TIFFTAG_ORIENTATION));
    std::vector<Rgba> row;
    for (Pixel corner{}; corner.y < size.y; corner.y += blocks.size().y) {
        for (corner.x = 0; corner.x < size.x; corner.x += blocks.size().x) {
            blocks.read(corner);
            const Pixel used = glm::min(blocks.size(), size - corner);
            row.resize(used.x);
            for (int y = 0; y < used.y; ++y) {
                colours.convert(blocks.rows(y), row);
                image.put(corner + Pixel(0, y), row);
            }
        }
    }
    return std::move(image).finish();
}

/// For YCbCr and LogLuv, which have no alpha for libtiff to premultiply.
Image read_converted(const TiffFile& file, Pixel size, SizeLimit limit) {
    std::array<char, 1024> obstacle{};
    if (TIFFRGBAImageOK(file.get(), obstacle.data()) == 0) {
        throw Refused("its kind of TIFF colours is not supported; save it as RGB");
    }
    if (TIFFIsTiled(file.get()) != 0) {
        limit.check(file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                    file.tag<std::uint32_t>(TIFFTAG_TILELENGTH));
    }
    // Asking for the file's own orientation gets the rows as they are stored.
    const int orientation = file.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    Image image(size);
    file.check(TIFFReadRGBAImageOriented(file.get(), size.x, size.y,
                                         reinterpret_cast<std::uint32_t*>(image.pixels().data()),
                                         orientation, 1) != 0);
    if constexpr (std::endian::native == std::endian::big) {
        for (Rgba& pixel : image.pixels()) {
            pixel = {pixel.a, pixel.b, pixel.g, pixel.r};
        }
    }
    return turned_upright(std::move(image), orientation);
}

void check_kind(const TiffFile& file) {
    const std::uint8_t* dng_version = nullptr;
    if (TIFFGetField(file.get(), TIFFTAG_DNGVERSION, &dng_version) != 0 ||
        file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_CFA) {
        throw Refused("it is a camera raw file (DNG); export it as JPEG, PNG or TIFF");
    }
    if (const auto codec = file.tag<std::uint16_t>(TIFFTAG_COMPRESSION);
        TIFFIsCODECConfigured(codec) == 0) {
        throw Refused(fmt::format(
            "its TIFF compression, number {}, is not supported; save it with LZW or ZIP", codec));
    }
}

}  // namespace

bool is_tiff(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Image decode_tiff(std::string_view bytes, SizeLimit limit) {
    TiffFile file(bytes);
    check_kind(file);
    const Pixel size = limit.check(file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                   file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    TiffFile(bytes).require_all_pages();
    const std::optional<TiffColours> colours = TiffColours::of(file);
    file.start_pixels();
    return colours ? read_samples(file, *colours, size, limit) : read_converted(file, size, limit);
}

}  // namespace shatterbox
