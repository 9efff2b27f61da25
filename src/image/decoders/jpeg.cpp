// SDL2_image takes CMYK for RGB, and makes up what a damaged file lacks.

#include <csetjmp>
#include <cstdio>
#include <utility>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

// Its codes depend on what jpeglib.h defines.
#include <jerror.h>

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

/// Encoders write about ten. Each is a pass over the whole picture, however few bytes it has.
constexpr int kMaxScans = 256;

constexpr double kWorkPerJpegPixel = 8;
/// For each block of a scan. Arithmetic coding can make every coefficient costly with no bytes.
constexpr double kWorkPerBlock = 80;
constexpr double kWorkPerArithmeticBlock = 10'000;

struct Jpeg : jpeg_decompress_struct {
    jpeg_error_mgr errors;
    jpeg_progress_mgr monitor;
    std::jmp_buf landing;
    bool ran_out;  ///< libjpeg then supplies the end marker itself.
    WorkMeter meter;
    int scans_paid_for;
};

[[noreturn]] void on_fault(j_common_ptr common) {
    std::longjmp(static_cast<Jpeg*>(common->client_data)->landing, 1);
}

/// After any warning but these, libjpeg makes up pixels.
void on_warning(j_common_ptr common, int level) {
    constexpr std::array kHarmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM,
                                   JWRN_NOT_SEQUENTIAL,  JWRN_BOGUS_ICC,  JWRN_JPEG_EOF};
    static_cast<Jpeg*>(common->client_data)->ran_out |= common->err->msg_code == JWRN_JPEG_EOF;
    if (level < 0 && std::ranges::count(kHarmless, common->err->msg_code) == 0) {
        on_fault(common);
    }
}

void on_progress(j_common_ptr common) {
    Jpeg& jpeg = *static_cast<Jpeg*>(common->client_data);
    if (std::exchange(jpeg.scans_paid_for, jpeg.input_scan_number) == jpeg.input_scan_number) {
        return;
    }
    const double blocks = 1.0 * jpeg.MCUs_per_row * jpeg.MCU_rows_in_scan * jpeg.blocks_in_MCU;
    if (jpeg.input_scan_number > kMaxScans ||
        !jpeg.meter.try_spend(blocks *
                              (jpeg.arith_code != 0 ? kWorkPerArithmeticBlock : kWorkPerBlock))) {
        on_fault(common);
    }
}

/// libjpeg reports a fault by a jump that runs no destructor, so `calls` must own nothing.
template <class Calls>
void call(Jpeg& jpeg, const Calls& calls) {
    if (setjmp(jpeg.landing) == 0) {
        calls();
        return;
    }
    jpeg.meter.spend(0);  // It throws if the fault was a lack of budget.
    const int code = jpeg.errors.msg_code;
    ensure_whole(!jpeg.ran_out);
    refuse_if(code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED,
              "it is a lossless or 12-bit JPEG; save it as PNG or ordinary JPEG");
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg.errors.format_message(reinterpret_cast<j_common_ptr>(&jpeg), message.data());
    throw Damaged(jpeg.input_scan_number > kMaxScans ? "it has too many scans" : message.data());
}

/// libjpeg takes a file that ends between scans, and arithmetic coding that ends anywhere.
bool has_every_scan(const Jpeg& jpeg) {
    bool has_all = jpeg.arith_code == 0;
    for (int channel = 0; channel < jpeg.num_components; ++channel) {
        has_all = has_all && jpeg.comp_info[channel].quant_table != nullptr &&
                  (jpeg.progressive_mode == 0 ||
                   std::ranges::count(jpeg.coef_bits[channel], 0) == DCTSIZE2);
    }
    return has_all;
}

/// To keep a marker, libjpeg goes through all that it has kept.
void pay_for_markers(std::string_view bytes, WorkMeter meter) {
    constexpr double kWorkPerPair = 2;
    double count = 0;
    for (std::size_t at = meter.is_on() ? bytes.find('\xff') : std::string_view::npos;
         at != std::string_view::npos; at = bytes.find('\xff', at + 1)) {
        count += has_at(bytes, at + 1, "\xe1") || has_at(bytes, at + 1, "\xe2") ? 1 : 0;
    }
    meter.spend(kWorkPerPair * count * count);
}

void read_markers(Jpeg& jpeg, Picture& picture) {
    for (const auto* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
        const std::string data(marker->data, marker->data + marker->data_length);
        if (data.starts_with("Exif")) {
            read_exif(data, picture);
            break;
        }
    }
    JOCTET* profile = nullptr;
    unsigned length = 0;
    call(jpeg, [&] { jpeg_read_icc_profile(&jpeg, &profile, &length); });
    const std::unique_ptr<JOCTET, decltype(&std::free)> owned(profile, std::free);
    picture.profile.assign(profile, profile + length);
}

}  // namespace

Picture decode_jpeg(const Request& request) {
    pay_for_markers(request.bytes, request.meter);
    Jpeg jpeg{};
    const Owned<Jpeg, jpeg_destroy_decompress> started(&jpeg);
    jpeg.err = jpeg_std_error(&jpeg.errors);
    jpeg.client_data = &jpeg;
    jpeg.meter = request.meter;
    jpeg.errors.error_exit = on_fault;
    jpeg.errors.emit_message = on_warning;
    jpeg.monitor.progress_monitor = on_progress;
    call(jpeg, [&] {
        jpeg_create_decompress(&jpeg);
        jpeg.progress = &jpeg.monitor;
        jpeg_mem_src(&jpeg, unsigned_data(request.bytes),
                     static_cast<unsigned>(request.bytes.size()));
        jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
        jpeg_save_markers(&jpeg, JPEG_APP0 + 2, 0xffff);
        jpeg_read_header(&jpeg, TRUE);
    });
    const Pixel size = request.check(jpeg.image_width, jpeg.image_height);
    ensure_whole(!request.is_only_start);
    request.meter.spend_each(std::int64_t{size.x} * size.y, kWorkPerJpegPixel);
    Picture picture{Image(size)};
    read_markers(jpeg, picture);
    pay_for_profile(picture, request.meter);
    const bool has_inks = jpeg.out_color_space == JCS_CMYK;
    jpeg.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    bool is_complete = false;
    call(jpeg, [&] {
        jpeg_start_decompress(&jpeg);
        for (int y = 0; y < size.y; ++y) {
            auto* samples = reinterpret_cast<JSAMPROW>(picture.image.row(y).data());
            jpeg_read_scanlines(&jpeg, &samples, 1);
        }
        is_complete = has_every_scan(jpeg);
        jpeg_finish_decompress(&jpeg);
    });
    ensure_whole(is_complete || !jpeg.ran_out);
    // Adobe's programs store each ink inverted, and mark the file as theirs.
    if (has_inks && jpeg.saw_Adobe_marker == 0) {
        const std::span<std::byte> inks = std::as_writable_bytes(picture.image.pixels());
        std::ranges::transform(inks, inks.begin(), std::bit_not());
    }
    if (has_inks) {
        ink_converter(picture.profile)(picture.image.pixels());
    }
    return picture;
}

}  // namespace shatterbox
