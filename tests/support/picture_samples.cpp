#include "support/picture_samples.hpp"

namespace shatterbox {
namespace {

using Samples = std::vector<PictureSample>;

constexpr std::int64_t kHexRed = 0xff0000;
constexpr std::int64_t kHexGreen = 0xff00;
constexpr std::int64_t kHexBlue = 0xff;
constexpr std::int64_t kHexWhite = 0xffffff;

Image corners() {
    return drawn({"RG", "BW"});
}

Samples png_samples() {
    const std::string palette =
        png_chunk("PLTE", big(3, {kHexRed, kHexGreen, kHexBlue, kHexWhite}));
    return {
        {"grey_key_4.png",
         png_file({3, 1}, 4, 0, octets({0, 0x0f, 0x70}), png_chunk("tRNS", big(2, {7}))),
         drawn({"KW."})},
        {"grey_key_16.png",
         png_file({2, 1}, 16, 0, octets({0}) + big(2, {0xffff, 0xfffe}),
                  png_chunk("tRNS", big(2, {0xfffe}))),
         drawn({"W."})},
        {"palette_key.png",
         png_file({4, 1}, 2, 3, octets({0, 0x1b}), palette + png_chunk("tRNS", octets({0}))),
         drawn({".GBW"})},
        {"interlaced.png", png_file({2, 2}, 8, 3, octets({0, 0, 0, 1, 0, 2, 3}), palette, true),
         corners()},
        {"interlaced_16.png",
         png_file({2, 2}, 16, 0, octets({0, 0, 0, 0, 255, 255, 0, 128, 128, 0, 0}), "", true),
         drawn({"KW", "-K"})},
        {"gamma_ignored.png",
         png_file({1, 1}, 8, 0, octets({0, 128}), png_chunk("gAMA", big(4, {100000}))),
         drawn({"-"})},
        {"bad_profile.png",
         png_file({1, 1}, 8, 6, octets({0, 170, 0, 0, 3}), png_chunk("iCCP", "nonsense")),
         drawn({"r"})},
    };
}

Samples jpeg_samples() {
    const Image colours = enlarged(drawn({"RGK", "BW-"}), 8);
    const Image greys = enlarged(drawn({"KW-"}), 8);
    std::string padded = jpeg_file(colours, JpegKind::Baseline);
    padded.insert(padded.find("\xff\xdb"), "extra");
    return {
        {"progressive.jpg", jpeg_file(colours, JpegKind::Progressive), colours, 2},
        {"grey.jpg", jpeg_file(greys, JpegKind::Grey), greys, 2},
        {"adobe_cmyk.jpg", jpeg_file(colours, JpegKind::AdobeCmyk), colours, 2},
        {"adobe_ycck.jpg", jpeg_file(colours, JpegKind::AdobeYcck), colours, 2},
        {"plain_cmyk.jpg", jpeg_file(colours, JpegKind::PlainCmyk), colours, 2},
        {"extraneous_bytes.jpg", padded, colours, 2},
        {"bad_exif.jpg", jpeg_file(colours, JpegKind::Baseline, "MM nonsense"), colours, 2},
        {"turned.jpg", jpeg_file(greys, JpegKind::Grey, exif_block(6)),
         enlarged(drawn({"K", "W", "-"}), 8), 2},
    };
}

Samples animation_samples() {
    const auto frame = [](int x, const Image& image) {
        return riff_chunk("ANMF",
                          little(3, {x / 2, 0, image.size().x - 1, image.size().y - 1, 100}) +
                              octets({0}) + webp_frame(image));
    };
    const std::string frames = riff_chunk("ANIM", little(2, {-1, -1, 0})) +
                               frame(2, drawn({"rG"})) + frame(0, drawn({"BBBB", "BBBB"}));
    const std::string white_is_clear = octets({'!', 0xf9, 4, 1, 0, 0, 3, 0});
    return {
        {"animated.webp", webp_file({4, 2}, 0x12, frames), drawn({"..rG", "...."})},
        {"animated.gif",
         gif_file({3, 2}, white_is_clear + gif_frame({1, 1}, {2, 1}, "31") + octets({0}) +
                              gif_frame({0, 0}, {3, 2}, "222222")),
         drawn({"...", "..G"})},
        {"blank_first.gif",
         gif_file({2, 1}, white_is_clear + gif_frame({0, 0}, {2, 1}, "33") + white_is_clear +
                              gif_frame({0, 0}, {2, 1}, "03")),
         drawn({"R."})},
        {"interlaced.gif", gif_file({1, 5}, gif_frame({0, 0}, {1, 5}, "00213", true)),
         drawn({"R", "G", "B", "W", "R"})},
        {"small_screen.gif", gif_file({0, 0}, gif_frame({0, 0}, {2, 2}, "0123")), corners()},
    };
}

Samples bmp_samples() {
    const std::string palette = little(4, {kHexRed, kHexGreen, kHexBlue, kHexWhite});
    const std::string icon = bmp_info({2, 4}, 4, 0, palette, 4) + little(4, {0x23, 0x01, 0x40, 0});
    const std::string small = png_file({1, 1}, 8, 0, octets({0, 128}));
    const auto entry = [](int side, const std::string& data, std::int64_t offset) {
        return octets({side, side, 0, 0}) + little(4, {1, std::ssize(data), offset});
    };
    return {
        {"top_down.bmp", bmp_file(bmp_info({2, -2}, 4, 0, palette, 4), little(4, {0x01, 0x23})),
         corners()},
        {"unused_alpha.bmp",
         bmp_file(bmp_info({2, 2}, 32, 0, ""),
                  little(4, {kHexBlue, kHexWhite, kHexRed, kHexGreen})),
         corners()},
        {"unused_byte.bmp",
         bmp_file(bmp_info({2, 1}, 32, 0, ""), little(4, {kHexRed, 0x7f000000 + kHexBlue})),
         drawn({"RB"})},
        {"three_masks.bmp",
         bmp_file(bmp_info({2, 1}, 32, 3, little(4, {kHexRed, kHexGreen, kHexBlue})),
                  little(4, {kHexRed, 0x7f000000 + kHexBlue})),
         drawn({"RB"})},
        {"alpha_masks.bmp",
         bmp_file(bmp_info({1, 1}, 32, 6, little(4, {0xff, 0xff00, 0xff0000, 0xff000000})),
                  octets({170, 0, 0, 3})),
         drawn({"r"})},
        {"555.bmp", bmp_file(bmp_info({2, 1}, 16, 0, ""), little(2, {0x7c00, 0x3e0})),
         drawn({"RG"})},
        {"565.bmp",
         bmp_file(bmp_info({2, 1}, 16, 3, little(4, {0xf800, 0x7e0, 0x1f})),
                  little(2, {0x7e0, 0x1f})),
         drawn({"GB"})},
        {"os2.bmp",
         bmp_file(little(4, {12}) + little(2, {2, 1, 1, 1}) + little(3, {kHexRed, kHexBlue}),
                  little(4, {0x40})),
         drawn({"RB"})},
        {"runs_8.bmp",
         bmp_file(bmp_info({4, 2}, 8, 1, palette, 4),
                  octets({0, 3, 1, 2, 3, 0, 1, 1, 0, 0, 0, 2, 2, 0, 2, 2, 0, 1})),
         drawn({"RRBB", "GBWG"})},
        {"runs_4.bmp",
         bmp_file(bmp_info({6, 1}, 4, 2, palette, 4), octets({3, 0x12, 0, 3, 0x30, 0x10, 0, 1})),
         drawn({"GBGWRG"})},
        {"two_sizes.ico",
         little(2, {0, 1, 2}) + entry(1, small, 38) + entry(2, icon, 38 + std::ssize(small)) +
             small + icon,
         drawn({"RG", "B."})},
        {"png_inside.cur", little(2, {0, 2, 1}) + entry(1, small, 22) + small, drawn({"-"})},
    };
}

Samples tga_samples() {
    return {
        {"bottom_left.tga",
         tga_file({2, 2}, 2, 24, 0, little(3, {kHexBlue, kHexWhite, kHexRed, kHexGreen})),
         corners()},
        {"top_right.tga",
         tga_file({2, 2}, 2, 24, 0x30, little(3, {kHexGreen, kHexRed, kHexWhite, kHexBlue})),
         corners()},
        {"unused_alpha.tga", tga_file({2, 1}, 2, 32, 8, little(4, {kHexRed, kHexBlue})),
         drawn({"RB"})},
        {"no_alpha_bits.tga",
         tga_file({2, 1}, 2, 32, 0, little(4, {kHexRed, 0x7f000000 + kHexBlue})), drawn({"RB"})},
        {"no_alpha_bit.tga", tga_file({2, 1}, 2, 16, 0, little(2, {0xfc00, 0x1f})), drawn({"RB"})},
        {"alpha_bit.tga", tga_file({2, 1}, 2, 16, 1, little(2, {0xfc00, 0x7c00})), drawn({"R."})},
        {"grey_alpha.tga", tga_file({2, 1}, 3, 16, 8, octets({128, 255, 9, 0})), drawn({"-."})},
        {"run_across_rows.tga",
         tga_file({2, 2}, 9, 8, 0x20, little(3, {kHexRed, kHexBlue}) + octets({0x82, 1, 0, 0}), 2),
         drawn({"BB", "BR"})},
    };
}

Samples tiff_samples() {
    // 258 bits, 262 photometric, 277 samples, 278 rows a strip, 284 planes, 320 palette, 322 and
    // 323 tile size, 338 extra samples, 339 sample format.
    const auto tags = [](int photometric, int samples, TiffTags more = {}) {
        more.insert({{258, {8}}, {262, {photometric}}, {277, {samples}}});
        return more;
    };
    const std::vector<std::string> planes{octets({255, 0}), octets({0, 255}), octets({0, 255}),
                                          octets({0, 255}), octets({0, 0}),   octets({255, 255})};
    return {
        {"straight.tif", tiff_file({1, 1}, tags(2, 4, {{338, {2}}}), {octets({170, 0, 0, 3})}),
         drawn({"r"})},
        {"premultiplied.tif", tiff_file({1, 1}, tags(2, 4, {{338, {1}}}), {octets({2, 0, 0, 3})}),
         drawn({"r"})},
        {"unnamed_alpha.tif", tiff_file({1, 1}, tags(2, 4), {octets({170, 0, 0, 3})}),
         drawn({"r"})},
        {"saved_selection.tif",
         tiff_file({1, 1}, tags(2, 4, {{338, {0}}}), {octets({255, 0, 0, 3})}), drawn({"R"})},
        {"cmyk.tif", tiff_file({2, 1}, tags(5, 4), {big(4, {0x00ffff00, 0xff})}), drawn({"RK"})},
        {"lab.tif", tiff_file({2, 1}, tags(8, 3), {octets({138, 81, 70, 137, 0, 0})}),
         drawn({"R-"}), 2},
        {"planes.tif", tiff_file({2, 2}, tags(2, 3, {{278, {1}}, {284, {2}}}), planes), corners()},
        {"float.tif",
         tiff_file({2, 1}, tags(1, 1, {{258, {32}}, {339, {3}}}),
                   {little(4, {0x3f000000, 0x40000000})}),
         drawn({"-W"})},
        {"half.tif",
         tiff_file({2, 1}, tags(1, 1, {{258, {16}}, {339, {3}}}), {little(2, {0x3800, 0xbc00})}),
         drawn({"-K"})},
        {"palette.tif",
         tiff_file({2, 1}, tags(3, 1, {{258, {1}}, {320, {0xffff, 0, 0, 0, 0, 0xffff}}}),
                   {octets({0x40})}),
         drawn({"RB"})},
        {"tiles.tif",
         tiff_file({18, 1}, tags(0, 1, {{322, {16}}, {323, {16}}}),
                   {std::string(256, '\0'), std::string(256, '\xff')}),
         drawn({"WWWWWWWWWWWWWWWWKK"})},
    };
}

// Each channel's rows come in turn. Runs have the length of each row before them.
Samples psd_samples() {
    const std::string raw = big(2, {0});
    const std::string red_blue = octets({255, 0, 0, 0, 0, 255});
    const std::string runs = big(2, {1, 3, 3, 4}) + octets({1, 255, 0, 128, 255, 0, 0, 0, 0, 255});
    std::string palette(768, '\0');
    palette[0] = palette[513] = '\xff';
    return {
        {"runs.psd", psd_file({2, 1}, {.pixels = runs}), drawn({"RB"})},
        {"saved_selection.psd",
         psd_file({2, 1}, {.channels = 4, .pixels = raw + red_blue + octets({0, 99})}),
         drawn({"RB"})},
        {"on_white.psd",
         psd_file(
             {3, 1},
             {3, 4, 8, raw + octets({255, 254, 255, 0, 252, 255, 0, 252, 255, 255, 3, 0}), true}),
         drawn({"Rr."})},
        {"grey_16.psd", psd_file({2, 1}, {1, 1, 16, raw + big(2, {0x8080, 0xffff})}),
         drawn({"-W"})},
        {"cmyk.psd", psd_file({2, 1}, {4, 4, 8, raw + octets({255, 255, 0, 255, 0, 255, 255, 0})}),
         drawn({"RK"})},
        {"indexed.psd", psd_file({2, 1}, {2, 1, 8, raw + octets({0, 1}), false, "", palette}),
         drawn({"RB"})},
    };
}

Samples other_samples() {
    const auto iff_chunk = [](const std::string& type, const std::string& data) {
        return type + big(4, {std::ssize(data)}) + data;
    };
    const auto lbm = [&](int planes, int packed, const std::string& chunks,
                         const std::string& body) {
        const std::string header =
            big(2, {16, 1, 0, 0}) + octets({planes, 0, packed, 0}) + big(2, {0, 0x101, 16, 1});
        return iff_chunk("FORM", "ILBM" + iff_chunk("BMHD", header) +
                                     iff_chunk("CMAP", big(3, {kHexRed, kHexBlue})) + chunks +
                                     iff_chunk("BODY", body));
    };
    const std::string white = octets({0, 255, 0, 255, 0, 255, 0, 255});
    const XcfLayer hidden{{1, 1}, white, big(4, {8, 4, 0})};
    const XcfLayer half_white{{1, 1}, white, big(4, {6, 4, 128, 15, 8, 1, 0})};
    return {
        {"text.pbm", "P1 # two by one\n2 1\n10", drawn({"KW"})},
        {"text.ppm", "P3\n2 1\n15\n15 0 0  0 0 15\n", drawn({"RB"})},
        {"icon.xpm",
         "/* XPM */\nchar *a[] = {\n\"2 1 2 1\",\n\"a c #FF0000\",\n\"b c None\",\n\"ab\"\n}",
         drawn({"R."})},
        {"thumbnail.xv", "P7 332\n#END_OF_COMMENTS\n2 1 255\n\xe0\x03", drawn({"RB"})},
        {"amiga.lbm", lbm(1, 0, "", octets({0xf0, 0x01})), drawn({"BBBBRRRRRRRRRRRB"})},
        {"names.xpm",
         R"(/* XPM */ { /* "size" */ "3 1 3 2", "aa m white c Green", "ab s x c #000", "   g gray 100", "aaab  " })",
         drawn({"GKW"})},
        {"hold_and_modify.lbm",
         lbm(6, 1, iff_chunk("CAMG", big(4, {0x800})), octets({247, 0xff, 1, 0, 0, 128})),
         Image({16, 1}, {255, 0, 255, 255})},
        {"layers.xcf",
         xcf_file({3, 1},
                  {hidden, half_white, {{2, 1}, octets({254, 255, 0, 1, 0, 1, 0, 1, 255})}}),
         drawn({"R-."})},
    };
}

}  // namespace

std::vector<PictureSample> picture_samples() {
    Samples all;
    for (const Samples& some : {png_samples(), jpeg_samples(), animation_samples(), bmp_samples(),
                                tga_samples(), tiff_samples(), psd_samples(), other_samples()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

std::string two_frame_sheet() {
    return gif_file({4, 2},
                    gif_frame({0, 0}, {4, 2}, "00110011") + gif_frame({0, 0}, {4, 2}, "22322222"));
}

PictureSample picture_sample(const std::string& name) {
    const Samples all = picture_samples();
    return all.at(std::ranges::find(all, name, &PictureSample::name) - all.begin());
}

}  // namespace shatterbox
