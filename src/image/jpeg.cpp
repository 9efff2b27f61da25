#include <array>
#include <cstdio>
#include <vector>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

// Its codes depend on what jpeglib.h defines.
#include <jerror.h>

#include "image/decoders.hpp"
#include "image/long_jump.hpp"
#include "image/orientation.hpp"

namespace shatterbox {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;
/// Encoders write about ten. Each is a pass over the whole picture, however few bytes it has.
constexpr int kMaxScans = 256;

/// After any other warning, libjpeg makes up pixels.
bool is_harmless(int warning) {
    return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR ||
           warning == JWRN_ADOBE_XFORM || warning == JWRN_NOT_SEQUENTIAL;
}

/// Adobe's programs store each ink inverted, and mark the file as theirs.
void convert_inks(std::span<Rgba> row, bool inverted) {
    const unsigned flip = inverted ? 0 : 255;
    for (Rgba& pixel : row) {
        pixel = from_inks(pixel.r ^ flip, pixel.g ^ flip, pixel.b ^ flip, pixel.a ^ flip);
    }
}

class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader(JpegReader&&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    JpegReader& operator=(JpegReader&&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    Image read(std::string_view bytes, SizeLimit limit) {
        call([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.progress = &progress_;
            jpeg_mem_src(&jpeg_, unsigned_data(bytes), bytes.size());
            jpeg_save_markers(&jpeg_, kExifMarker, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        const Pixel size = limit.check(jpeg_.image_width, jpeg_.image_height);
        if (bytes.find("\xff\xd9", bytes.size() - jpeg_.src->bytes_in_buffer) ==
            std::string_view::npos) {
            throw Truncated();  // It has no end marker.
        }
        const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
        jpeg_.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
        UprightImage image(size, orientation());
        std::vector<Rgba> row(size.x);
        auto* samples = reinterpret_cast<JSAMPROW>(row.data());
        call([&] { jpeg_start_decompress(&jpeg_); });
        for (int y = 0; y < size.y; ++y) {
            call([&] { jpeg_read_scanlines(&jpeg_, &samples, 1); });
            if (has_inks) {
                convert_inks(row, jpeg_.saw_Adobe_marker != 0);
            }
            image.put({0, y}, row);
        }
        call([&] { jpeg_finish_decompress(&jpeg_); });
        return std::move(image).finish();
    }

private:
    template <class Calls>
    void call(const Calls& calls) {
        if (!finishes(landing_, calls)) {
            throw_fault();
        }
    }

    [[noreturn]] void throw_fault() {
        if (jpeg_.input_scan_number > kMaxScans) {
            throw Damaged("it has too many scans");
        }
        switch (errors_.msg_code) {
            case JWRN_JPEG_EOF:
                throw Truncated();
            case JERR_OUT_OF_MEMORY:
                throw std::bad_alloc();
            case JERR_BAD_PRECISION:
            case JERR_SOF_UNSUPPORTED:
                throw Refused("it is a lossless or 12-bit JPEG; save it as PNG or ordinary JPEG");
            default:
                std::array<char, JMSG_LENGTH_MAX> message{};
                errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
                throw Damaged(message.data());
        }
    }

    [[nodiscard]] int orientation() const {
        for (auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data),
                                        marker->data_length);
            if (data.starts_with("Exif")) {
                return exif_orientation(data);
            }
        }
        return kStoredUpright;
    }

    [[noreturn]] static void on_error(j_common_ptr jpeg) {
        std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->landing_, 1);
    }

    static void on_message(j_common_ptr jpeg, int level) {
        const bool is_warning = level < 0;
        if (is_warning && !is_harmless(jpeg->err->msg_code)) {
            on_error(jpeg);
        }
    }

    static void on_progress(j_common_ptr jpeg) {
        if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > kMaxScans) {
            on_error(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf landing_{};
};

}  // namespace

bool is_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8");
}

Image decode_jpeg(std::string_view bytes, SizeLimit limit) {
    return JpegReader().read(bytes, limit);
}

}  // namespace shatterbox
