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

ColourCodes codes_of(const heif_image_handle& handle, std::string_view profile) {
    heif_color_profile_nclx* stated = nullptr;
    if (const ColourCodes own = codes_in(profile);
        own.is_hdr() ||
        heif_image_handle_get_nclx_color_profile(&handle, &stated).code != heif_error_Ok) {
        return own;
    }
    const Owned<heif_color_profile_nclx, heif_nclx_color_profile_free> owned(stated);
    return {stated->color_primaries, stated->transfer_characteristics};
}

/// HDR is tone-mapped from all of its bits, or its gradients would show bands.
Image decoded_pixels(const heif_image_handle& handle, ColourCodes codes, const Request& request) {
    const int bits = heif_image_handle_get_luma_bits_per_pixel(&handle);
    const bool is_deep = codes.is_hdr() && bits > 8 && bits <= 16;
    const Owned<heif_decoding_options, heif_decoding_options_free> options(
        heif_decoding_options_alloc());
    options->convert_hdr_to_8bit = is_deep ? 0 : 1;
    heif_image* decoded = nullptr;
    expect(heif_decode_image(
        &handle, &decoded, heif_colorspace_RGB,
        is_deep ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RGBA,
        options.get()));
    const Owned<heif_image, heif_image_release> pixels(decoded);
    constexpr heif_channel kAll = heif_channel_interleaved;
    const Pixel size =
        request.check(heif_image_get_width(decoded, kAll), heif_image_get_height(decoded, kAll));
    int stride = 0;
    const std::uint8_t* rows = heif_image_get_plane_readonly(decoded, kAll, &stride);
    if (is_deep) {
        return tone_mapped_rows(rows, stride, size, ToneMap(codes, bits));
    }
    Image image = copied_rows(rows, stride, size);
    if (codes.is_hdr()) {
        ToneMap(codes, 8).apply(image.pixels());
    }
    return image;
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
    Picture picture;
    picture.profile.resize(heif_image_handle_get_raw_color_profile_size(primary));
    if (!picture.profile.empty()) {
        heif_image_handle_get_raw_color_profile(primary, picture.profile.data());
    }
    const ColourCodes codes = codes_of(*primary, picture.profile);
    settle_profile(codes, picture);
    picture.image = decoded_pixels(*primary, codes, request);
    if (heif_image_handle_is_premultiplied_alpha(primary) != 0) {
        const std::span<Rgba> all = picture.image.pixels();
        std::ranges::transform(all, all.begin(), unpremultiplied);
    }
    return picture;
}

}  // namespace shatterbox
