#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"
#include "image/long_jump.hpp"
#include "image/orientation.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";

Pixel read_size(std::string_view bytes, SizeLimit limit) {
    ByteReader reader(bytes, kSignature.size() + 4);
    const std::string_view type = reader.take(4);
    if (type == "CgBI") {
        throw Refused("it is Apple's variant of PNG for iOS apps; export it as a standard PNG");
    }
    if (type != "IHDR") {
        throw Damaged("it has no header");
    }
    const std::uint32_t width = reader.big(4);
    return limit.check(width, reader.big(4));
}

/// Follows the chunks to the closing one, and gives the EXIF data among them.
std::string_view walk_chunks(std::string_view bytes) {
    ByteReader reader(bytes, kSignature.size());
    std::string_view exif;
    for (std::string_view type; type != "IEND";) {
        const std::uint32_t length = reader.big(4);
        type = reader.take(4);
        const std::string_view data = reader.take(length);
        reader.skip(4);  // The checksum, which libpng tests.
        if (type == "eXIf") {
            exif = data;
        }
    }
    return exif;
}

class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    PngReader(const PngReader&) = delete;
    PngReader(PngReader&&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    PngReader& operator=(PngReader&&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read_into(Image& image) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        if (!finishes(landing_, [&] { read_rows(image); })) {
            throw Damaged(message_.data());
        }
    }

private:
    void read_rows(Image& image) {
        png_set_read_fn(png_, this, on_read);
        // Skips every chunk that the pixels do not need, so a bad colour profile does no harm.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < image.size().y; ++y) {
                png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y).data()), nullptr);
            }
        }
        png_read_end(png_, nullptr);
    }

    static void on_read(png_structp png, png_bytep to, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            png_error(png, "its pixels end early");
        }
        std::memcpy(to, rest.data(), count);
        rest.remove_prefix(count);
    }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        auto& self = *static_cast<PngReader*>(png_get_error_ptr(png));
        std::snprintf(self.message_.data(), self.message_.size(), "%s", message);
        std::longjmp(self.landing_, 1);
    }

    /// libpng would go on without the transparency, or with pixels that fail their checksum.
    static void on_warning(png_structp png, png_const_charp message) {
        const std::string_view text = message;
        if (text == "tRNS: CRC error" || text == "IDAT: incorrect data check") {
            on_error(png, message);
        }
    }

    std::string_view rest_;
    std::jmp_buf landing_{};
    std::array<char, 256> message_{};
    png_structp png_;
    png_infop info_;
};

}  // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with(kSignature) || kSignature.starts_with(bytes);
}

Image decode_png(std::string_view bytes, SizeLimit limit) {
    const Pixel size = read_size(bytes, limit);
    const std::string_view exif = walk_chunks(bytes);
    Image image(size);
    PngReader(bytes).read_into(image);
    return turned_upright(std::move(image), exif_orientation(exif));
}

}  // namespace shatterbox
