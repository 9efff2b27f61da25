#include <lcms2.h>

#include "platform/files.hpp"
#include "platform/owned.hpp"
#include "support/picture_checks.hpp"

namespace shatterbox {
namespace {

using Profile = Owned<void, cmsCloseProfile>;
using Curve = Owned<cmsToneCurve, cmsFreeToneCurve>;

constexpr Rgba kRedInP3{234, 51, 35, 255};
constexpr cmsCIExyY kDaylight{0.3127, 0.329, 1};

std::string bytes_of(const Profile& profile) {
    cmsUInt32Number length = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &length);
    std::string bytes(length, '\0');
    cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
    return bytes;
}

std::string display_p3() {
    const Profile srgb(cmsCreate_sRGBProfile());
    auto* curve = static_cast<cmsToneCurve*>(cmsReadTag(srgb.get(), cmsSigRedTRCTag));
    std::array curves{curve, curve, curve};
    const cmsCIExyYTRIPLE primaries{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
    return bytes_of(Profile(cmsCreateRGBProfile(&kDaylight, &primaries, curves.data())));
}

std::string linear_grey() {
    return bytes_of(
        Profile(cmsCreateGrayProfile(&kDaylight, Curve(cmsBuildGamma(nullptr, 1)).get())));
}

/// A press whose magenta prints mid grey, and whose cyan and yellow print nothing.
std::string grey_press() {
    const Profile profile(cmsCreateProfilePlaceholder(nullptr));
    cmsSetDeviceClass(profile.get(), cmsSigInputClass);
    cmsSetColorSpace(profile.get(), cmsSigCmykData);
    cmsSetPCS(profile.get(), cmsSigLabData);
    std::vector<cmsUInt16Number> table;
    for (unsigned inks = 0; inks < 16; ++inks) {  // Black is the lowest bit.
        const unsigned lightness = (inks & 4U) != 0 ? 0x8930 : 0xffff;
        table.insert(table.end(),
                     {static_cast<cmsUInt16Number>(inks % 2 == 0 ? lightness : 0), 0x8080, 0x8080});
    }
    const Owned<cmsPipeline, cmsPipelineFree> steps(cmsPipelineAlloc(nullptr, 4, 3));
    for (cmsStage* step : {cmsStageAllocToneCurves(nullptr, 4, nullptr),
                           cmsStageAllocCLut16bit(nullptr, 2, 4, 3, table.data()),
                           cmsStageAllocToneCurves(nullptr, 3, nullptr)}) {
        cmsPipelineInsertStage(steps.get(), cmsAT_END, step);
    }
    cmsSetProfileVersion(profile.get(), 4.3);
    cmsWriteTag(profile.get(), cmsSigAToB0Tag, steps.get());
    return bytes_of(profile);
}

/// A profile that turns every colour black, through a table of seven dimensions and 128 entries.
/// The table claims to have the given `sides`, whatever it holds.
std::string blackening_profile(Numbers sides) {
    constexpr int kDimensions = 7;
    const Profile profile(cmsCreateProfilePlaceholder(nullptr));
    cmsSetDeviceClass(profile.get(), cmsSigInputClass);
    cmsSetColorSpace(profile.get(), cmsSigRgbData);
    cmsSetPCS(profile.get(), cmsSigXYZData);
    const std::vector<double> weights(kDimensions * 3, 1.0 / 3);
    const Owned<cmsPipeline, cmsPipelineFree> steps(cmsPipelineAlloc(nullptr, 3, 3));
    for (cmsStage* step : {cmsStageAllocMatrix(nullptr, kDimensions, 3, weights.data(), nullptr),
                           cmsStageAllocCLutFloat(nullptr, 2, kDimensions, 3, nullptr)}) {
        cmsPipelineInsertStage(steps.get(), cmsAT_END, step);
    }
    cmsSetProfileVersion(profile.get(), 4.3);
    cmsWriteTag(profile.get(), cmsSigDToB1Tag, steps.get());
    std::string bytes = bytes_of(profile);
    return bytes.replace(bytes.find("clut") + 12, kDimensions, octets(sides));
}

std::string png_with(const Image& image, const std::string& chunk) {
    return encode_png(image).insert(33, chunk);
}

std::string profile_chunk(const std::string& profile) {
    return png_chunk("iCCP", "name" + octets({0, 0}) + zlib_stream(profile));
}

std::string jpeg_with(const Image& image, JpegKind kind, const std::string& profile) {
    return jpeg_file(image, kind)
        .insert(2, "\xff\xe2" + big(2, {16 + std::ssize(profile)}) + "ICC_PROFILE" +
                       octets({0, 1, 1}) + profile);
}

/// Its levels cover the range of each channel, and of alpha.
Image every_level() {
    Image image({256, 1});
    for (int x = 0; x < 256; ++x) {
        const auto level = [x](int step) { return static_cast<std::uint8_t>(x * step); };
        image.row(0)[x] = {level(1), level(7), level(251), level(3)};
    }
    return image;
}

TEST(Profiles, OfEveryFormatAreConvertedToSrgb) {
    const std::string p3 = display_p3();
    const Image stored({1, 1}, kRedInP3);
    const std::string rgb = octets({kRedInP3.r, kRedInP3.g, kRedInP3.b});
    const auto* start = reinterpret_cast<const std::uint8_t*>(p3.data());
    std::string bitmap = bmp_info({1, 1}, 24, 0,
                                  std::string(16, '\0') + "DEBM" + std::string(52, '\0') +
                                      little(4, {128, std::ssize(p3), 0}));
    bitmap[0] = 124;
    const std::string parasite =
        big(4, {12}) + "icc-profile" + octets({0}) + big(4, {1, std::ssize(p3)}) + p3;
    const std::map<std::string, std::string> files{
        {"PNG", png_with(stored, profile_chunk(p3))},
        {"PNG with codes", png_with(stored, png_chunk("cICP", octets({12, 13, 0, 1})))},
        {"JPEG", jpeg_with(stored, JpegKind::Baseline, p3)},
        {"WebP", webp_file({1, 1}, 0x20, riff_chunk("ICCP", p3) + webp_frame(stored))},
        {"TIFF",
         tiff_file({1, 1},
                   {{258, {8}}, {262, {2}}, {277, {3}}, {34675, {start, start + p3.size()}}},
                   {rgb})},
        {"BMP", bmp_file(bitmap, octets({kRedInP3.b, kRedInP3.g, kRedInP3.r, 0}) + p3)},
        {"PSD",
         psd_file({1, 1}, {.pixels = big(2, {0}) + rgb, .resources = psd_resource(1039, p3)})},
        {"XCF",
         xcf_file({1, 1}, {{{1, 1}, octets({0, kRedInP3.r, 0, kRedInP3.g, 0, kRedInP3.b, 0, 255})}},
                  big(4, {21, std::ssize(parasite)}) + parasite)},
    };
    for (const auto& [name, bytes] : files) {
        expect_shown({name, bytes, drawn({"R"}), name == "JPEG" ? 8 : 2});
    }
}

#if SHATTERBOX_HAS_HEIF
// heif-enc made them of kRedInP3: one with a profile, and one with the codes of Display P3.
TEST(Profiles, OfPhonePhotosAreConvertedToSrgb) {
    for (const std::string name : {"p3.heic", "p3.avif"}) {
        expect_shown({name, peek_file(SHATTERBOX_SAMPLES "/pictures/" + name, 1 << 16),
                      enlarged(drawn({"R"}), 64), 8});
    }
}
#endif

TEST(Profiles, OfGreyAndOfInksAreConvertedToSrgb) {
    expect_shown({"grey", png_file({1, 1}, 8, 0, octets({0, 55}), profile_chunk(linear_grey())),
                  drawn({"-"}), 1});
    expect_shown({"inks", jpeg_with(enlarged(drawn({"RKW"}), 8), JpegKind::AdobeCmyk, grey_press()),
                  enlarged(drawn({"-KW"}), 8), 2});
}

TEST(Profiles, LeaveAlphaAlone) {
    const Image image = image_in(png_with(every_level(), profile_chunk(display_p3())), "file");
    EXPECT_NE(image, every_level());
    EXPECT_TRUE(std::ranges::equal(image.pixels(), every_level().pixels(), {}, &Rgba::a, &Rgba::a));
}

TEST(Profiles, ChangeNoByteIfOfSrgbOrOfNoUse) {
    for (const std::string& chunk :
         {profile_chunk(bytes_of(Profile(cmsCreate_sRGBProfile()))), png_chunk("sRGB", octets({0})),
          png_chunk("cICP", octets({1, 13, 0, 1})), png_chunk("gAMA", big(4, {100000})),
          profile_chunk(display_p3().substr(0, 200)), profile_chunk(grey_press()),
          profile_chunk(linear_grey())}) {
        EXPECT_EQ(image_in(png_with(every_level(), chunk), "file"), every_level())
            << chunk.substr(4, 4);
    }
}

// Without its fix for CVE-2026-41254, lcms2 counts the entries in 32 bits, and reads past them.
TEST(Profiles, AreIgnoredIfTheSizeOfATableOverflows) {
    const Image image = enlarged(drawn({"RGBW"}), 8);
    const std::string sound = blackening_profile({2, 2, 2, 2, 2, 2, 2});
    expect_shown({"sound", png_with(image, profile_chunk(sound)), enlarged(drawn({"KKKK"}), 8)});

    // The product of these is 17 * 2^32 + 42.
    const std::string malformed = blackening_profile({239, 2, 11, 13, 67, 107, 149});
    expect_shown({"PNG", png_with(image, profile_chunk(malformed)), image});
    EXPECT_EQ(image_in(jpeg_with(image, JpegKind::Baseline, malformed), "file"),
              image_in(jpeg_file(image, JpegKind::Baseline), "file"));
}

// By ITU-R BT.2408, a grey card is at 38% of either signal, and reference white at 58% or 75%.
TEST(Profiles, OfHdrAreToneMapped) {
    for (const auto& [curve, white] : {std::pair(16, 0.58), std::pair(18, 0.75)}) {
        std::string row = octets({0});
        for (const double signal : {0.0, 0.38, white, 1.0}) {
            row += big(2, {std::lround(65535 * signal)});
        }
        const Picture picture = decode_picture(
            png_file({4, 1}, 16, 0, row, png_chunk("cICP", octets({9, curve, 0, 1}))), "file");
        const auto levels = picture.image.row(0);
        EXPECT_EQ(levels[0].g, 0);
        EXPECT_NEAR(levels[1].g, 101, 2);
        EXPECT_NEAR(levels[2].g, 226, 2);
        EXPECT_EQ(levels[3], (Rgba{255, 255, 255, 255}));
        EXPECT_THAT(picture.warnings, testing::IsEmpty());
    }
}

}  // namespace
}  // namespace shatterbox
