#include "image/jpeg_writer.hpp"

#if SHATTERBOX_HAS_JPEG
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "platform/bytes.hpp"
#include "platform/owned.hpp"
#endif

namespace shatterbox {

#if SHATTERBOX_HAS_JPEG
namespace {

struct JpegWriting {
    jpeg_error_mgr errors;
    std::jmp_buf landing;
    jpeg_decompress_struct from;
    jpeg_compress_struct to;
    unsigned char* bytes;
    unsigned long length;
};

/// libjpeg reports a fault by a jump that runs no destructor, so `calls` must own nothing.
template <class Calls>
bool succeeds(JpegWriting& jpeg, const Calls& calls) {
    if (setjmp(jpeg.landing) != 0) {
        return false;
    }
    jpeg_create_decompress(&jpeg.from);
    jpeg_create_compress(&jpeg.to);
    jpeg_mem_dest(&jpeg.to, &jpeg.bytes, &jpeg.length);
    calls(jpeg.from, jpeg.to);
    jpeg_finish_compress(&jpeg.to);
    return true;
}

template <class Calls>
std::optional<std::string> written_by(const Calls& calls) {
    JpegWriting jpeg{};
    const Owned<jpeg_decompress_struct, jpeg_destroy_decompress> reading(&jpeg.from);
    const Owned<jpeg_compress_struct, jpeg_destroy_compress> writing(&jpeg.to);
    jpeg.from.err = jpeg.to.err = jpeg_std_error(&jpeg.errors);
    jpeg.from.client_data = jpeg.to.client_data = &jpeg;
    jpeg.errors.error_exit = [](j_common_ptr common) {
        std::longjmp(static_cast<JpegWriting*>(common->client_data)->landing, 1);
    };
    jpeg.errors.output_message = [](j_common_ptr) {};
    const bool is_whole = succeeds(jpeg, calls);
    if (jpeg.to.dest != nullptr) {
        jpeg.to.dest->term_destination(
            &jpeg.to);  // After a fault too, it says where its bytes are.
    }
    const std::unique_ptr<unsigned char, decltype(&std::free)> owned(jpeg.bytes, std::free);
    return is_whole ? std::optional(std::string(jpeg.bytes, jpeg.bytes + jpeg.length))
                    : std::nullopt;
}

void keep_bare(jpeg_compress_struct& to) {
    to.write_JFIF_header = FALSE;
    to.write_Adobe_marker = FALSE;
    to.optimize_coding = TRUE;
}

}  // namespace

std::optional<std::string> copy_jpeg_coefficients(std::string_view jpeg, JpegExtent extent) {
    return written_by([&](jpeg_decompress_struct& from, jpeg_compress_struct& to) {
        jpeg_mem_src(&from, unsigned_data(jpeg), static_cast<unsigned>(jpeg.size()));
        jpeg_read_header(&from, TRUE);
        jvirt_barray_ptr* coefficients = jpeg_read_coefficients(&from);
        jpeg_copy_critical_parameters(&from, &to);
        if (extent == JpegExtent::WholeBlocks) {
            to.image_width = (to.image_width + DCTSIZE - 1) / DCTSIZE * DCTSIZE;
            to.image_height = (to.image_height + DCTSIZE - 1) / DCTSIZE * DCTSIZE;
        }
        keep_bare(to);
        jpeg_write_coefficients(&to, coefficients);
    });
}

std::optional<std::string> encode_jpeg(const Image& image) {
    constexpr int kQuality = 95;
    return written_by([&](jpeg_decompress_struct& /*from*/, jpeg_compress_struct& to) {
        to.image_width = image.size().x;
        to.image_height = image.size().y;
        to.input_components = sizeof(Rgba);
        to.in_color_space = JCS_EXT_RGBA;
        jpeg_set_defaults(&to);
        jpeg_set_quality(&to, kQuality, TRUE);
        to.comp_info[0].h_samp_factor = to.comp_info[0].v_samp_factor = 1;  // Colour at full size.
        keep_bare(to);
        jpeg_start_compress(&to, TRUE);
        for (int y = 0; y < image.size().y; ++y) {
            // libjpeg does not write to them.
            auto* samples = reinterpret_cast<JSAMPROW>(const_cast<Rgba*>(image.row(y).data()));
            jpeg_write_scanlines(&to, &samples, 1);
        }
    });
}
#else
std::optional<std::string> copy_jpeg_coefficients(std::string_view /*jpeg*/,
                                                  JpegExtent /*extent*/) {
    return std::nullopt;
}

std::optional<std::string> encode_jpeg(const Image& /*image*/) {
    return std::nullopt;
}
#endif

}  // namespace shatterbox
