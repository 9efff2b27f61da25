#include "support/picture_checks.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Files that state a size and have next to no pixels.
std::vector<std::string> headers_for(Pixel size) {
    std::string jpeg = jpeg_file(drawn({"R"}), JpegKind::Baseline);
    jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, big(2, {size.y, size.x}));
    const std::string png = png_file(size, 8, 6, "");
    const std::string numbers = std::to_string(size.x) + " " + std::to_string(size.y);
    return {
        png,
        jpeg,
        webp_file(size, 0x12, riff_chunk("ANIM", little(2, {0, 0, 0}))),
        gif_file(size, ""),
        gif_file({1, 1}, gif_frame({0, 0}, size, "0")),
        tiff_file(size, {{258, {8}}, {262, {1}}}, {"x"}),
        tiff_file({1, 1}, {{258, {8}}, {262, {1}}, {322, {size.x}}, {323, {size.y}}}, {"x"}),
        bmp_file(bmp_info(size, 24, 0, ""), ""),
        tga_file(size, 10, 32, 8, ""),
        "qoif" + big(4, {size.x, size.y}),
        little(2, {0, 1, 1}) + little(4, {0, 0, std::ssize(png), 22}) + png,
        "P6 " + numbers + " 255\n",
        octets({10, 5, 1, 8}) + little(2, {0, 0, size.x - 1, size.y - 1}),
        "/* XPM */ \"" + numbers + " 1 1\"",
        "P7 332\n#END_OF_COMMENTS\n" + numbers + " 255\n",
        "FORM" + big(4, {99}) + "ILBMBMHD" + big(4, {4}) + big(2, {size.x, size.y}),
        xcf_file(size, {}),
        psd_file(size, {}),
    };
}

TEST(BadPictures, AreRefusedFromTheHeaderIfTooLarge) {
    for (const Pixel size : {Pixel(16385, 1), Pixel(1, 16385), Pixel(15000, 10001)}) {
        const std::string cause = std::to_string(size.x) + "x" + std::to_string(size.y) +
                                  " pixels, and the limit is 16384 a side and 150 megapixels";
        for (const std::string& header : headers_for(size)) {
            EXPECT_THAT(refusal_of(header), HasSubstr(cause)) << header.substr(0, 4);
            EXPECT_THAT([&] { check_image_header(header, "file"); },
                        ThrowsMessage<Error>(HasSubstr(cause)));
        }
    }
}

TEST(BadPictures, DoNotIncludeThoseAtTheLimits) {
    const Image row({kMaxImageSide, 1}, {1, 2, 3, 4});
    expect_shown({"row", encode_png(row), row});
    EXPECT_THAT(refusal_of("P6 15000 10000 255\n"), HasSubstr("truncated"));
}

TEST(BadPictures, DoNotIncludeTheStartOfASoundFile) {
    for (const PictureSample& sample : picture_samples()) {
        for (std::size_t length = 22; length <= sample.bytes.size(); length += 5) {
            EXPECT_NO_THROW(check_image_header(sample.bytes.substr(0, length), sample.name));
        }
    }
}

TEST(BadPictures, AreNamedIfOfAnotherFormat) {
    const auto box = [](const std::string& brands) {
        return big(4, {4 + std::ssize(brands) + 4}) + "ftyp" + brands;
    };
    const std::string tiff = tiff_file({1, 1}, {{258, {8}}, {262, {1}}}, {"x"});
    const std::vector<std::pair<std::string, std::string>> files{
        {box("crx 0000isom"), "camera raw"},
        {box("isom0000mp41"), "video"},
        {"\x1a\x45\xdf\xa3", "video"},
        {psd_file({1, 1}, {.bits = 32}), "32-bit"},
        {psd_file({1, 1}, {.resources = psd_resource(1057, big(4, {1}) + octets({0}))}),
         "Maximize Compatibility"},
        {"\xff\x0a", "JPEG XL picture, which is not a supported format; convert it"},
        {big(4, {12}) + "jP  \r\n", "JPEG 2000"},
        {"%PDF-1.7", "PDF"},
        {"v/1\x01", "OpenEXR"},
        {"PK\3\4", "zip"},
        {gzipped("a tar file"), "gzip"},
        {"\n<!DOCTYPE html>\n<HTML><svg/></HTML>", "web page"},
        {tiff_file({1, 1}, {{258, {8}}, {262, {1}}, {50706, {1, 4, 0, 0}}}, {"x"}), "camera raw"},
        {tiff_file({1, 1}, {{258, {8}}, {259, {34712}}, {262, {1}}}, {"x"}), "compression"},
        {"gimp xcf v011" + octets({0}) + big(4, {1, 1, 0, 250}), "GIMP"},
        {"just some words, and no picture", "format is unknown"},
        {"", "empty"},
    };
    for (const auto& [bytes, words] : files) {
        EXPECT_THAT(refusal_of(bytes, "photo.png"), HasSubstr(words));
    }
    EXPECT_THAT(refusal_of(tiff, "DSC_1.NEF"), HasSubstr("camera raw"));
    EXPECT_EQ(refusal_of(tiff, "DSC_1.TIF"), "loaded");
}

TEST(BadPictures, AreRefusedIfDamagedInside) {
    const auto flipped = [](std::string bytes, std::string_view mark) {
        const std::size_t at = bytes.find(mark) + mark.size() + 1;
        bytes[at] = static_cast<char>(~bytes[at]);
        return bytes;
    };
    const std::string png = png_file({1, 1}, 8, 0, octets({0, 1}), png_chunk("tRNS", big(2, {1})));
    const Image colours = enlarged(drawn({"RGB", "WK-"}), 8);
    std::string jpeg = jpeg_file(colours, JpegKind::Baseline);
    jpeg.erase(jpeg.size() - 22, 20);
    const std::string frame = webp_frame(colours);
    const std::vector<std::string> files{
        flipped(png, "IDAT"),
        flipped(png, "tRNS"),
        png_file({1, 2}, 8, 0, octets({0, 1})),
        jpeg,
        webp_file(colours.size(), 0, riff_chunk("VP8L", frame.substr(8, frame.size() / 2))),
        gif_file({2, 2}, gif_frame({0, 0}, {2, 2}, "01")),
        tiff_file({4, 1}, {{258, {8}}, {259, {5}}, {262, {1}}}, {"not LZW"}),
        bmp_file(bmp_info({4, 1}, 8, 1, little(4, {0}), 1), octets({9, 0, 0, 1})),
        bmp_file(bmp_info({-4, 1}, 24, 0, ""), ""),
        tga_file({1, 1}, 1, 8, 0, little(3, {0}) + octets({1}), 1),
        tga_file({2, 1}, 11, 8, 0, octets({0x82, 0})),
        "qoif" + big(4, {1, 1}) + octets({4, 0, 0xc0}) + big(8, {0x4000000000}),
        "P2 1 1 15 16\n",
        xcf_file({2, 1}, {{{2, 1}, octets({9, 0})}}),
        R"(/* XPM */ "1 1 1 1" "a c red" "b" })",
    };
    for (const std::string& bytes : files) {
        EXPECT_THAT(refusal_of(bytes), HasSubstr("is damaged")) << bytes.substr(0, 4);
    }
}

}  // namespace
}  // namespace shatterbox
