#pragma once

#include <SDL_image.h>

#include <array>
#include <functional>
#include <set>

#include "image/codec.hpp"
#include "image/tone_map.hpp"
#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "platform/owned.hpp"

#define SHATTERBOX_HAS_QOI SDL_IMAGE_VERSION_ATLEAST(2, 6, 0)

// The decoders, and what they share. decode_picture words their faults for the user.
namespace shatterbox {

/// The file breaks its format's rules. The text is the detail.
struct Damaged : Error {
    using Error::Error;
};

/// The file may be sound, but it is too large or of a kind that we do not read.
struct Refused : std::runtime_error {
    using runtime_error::runtime_error;
    std::int64_t stated_pixels = 0;  ///< If it is too large.
};

// These throw Damaged, Truncated and Refused.
void ensure(bool is_sound, std::string_view fault);
void ensure_whole(bool is_whole);
void refuse_if(bool is_unreadable, std::string_view why);

struct Request {
    std::string_view bytes;
    std::int64_t max_pixels = kMaxImagePixels;
    int frame = 0;  ///< From 1, or else the first that shows anything.
    int depth = 0;  ///< How many drawings it is embedded in.
    bool is_only_start = false;
    WorkMeter meter{};  ///< Only the readers of PNG and JPEG charge it.

    /// The size that a header states. Throws if it is empty or too large.
    Pixel check(std::int64_t width, std::int64_t height) const;  // NOLINT(modernize-use-nodiscard)
    /// The same, of a width and a height with `side_bytes` each, highest first.
    Pixel read_size(ByteReader& reader, unsigned side_bytes) const;
    /// Whether an animation has come to its frame.
    [[nodiscard]] bool wants(const Picture& shown) const;
};

/// It checks the size before it takes memory for it.
using Decoder = Picture(const Request& request);
Decoder decode_png, decode_jpeg, decode_webp, decode_gif, decode_heif, decode_tiff, decode_psd,
    decode_svg, decode_plain_svg, decode_bmp, decode_ico, decode_tga, decode_qoi, decode_xv,
    decode_pnm, decode_pcx, decode_xpm, decode_xcf, decode_lbm;
/// It leaves out the frames of an animation, for which decode_png starts ffmpeg.
Decoder decode_still_png;
/// Whatever its format, upright and in sRGB.
Decoder decode_by_content;

bool is_ico(std::string_view bytes);
bool is_tga(std::string_view bytes);

using ColourOf = std::function<Rgba(std::uint32_t)>;
/// Where SDL2_image has the colours wrong, `colour_of` gives them from the values that are stored.
Image load_with_sdl(SDL_Surface* load(SDL_RWops*), std::string_view bytes,
                    const ColourOf& colour_of = {});
/// `demuxer` is ffmpeg's name of the format. Throws Refused if that is not installed.
Picture load_with_ffmpeg(const char* demuxer, const Request& request, int frames = 1);

/// Takes the orientation from a block of EXIF data, with or without its "Exif" prefix.
void read_exif(std::string_view exif, Picture& picture);
Image turned_upright(Image stored, int orientation);

/// For reading the picture's profile and converting its pixels by it.
void pay_for_profile(const Picture& picture, WorkMeter meter);
/// By its profile, unless that is as good as sRGB's, or is not for such pixels.
void convert_to_srgb(Picture& picture);
/// Gives a picture with no profile the one that its codes stand for. HDR is left with none, since
/// its decoder tone-maps it.
void settle_profile(ColourCodes codes, Picture& picture);
/// An ICC profile may hold such codes too, and an HDR one always does.
ColourCodes codes_in(std::string_view profile);
using Conversion = std::function<void(std::span<Rgba>)>;
/// Makes opaque sRGB of pixels that hold how much light C, M, Y and K let through.
Conversion ink_converter(std::string_view profile);

using Masks = std::array<std::uint32_t, 4>;  ///< The bits of red, green, blue and alpha.
/// Those of BMP and TGA.
Masks plain_masks(unsigned bits, bool has_alpha);
Rgba unpacked(std::uint32_t value, const Masks& masks);
/// From RGBA rows that start `stride` bytes apart.
Image copied_rows(const void* first, std::size_t stride, Pixel size);
/// The same, from rows that have two bytes for each sample, the low one first.
Image tone_mapped_rows(const void* first, std::size_t stride, Pixel size, const ToneMap& map);
/// Many programs fill an alpha channel that they do not use with zeros. Makes such an image opaque,
/// and says whether it was one.
bool fill_unused_alpha(Image& image);
/// From PackBits.
std::string unpacked_runs(std::string_view packed, std::size_t length);
/// From zlib or gzip. It stops a little after `max_bytes`.
std::string inflated(std::string_view packed, std::size_t max_bytes, bool must_be_sound);

}  // namespace shatterbox
