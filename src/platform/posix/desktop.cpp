#include "platform/desktop.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <set>
#include <string>

#include "platform/numbers.hpp"

#if SHATTERBOX_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>

#include "platform/posix/shared_library.hpp"
#endif
#if SHATTERBOX_HAS_X11
#include "platform/posix/xlib.hpp"
#endif

namespace shatterbox {
namespace {

constexpr double kUsualDpi = 96;

double number_in(const char* text) {
    return parse_number(text != nullptr ? text : "").value_or(0);
}

/// Desktops set Xft.dpi. The server's own figure is 96 unless it is started with another.
double x11_dpi() {
#if SHATTERBOX_HAS_X11
    constexpr double kMillimetresPerInch = 25.4;
    if (const Xlib x; Display* display = x.display.get()) {
        const double chosen = number_in(x.XGetDefault(display, "Xft", "dpi"));
        const int millimetres = x.XDisplayHeightMM(display, 0);
        return chosen > 0 || millimetres <= 0
                   ? chosen
                   : kMillimetresPerInch * x.XDisplayHeight(display, 0) / millimetres;
    }
#endif
    return kUsualDpi;
}

}  // namespace

double desktop_scale(std::string_view video_driver) {
    if (video_driver != "x11") {
        return 1;
    }
    const double scale = std::max(x11_dpi() / kUsualDpi, number_in(std::getenv("GDK_SCALE")));
    return std::clamp(std::round(4 * scale) / 4, 1.0, 4.0);
}

std::vector<std::filesystem::path> font_files([[maybe_unused]] std::optional<char32_t> letter,
                                              [[maybe_unused]] bool is_bold) {
    std::vector<std::filesystem::path> files;
#if SHATTERBOX_HAS_FONTCONFIG
    struct Fontconfig : SharedLibrary {
        using SharedLibrary::SharedLibrary;
        SHATTERBOX_LOAD(FcCharSetHasChar);
        SHATTERBOX_LOAD(FcConfigSubstitute);
        SHATTERBOX_LOAD(FcDefaultSubstitute);
        SHATTERBOX_LOAD(FcFontSetDestroy);
        SHATTERBOX_LOAD(FcFontSort);
        SHATTERBOX_LOAD(FcNameParse);
        SHATTERBOX_LOAD(FcPatternDestroy);
        SHATTERBOX_LOAD(FcPatternGetCharSet);
        SHATTERBOX_LOAD(FcPatternGetString);
    };
    const Fontconfig fc("libfontconfig.so.1");
    if (!fc.is_whole()) {
        return files;
    }
    const std::unique_ptr<FcPattern, decltype(fc.FcPatternDestroy)> wanted(
        fc.FcNameParse(
            reinterpret_cast<const FcChar8*>(is_bold ? "sans-serif:bold" : "sans-serif")),
        fc.FcPatternDestroy);
    fc.FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    fc.FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(fc.FcFontSetDestroy)> sorted(
        fc.FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), fc.FcFontSetDestroy);
    std::set<std::string> seen;  // A collection is listed once for each of its fonts.
    for (int i = 0; sorted && i < sorted->nfont; ++i) {
        FcCharSet* letters = nullptr;
        FcChar8* file = nullptr;
        if (fc.FcPatternGetCharSet(sorted->fonts[i], FC_CHARSET, 0, &letters) == FcResultMatch &&
            (!letter || fc.FcCharSetHasChar(letters, *letter) != 0) &&
            fc.FcPatternGetString(sorted->fonts[i], FC_FILE, 0, &file) == FcResultMatch &&
            seen.emplace(reinterpret_cast<const char*>(file)).second) {
            files.emplace_back(reinterpret_cast<const char*>(file));
        }
    }
#endif
    return files;
}

std::string_view how_to_get_opengl() {
    return "Update the graphics driver, or install Mesa's software one (on Debian: libgl1, libegl1 "
           "and libgl1-mesa-dri)";
}

std::string_view how_to_get_ffmpeg() {
    return "Install it (on Debian: sudo apt-get install ffmpeg)";
}

}  // namespace shatterbox
