#include <libheif/heif.h>

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

void expect(const heif_error& error) {
    ensure_whole(error.subcode != heif_suberror_End_of_data &&
                 error.subcode != heif_suberror_No_meta_box);
    refuse_if(error.code == heif_error_Unsupported_feature,
              std::string("libheif cannot decode it (") + error.message + "); save it as JPEG");
    ensure(error.code == heif_error_Ok, error.message);
}

}  // namespace

// libheif turns it upright, and joins an iPhone's tiles.
Picture decode_heif(const Request& request) {
    const Owned<heif_context, heif_context_free> file(heif_context_alloc());
    expect(heif_context_read_from_memory_without_copy(file.get(), request.bytes.data(),
                                                      request.bytes.size(), nullptr));
    heif_image_handle* primary = nullptr;
    expect(heif_context_get_primary_image_handle(file.get(), &primary));
    const Owned<heif_image_handle, heif_image_handle_release> handle(primary);
    request.check(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary));
    refuse_if(request.frame > 1 && has_at(request.bytes, 8, "avis"),
              "of an animated AVIF, only the first frame can be read");
    const Owned<heif_decoding_options, heif_decoding_options_free> options(
        heif_decoding_options_alloc());
    options->convert_hdr_to_8bit = 1;
    heif_image* decoded = nullptr;
    expect(heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGBA,
                             options.get()));
    const Owned<heif_image, heif_image_release> pixels(decoded);
    constexpr heif_channel kAll = heif_channel_interleaved;
    const Pixel size =
        request.check(heif_image_get_width(decoded, kAll), heif_image_get_height(decoded, kAll));
    int stride = 0;
    const std::uint8_t* rows = heif_image_get_plane_readonly(decoded, kAll, &stride);
    Picture picture{copied_rows(rows, stride, size)};
    if (heif_image_handle_is_premultiplied_alpha(primary) != 0) {
        const std::span<Rgba> all = picture.image.pixels();
        std::ranges::transform(all, all.begin(), unpremultiplied);
    }
    picture.profile.resize(heif_image_handle_get_raw_color_profile_size(primary));
    heif_color_profile_nclx* codes = nullptr;
    if (!picture.profile.empty()) {
        heif_image_handle_get_raw_color_profile(primary, picture.profile.data());
    } else if (heif_image_handle_get_nclx_color_profile(primary, &codes).code == heif_error_Ok) {
        const Owned<heif_color_profile_nclx, heif_nclx_color_profile_free> owned(codes);
        use_colour_codes(codes->color_primaries, codes->transfer_characteristics, picture);
    }
    return picture;
}

}  // namespace shatterbox
