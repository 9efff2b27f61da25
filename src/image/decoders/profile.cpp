#if SHATTERBOX_HAS_LCMS
#include <lcms2.h>
#endif

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

#if SHATTERBOX_HAS_LCMS
using Profile = Owned<void, cmsCloseProfile>;

/// Empty if the profile is bad, or for another `space`. It leaves each pixel's last byte alone.
Conversion conversion_by(std::string_view profile, std::string_view space) {
    const auto length = static_cast<cmsUInt32Number>(profile.size());
    const Profile from(has_at(profile, 16, space) ? cmsOpenProfileFromMem(profile.data(), length)
                                                  : nullptr);
    const Profile to(from ? cmsCreate_sRGBProfile() : nullptr);
    const int other = space == "GRAY" ? TYPE_GRAY_8 | EXTRA_SH(3) : TYPE_CMYK_8_REV;
    void* made = to ? cmsCreateTransform(from.get(), space == "RGB " ? TYPE_RGBA_8 : other,
                                         to.get(), TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                                         cmsFLAGS_BLACKPOINTCOMPENSATION)
                    : nullptr;
    if (made == nullptr) {
        return {};
    }
    return [owned = std::shared_ptr<void>(made, cmsDeleteTransform)](std::span<Rgba> pixels) {
        cmsDoTransform(owned.get(), pixels.data(), pixels.data(),
                       static_cast<cmsUInt32Number>(pixels.size()));
    };
}

/// With sRGB's white and curve.
std::string profile_of(std::array<double, 6> xy) {
    const cmsCIExyY white{0.3127, 0.329, 1};
    const cmsCIExyYTRIPLE primaries{{xy[0], xy[1], 1}, {xy[2], xy[3], 1}, {xy[4], xy[5], 1}};
    const Profile srgb(cmsCreate_sRGBProfile());
    auto* curve = static_cast<cmsToneCurve*>(cmsReadTag(srgb.get(), cmsSigRedTRCTag));
    std::array curves{curve, curve, curve};
    const Profile profile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
    cmsUInt32Number length = 4096;
    std::string bytes(length, '\0');
    cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
    return bytes.substr(0, length);
}
#else
Conversion conversion_by(std::string_view /*profile*/, std::string_view /*space*/) {
    return {};
}

std::string profile_of(std::array<double, 6> /*xy*/) {
    return "wide gamut";
}
#endif

/// Profiles of sRGB differ in their rounding, by up to two levels.
bool changes_colours(const Conversion& convert, bool of_grey) {
    std::vector<Rgba> before(4096);
    for (std::uint32_t bits = 0; bits < before.size(); ++bits) {
        before[bits] = unpacked(bits, of_grey ? Masks{255, 255, 255} : Masks{15, 0xf0, 0xf00});
    }
    std::vector<Rgba> after = before;
    convert(after);
    return !std::ranges::equal(before, after, [](Rgba a, Rgba b) { return difference(a, b) <= 2; });
}

}  // namespace

void pay_for_profile(const Picture& picture, WorkMeter meter) {
    constexpr double kWorkPerProfile = 5e6;
    constexpr double kWorkPerPixel = 25;
    constexpr double kWorkPerByte = 50;
    // A chain of elements may be of any length, and is run for each point of a large table.
    constexpr double kWorkPerByteOfChain = 100'000;
    if (!picture.profile.empty()) {
        meter.spend(kWorkPerProfile);
        meter.spend_each(picture.image.pixels().size(), kWorkPerPixel);
        meter.spend_each(picture.profile.size(),
                         has_within(picture.profile, "mpet") ? kWorkPerByteOfChain : kWorkPerByte);
    }
}

void convert_to_srgb(Picture& picture) {
    const std::string& profile = picture.profile;
    if (const ColourCodes codes = codes_in(profile); codes.is_hdr()) {
        ToneMap(codes, 8).apply(picture.image.pixels());
        return;
    }
    const auto is_grey = [](Rgba pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
    const bool of_grey =
        has_at(profile, 16, "GRAY") && std::ranges::all_of(picture.image.pixels(), is_grey);
    const Conversion convert = conversion_by(profile, of_grey ? "GRAY" : "RGB ");
    if (convert && changes_colours(convert, of_grey)) {
        convert(picture.image.pixels());
    }
    if (SHATTERBOX_HAS_LCMS == 0 && !profile.empty() && profile.find("sRGB") == std::string::npos) {
        picture.warnings.emplace_back("its colours may be off, since this build lacks lcms2");
    }
}

Conversion ink_converter(std::string_view profile) {
    return [convert = conversion_by(profile, "CMYK")](std::span<Rgba> pixels) {
        if (convert) {
            convert(pixels);
        }
        for (Rgba& pixel : pixels) {
            const unsigned black = convert ? 255 : pixel.a;
            const auto lit = [black](unsigned ink) { return to_level(ink * black, 255 * 255); };
            pixel = {lit(pixel.r), lit(pixel.g), lit(pixel.b), 255};
        }
    };
}

void settle_profile(ColourCodes codes, Picture& picture) {
    if (codes.is_hdr()) {
        picture.profile.clear();
    } else if (picture.profile.empty() && codes.is_wide()) {
        picture.profile = codes.primaries == ColourCodes::kBt2020
                              ? profile_of({0.708, 0.292, 0.17, 0.797, 0.131, 0.046})
                              : profile_of({0.68, 0.32, 0.265, 0.69, 0.15, 0.06});
    }
}

ColourCodes codes_in(std::string_view profile) {
    constexpr std::string_view kTag("cicp\0\0\0\0", 8);
    const std::size_t at = profile.find(kTag);
    if (at == std::string_view::npos || at + kTag.size() + 2 > profile.size()) {
        return {};
    }
    const std::uint8_t* codes = unsigned_data(profile.substr(at + kTag.size()));
    return {codes[0], codes[1]};
}

}  // namespace shatterbox
