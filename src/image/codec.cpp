#include "image/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>

#include "image/decoders.hpp"
#include "image/foreign_formats.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

struct Format {
    std::string_view name;
    std::string_view extensions;  ///< Only for listing files: a format is told by its bytes.
    bool (*matches)(std::string_view bytes);
    Image (*decode)(std::string_view bytes, SizeLimit limit);
};

/// It has no signature, so it is tried last.
constexpr Format kTga{"TGA", ".tga", is_tga, decode_tga};

constexpr auto kFormats = std::to_array<Format>({
    {"PNG", ".png", is_png, decode_png},
    {"JPEG", ".jpg .jpeg .jfif", is_jpeg, decode_jpeg},
    {"WebP", ".webp", is_webp, decode_webp},
    {"GIF", ".gif", is_gif, decode_gif},
    {"TIFF", ".tif .tiff", is_tiff, decode_tiff},
    {"BMP", ".bmp", is_bmp, decode_bmp},
    {"QOI", ".qoi", is_qoi, decode_qoi},
    {"SVG", ".svg", is_svg, decode_svg},
    {"SVGZ", ".svgz", is_svgz, decode_svgz},
    {"icon", ".ico .cur", is_ico, decode_ico},
    {"XV thumbnail", ".xv", is_xv, decode_xv},
    {"PNM", ".pbm .pgm .ppm .pnm .pam", is_pnm, decode_pnm},
    {"PCX", ".pcx", is_pcx, decode_pcx},
    {"XPM", ".xpm", is_xpm, decode_xpm},
    {"XCF", ".xcf", is_xcf, decode_xcf},
    {"LBM", ".lbm .iff .ilbm", is_lbm, decode_lbm},
});

std::string refusal(const std::string& name, std::string_view cause) {
    return fmt::format("{}: cannot read the picture: {}", name, cause);
}

const Format& format_of(std::string_view bytes, const std::string& name) {
    if (bytes.empty()) {
        throw Refused("the file is empty");
    }
    const std::string extension = extension_of(name);
    refuse_camera_raw(bytes, extension);
    for (const Format& format : kFormats) {
        if (format.matches(bytes)) {
            return format;
        }
    }
    refuse_foreign_format(bytes);
    if (extension == ".tga" || kTga.matches(bytes)) {
        return kTga;
    }
    throw Refused("its format is unknown; use PNG, JPEG, WebP, GIF, BMP, TGA, TIFF, QOI or SVG");
}

}  // namespace

bool has_picture_extension(const std::string& name) {
    const std::string wanted = extension_of(name);
    const auto lists_it = [&](const Format& format) {
        return fmt::format("{} ", format.extensions).find(wanted + " ") != std::string::npos;
    };
    return !wanted.empty() && (lists_it(kTga) || std::ranges::any_of(kFormats, lists_it));
}

Image decode_image(std::string_view bytes, const std::string& name, std::int64_t max_pixels) {
    std::string_view kind;
    try {
        const Format& format = format_of(bytes, name);
        kind = format.name;
        return format.decode(bytes, SizeLimit(max_pixels));
    } catch (const Truncated&) {
        throw Error(refusal(name, fmt::format("the {} file is truncated", kind)));
    } catch (const Damaged& fault) {
        throw Error(refusal(name, fmt::format("the {} file is damaged ({})", kind, fault.what())));
    } catch (const Refused& fault) {
        throw Error(refusal(name, fault.what()));
    } catch (const std::bad_alloc&) {
        throw Error(refusal(name, "there is not enough memory for it"));
    }
}

std::int64_t stated_pixels(std::string_view first_bytes, const std::string& name) {
    try {
        format_of(first_bytes, name).decode(first_bytes, SizeLimit(0));
    } catch (const TooLarge& stated) {
        return stated.pixels;
    } catch (const std::exception&) {
        return 0;  // Loading it will name the fault.
    }
    return 0;
}

void check_image_header(std::string_view first_bytes, const std::string& name) {
    try {
        format_of(first_bytes, name).decode(first_bytes, SizeLimit(kMaxImagePixels));
    } catch (const Refused& fault) {
        throw Error(refusal(name, fault.what()));
    } catch (const std::exception&) {
        return;  // Any other fault may only be that the rest is missing.
    }
}

}  // namespace shatterbox
