#include "image/codec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "image/decoders/decoders.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

using namespace std::string_view_literals;

struct Format {
    std::string_view name;
    std::string_view extensions;  ///< Only for listing files: a format is told by its bytes.
    Decoder* decode;              ///< Null if the build lacks its library.
    std::string_view signatures{};
    const char* demuxer = nullptr;  ///< ffmpeg's, to fall back on.
    bool (*matches)(std::string_view bytes) = nullptr;
};

struct Foreign {
    std::string_view what;
    std::string_view advice;
    std::string_view signatures;
    std::size_t offset = 0;
};

constexpr std::string_view kConvert = "convert it to PNG or JPEG";
constexpr std::string_view kExport = "export it as PNG";
constexpr std::string_view kExportDrawing = "export it as PNG or SVG";

constexpr auto kForeign = std::to_array<Foreign>({
    {"a camera raw file", "export it as JPEG, PNG or TIFF",
     "II*\0????CR\2\0|FUJIFILMCCD|IIRO|IIRS|MMOR|IIU\0|FOVb|??????HEAPCCDR|????ftypcrx "sv},
    {"a JPEG XL picture", kConvert, "\xff\x0a|????JXL \r\n"},
    {"a JPEG 2000 picture", kConvert, "????jP  \r\n|\xff\x4f\xff\x51"},
    {"a JPEG XR picture", kConvert, "II\xbc"},
    {"an OpenEXR or Radiance HDR picture", kConvert, "v/1\x01|#?RADIANCE|#?RGBE"},
    {"a DDS or KTX texture", kConvert, "DDS |\xabKTX"},
    {"an Apple icon (ICNS)", kConvert, "icns"},
    {"an MNG animation", kConvert, "\x8aMNG"},
    {"a DICOM scan", kConvert, "DICM", 128},
    {"a PDF or PostScript (EPS) document", kExportDrawing, "%PDF|%!PS|\xc5\xd0\xd3\xc6"},
    {"a Windows metafile (WMF)", kExportDrawing, "\xd7\xcd\xc6\x9a"},
    {"a Windows metafile (EMF)", kExportDrawing, " EMF", 40},
    {"a Paint.NET document", kExport, "PDN3"},
    {"a Krita or OpenRaster document", kExport, "application/x-krita|image/openraster", 38},
    {"a video", "give it as a file of its own, or save one frame of it as PNG",
     "????ftyp|????moov|\x1a\x45\xdf\xa3|????????AVI |FLV\x01|\0\0\1\xba|\x30\x26\xb2\x75"sv},
    {"a sound or Ogg file", "choose a picture", "OggS|????????WAVE|ID3|fLaC"},
    {"a zip, gzip, RAR or 7z archive", "unpack the picture from it",
     "PK\3\4|\x1f\x8b|Rar!|7z\xbc\xaf"},
    {"a Git LFS pointer", "fetch the picture with git lfs pull", "version https://git-lfs"},
    {"an Aseprite document", kExport, "\xe0\xa5", 4},
});

// It shares its container with MP4, and the first box lists its brands.
bool is_heif(std::string_view bytes) {
    const auto is_listed = [&](std::string_view brand) {
        return has_within(bytes.substr(0, unsigned_data(bytes)[3]), brand);
    };
    return has_at(bytes, 4, "ftyp") &&
           std::ranges::any_of(split("heic heix mif1 msf1 avif", ' '), is_listed);
}

// It may be in UTF-16.
bool is_markup(std::string_view bytes) {
    const std::string start(bytes.starts_with("\x1f\x8b") ? inflated(bytes, 1, false)
                                                          : bytes.substr(0, 4096));
    const std::size_t first = start.find_first_not_of(" \t\r\n\xef\xbb\xbf\xfe\xff\0"sv);
    return has_at(start, first, "<") && !is_tga(bytes);
}

// Many raw photos are TIFF files whose first page is only a preview.
void refuse_foreign_format(std::string_view bytes, std::string_view extension) {
    const auto raw = split(
        ".3fr .arw .cr2 .dcr .dng .erf .iiq .kdc .mef .mos .nef .nrw .pef .sr2 .srf .srw", ' ');
    const bool is_raw = has_signature(bytes, "II|MM") && std::ranges::count(raw, extension) > 0;
    for (const auto& [what, advice, signatures, offset] : kForeign) {
        refuse_if(is_raw || has_signature(bytes.substr(std::min(offset, bytes.size())), signatures),
                  fmt::format("it is {}, which is not a supported format; {}", what, advice));
    }
}

constexpr Decoder* svg_decoder() {
    if (SHATTERBOX_HAS_EXPAT == 0) {
        return nullptr;
    }
    return SHATTERBOX_HAS_SVG ? decode_svg : decode_plain_svg;
}

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view kJpegSignature = "\xff\xd8";

constexpr auto kFormats = std::to_array<Format>({
    {"PNG", ".png .apng", decode_png, kPngSignature},
    {"JPEG", ".jpg .jpeg .jfif", SHATTERBOX_HAS_JPEG ? decode_jpeg : nullptr, kJpegSignature,
     "jpeg_pipe"},
    {"WebP", ".webp", SHATTERBOX_HAS_WEBP ? decode_webp : nullptr, "RIFF????WEBP", "webp_pipe"},
    {"GIF", ".gif", SHATTERBOX_HAS_GIF ? decode_gif : nullptr, "GIF87a|GIF89a", "gif"},
    {"AVIF", ".avif", SHATTERBOX_HAS_HEIF ? decode_heif : nullptr, "????ftypavif|????ftypavis"},
    {"HEIC", ".heic .heif .hif", SHATTERBOX_HAS_HEIF ? decode_heif : nullptr, "", nullptr, is_heif},
    {"SVG", ".svg .svgz", svg_decoder(), "", nullptr, is_markup},
    {"PSD", ".psd .psb", decode_psd, "8BPS"},
    {"TIFF", ".tif .tiff", SHATTERBOX_HAS_TIFF ? decode_tiff : nullptr, "II*\0|MM\0*|II+\0|MM\0+"sv,
     "tiff_pipe"},
    {"BMP", ".bmp", decode_bmp, "BM?????????????\0\0\0"sv},
    {"QOI", ".qoi", SHATTERBOX_HAS_QOI ? decode_qoi : nullptr, "qoif", "qoi_pipe"},
    {"ICO", ".ico .cur", decode_ico, "", nullptr, is_ico},
    {"XV", ".xv", decode_xv, "P7 332"},
    {"PNM", ".pnm .pbm .pgm .ppm .pam", decode_pnm, "P1|P2|P3|P4|P5|P6|P7"},
    {"PCX", ".pcx", decode_pcx, "\n\0\1|\n\2\1|\n\3\1|\n\4\1|\n\5\1|\n\3\0|\n\5\0"sv},
    {"XPM", ".xpm", decode_xpm, "/* XPM */"},
    {"XCF", ".xcf", decode_xcf, "gimp xcf "},
    {"LBM", ".lbm .iff .ilbm", decode_lbm, "FORM????ILBM|FORM????PBM "},
    {"TGA", ".tga", decode_tga},  // It has no signature, so it is tried last.
});

/// TGA, if it has no other format's signature.
const Format& signed_format_of(std::string_view bytes) {
    return *std::find_if(kFormats.begin(), kFormats.end() - 1, [&](const Format& one) {
        return one.matches != nullptr ? one.matches(bytes) : has_signature(bytes, one.signatures);
    });
}

const Format& format_of(std::string_view bytes, std::string_view extension = {}) {
    refuse_if(bytes.empty(), "the file is empty");
    const Format& format = signed_format_of(bytes);
    if (format.name == "TGA" || format.name == "TIFF") {
        refuse_foreign_format(bytes.substr(0, format.name == "TIFF" ? 12 : 256), extension);
    }
    refuse_if(format.name == "TGA" && extension != ".tga" && !is_tga(bytes),
              fmt::format("its format is unknown; use {}", fmt::join(names_in(kFormats), ", ")));
    return format;
}

Picture as_shown(Picture picture) {
    convert_to_srgb(picture);
    picture.image = turned_upright(std::move(picture.image), picture.orientation);
    return picture;
}

Picture decode(const Format& format, const Request& request) {
    const std::string lack = fmt::format("this build lacks the library for {}", format.name);
    refuse_if(format.decode == nullptr && format.demuxer == nullptr, lack + "; save it as PNG");
    const bool has_own = format.decode != nullptr;
    Picture picture = has_own ? format.decode(request) : load_with_ffmpeg(format.demuxer, request);
    if (!has_own) {
        picture.warnings.push_back(lack + ", so its colours may be off");
    }
    refuse_if(request.frame > picture.frames,
              fmt::format("it has no frame {}, only {}", request.frame, picture.frames));
    return as_shown(std::move(picture));
}

/// Any fault but a refusal may only be that the rest is missing.
std::optional<Refused> refusal_of_start(std::string_view bytes, const std::string& name,
                                        std::int64_t max_pixels) {
    try {
        decode(format_of(bytes, extension_of(name)), {bytes, max_pixels, 0, 0, true});
    } catch (const Refused& refusal) {
        return refusal;
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return std::nullopt;
}

[[noreturn]] void refuse(const std::string& name, std::string_view cause) {
    throw Error(fmt::format("{}: cannot read the picture: {}", name, cause));
}

/// `read` may set the `format` as it goes.
template <class Read>
Picture with_faults_worded(const std::string& name, const Format& format, Read read) {
    try {
        Picture picture = read();
        for (std::string& warning : picture.warnings) {
            warning.insert(0, name + ": ");
        }
        return picture;
    } catch (const Truncated&) {
        refuse(name, fmt::format("the {} file is truncated", format.name));
    } catch (const Damaged& why) {
        const char* doubt = format.decode != nullptr ? "" : "this build lacks its library, or ";
        refuse(name, fmt::format("{}the {} file is damaged ({})", doubt, format.name, why.what()));
    } catch (const std::bad_alloc&) {
        refuse(name, "there is not enough memory for it");
    } catch (const std::runtime_error& fault) {
        refuse(name, fault.what());
    }
}

}  // namespace

std::vector<std::string> picture_extensions() {
    std::vector<std::string> all;
    for (const Format& format : kFormats) {
        const std::vector<std::string_view> its = split(format.extensions, ' ');
        all.insert(all.end(), its.begin(), its.end());
    }
    return all;
}

bool starts_as_picture(std::string_view start) {
    return signed_format_of(start).name != "TGA" || has_at(start, 4, "ftypcrx ");
}

std::string_view usual_extension(std::string_view bytes) {
    return split(format_of(bytes).extensions, ' ').front();
}

Picture decode_by_content(const Request& request) {
    return decode(format_of(request.bytes), request);
}

Picture decode_picture(std::string_view bytes, const std::string& name, int frame,
                       std::int64_t max_pixels) {
    Format format{};
    return with_faults_worded(name, format, [&] {
        format = format_of(bytes, extension_of(name));
        return decode(format, {bytes, max_pixels, frame});
    });
}

// It names its two readers, and looks in no table of formats.
Picture decode_png_or_jpeg(std::string_view bytes, const std::string& name, std::int64_t max_pixels,
                           WorkMeter meter) {
    constexpr Format kPng{"PNG", "", decode_still_png, kPngSignature};
    constexpr Format kJpeg{"JPEG", "", SHATTERBOX_HAS_JPEG ? decode_jpeg : nullptr, kJpegSignature};
    const Format& format = has_signature(bytes, kPngSignature) ? kPng : kJpeg;
    return with_faults_worded(name, format, [&] {
        refuse_if(!has_signature(bytes, format.signatures), "it must be a PNG or a JPEG");
        if (format.decode == nullptr) {
            throw Refused("this build lacks the library for JPEG");
        }
        return as_shown(format.decode({.bytes = bytes, .max_pixels = max_pixels, .meter = meter}));
    });
}

std::int64_t stated_pixels(std::string_view first_bytes, const std::string& name) {
    const std::optional<Refused> refusal = refusal_of_start(first_bytes, name, 0);
    return refusal ? refusal->stated_pixels : 0;
}

void check_image_header(std::string_view first_bytes, const std::string& name) {
    if (const auto refusal = refusal_of_start(first_bytes, name, kMaxImagePixels)) {
        refuse(name, refusal->what());
    }
}

}  // namespace shatterbox
