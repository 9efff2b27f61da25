#include "image/foreign_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "image/decoders.hpp"
#include "image/markup.hpp"

namespace shatterbox {
namespace {

using namespace std::string_view_literals;

struct Foreign {
    std::string_view what;
    std::string_view advice;
};

constexpr std::string_view kConvert = "convert it to PNG or JPEG";
constexpr std::string_view kExport = "export it as PNG";
constexpr std::string_view kExportDrawing = "export it as PNG or SVG";
constexpr std::string_view kUnpack = "unpack the picture from it";

constexpr Foreign kHeif{"a HEIC (HEIF) picture", kConvert};
constexpr Foreign kAvif{"an AVIF picture", kConvert};
constexpr Foreign kJpegXl{"a JPEG XL picture", kConvert};
constexpr Foreign kJpeg2000{"a JPEG 2000 picture", kConvert};
constexpr Foreign kRaw{"a camera raw file", "export it as JPEG, PNG or TIFF"};
constexpr Foreign kPostScript{"a PostScript (EPS) drawing", kExportDrawing};
constexpr Foreign kMetafile{"a Windows metafile (WMF or EMF)", kExportDrawing};
constexpr Foreign kVideo{"a video", "save one frame of it as PNG"};
constexpr Foreign kSound{"a sound file", "choose a picture"};
constexpr Foreign kWebPage{"a web page (HTML)", "save the picture itself from the browser"};

struct Signature {
    std::size_t offset;
    std::string_view bytes;
    Foreign format;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {0, "8BPS", {"a Photoshop document (PSD)", kExport}},
    {0, "\xff\x0a", kJpegXl},
    {4, "JXL \r\n", kJpegXl},
    {4, "jP  \r\n", kJpeg2000},
    {0, "\xff\x4f\xff\x51", kJpeg2000},
    {0, "II\xbc", {"a JPEG XR picture", kConvert}},
    {0, "%PDF", {"a PDF document", kExportDrawing}},
    {0, "%!PS", kPostScript},
    {0, "\xc5\xd0\xd3\xc6", kPostScript},
    {0, "\xd7\xcd\xc6\x9a", kMetafile},
    {40, " EMF", kMetafile},
    {0, "v/1\x01", {"an OpenEXR picture", kConvert}},
    {0, "#?RADIANCE", {"a Radiance HDR picture", kConvert}},
    {0, "#?RGBE", {"a Radiance HDR picture", kConvert}},
    {0, "DDS ", {"a DDS texture", kConvert}},
    {0, "\xabKTX", {"a KTX texture", kConvert}},
    {0, "icns", {"an Apple icon (ICNS)", kConvert}},
    {0, "\x8aMNG", {"an MNG animation", kConvert}},
    {128, "DICM", {"a DICOM scan", kConvert}},
    {0, "PDN3", {"a Paint.NET document", kExport}},
    {0, "FUJIFILMCCD-RAW", kRaw},
    {0, "IIRO", kRaw},
    {0, "IIRS", kRaw},
    {0, "MMOR", kRaw},
    {0, "IIU\0"sv, kRaw},
    {0, "FOVb", kRaw},
    {6, "HEAPCCDR", kRaw},
    {0, "\x1a\x45\xdf\xa3", kVideo},
    {8, "AVI ", kVideo},
    {0, "FLV\x01", kVideo},
    {0, "\0\0\1\xba"sv, kVideo},
    {0, "\x30\x26\xb2\x75", kVideo},
    {4, "moov", kVideo},
    {0, "OggS", {"an Ogg video or sound file", "choose a picture"}},
    {8, "WAVE", kSound},
    {0, "ID3", kSound},
    {0, "fLaC", kSound},
    {38, "application/x-krita", {"a Krita document", kExport}},
    {38, "image/openraster", {"an OpenRaster document", kExport}},
    {0, "PK\3\4", {"a zip archive", kUnpack}},
    {0, "Rar!", {"a RAR archive", kUnpack}},
    {0, "7z\xbc\xaf", {"a 7z archive", kUnpack}},
    {0, "\x1f\x8b", {"a gzip archive", kUnpack}},
    {0, "version https://git-lfs", {"a Git LFS pointer", "fetch the picture with git lfs pull"}},
    {4, "\xe0\xa5", {"an Aseprite document", kExport}},
});

[[noreturn]] void refuse(const Foreign& format) {
    throw Refused(
        fmt::format("it is {}, which is not a supported format; {}", format.what, format.advice));
}

/// HEIF, AVIF, Canon's raw files and MP4 share a container, whose first box lists its brands.
const Foreign& format_by_brand(std::string_view bytes) {
    const std::string_view brands = bytes.substr(0, byte_at(bytes, 3));
    const auto has = [&](std::string_view brand) {
        return brands.find(brand) != std::string_view::npos;
    };
    if (has("avif") || has("avis")) {
        return kAvif;
    }
    if (has("heic") || has("heix") || has("mif1") || has("msf1")) {
        return kHeif;
    }
    return has("crx ") ? kRaw : kVideo;
}

}  // namespace

void refuse_foreign_format(std::string_view bytes) {
    if (has_at(bytes, 4, "ftyp")) {
        refuse(format_by_brand(bytes));
    }
    for (const Signature& signature : kSignatures) {
        if (has_at(bytes, signature.offset, signature.bytes)) {
            refuse(signature.format);
        }
    }
    constexpr auto kPageRoots = std::to_array({"html"sv, "head"sv, "body"sv, "meta"sv});
    if (std::ranges::find(kPageRoots, root_element(bytes)) != kPageRoots.end()) {
        refuse(kWebPage);
    }
}

void refuse_camera_raw(std::string_view bytes, std::string_view extension) {
    constexpr auto kExtensions = std::to_array<std::string_view>(
        {".3fr", ".arw", ".cr2", ".dcr", ".dng", ".erf", ".iiq", ".kdc", ".mef", ".mos", ".nef",
         ".nrw", ".pef", ".sr2", ".srf", ".srw"});
    if (is_tiff(bytes) && (has_at(bytes, 8, "CR\2\0"sv) ||
                           std::ranges::find(kExtensions, extension) != kExtensions.end())) {
        refuse(kRaw);
    }
}

}  // namespace shatterbox
