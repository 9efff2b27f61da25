#include "text/installed_fonts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"
#include "text/face.hpp"

namespace shatterbox {
namespace {

constexpr long kMostInCollection = 64;
constexpr long kVariationStep = 1L << 16U;  ///< Of FreeType's index.

/// Calls `visit` with each font of the file until that returns true, and says whether it did. A
/// system may well have a font that cannot be read.
template <class Visit>
bool visit_faces(const std::filesystem::path& file, Visit visit) {
    try {
        for (long index = 0, count = 1; index < count; ++index) {
            const FontPlace place{file, index};
            const Face face(place);
            count = std::min(face.handle()->num_faces, kMostInCollection);
            if (visit(place, face)) {
                return true;
            }
        }
    } catch (const Error&) {
        return false;
    }
    return false;
}

InstalledFont described(const FontPlace& place, const Face& face) {
    constexpr int kRegularWeight = 400;
    const auto text = [](const char* name) { return std::string(name != nullptr ? name : ""); };
    const std::string family = text(face.handle()->family_name);
    const std::string style = text(face.handle()->style_name);
    // Of two styles with one weight, the condensed or italic one has the longer name.
    const auto oddness = static_cast<int>(std::abs(face.weight() - kRegularWeight) + style.size());
    return {place, family, style.empty() ? family : family + " " + style,
            text(FT_Get_Postscript_Name(face.handle())), style == "Regular" ? 0 : oddness};
}

std::vector<InstalledFont> look_for_fonts() {
    std::vector<InstalledFont> fonts;
    for (const std::filesystem::path& file : font_files()) {
        visit_faces(file, [&](const FontPlace& place, const Face& face) {
            const long variations = face.handle()->style_flags / kVariationStep;
            for (long number = 1; number <= variations; ++number) {
                const FontPlace varied{file, place.index + number * kVariationStep};
                fonts.push_back(described(varied, Face(varied)));
            }
            fonts.push_back(described(place, face));
            return false;
        });
    }
    std::erase_if(fonts, [](const InstalledFont& font) { return font.family.empty(); });
    std::ranges::stable_sort(fonts, {},
                             [](const InstalledFont& font) { return folded(font.name); });
    fonts.erase(std::ranges::unique(fonts, {}, &InstalledFont::name).begin(), fonts.end());
    return fonts;
}

/// One font may be spelled "Semi Bold", "SemiBold" or "Semi-Bold".
std::string squeezed(std::string_view name) {
    std::string letters = folded(name);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-'; });
    return letters;
}

}  // namespace

std::span<const InstalledFont> installed_fonts() {
    static const std::vector<InstalledFont> fonts = look_for_fonts();
    return fonts;
}

std::vector<std::string> font_extensions() {
    return {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb"};
}

bool names_font_file(std::string_view font) {
    return font.find_first_of("/\\") != std::string_view::npos ||
           std::ranges::count(font_extensions(), extension_of(font)) > 0;
}

FontPlace find_font(const std::string& font) {
    if (names_font_file(font)) {
        return {font};
    }
    const std::string wanted = squeezed(font);
    const InstalledFont* of_family = nullptr;
    const InstalledFont* by_name = nullptr;
    std::vector<std::string_view> names;
    for (const InstalledFont& each : installed_fonts()) {
        if (squeezed(each.family) == wanted &&
            (of_family == nullptr || each.oddness < of_family->oddness)) {
            of_family = &each;
        }
        if (squeezed(each.name) == wanted || squeezed(each.postscript_name) == wanted) {
            by_name = &each;
        }
        names.insert(names.end(), {each.family, each.name});
    }
    if (of_family == nullptr && by_name == nullptr) {
        const std::string hint = suggestion(font, names);
        throw FontError(fmt::format("the font \"{}\" is not installed{}", font,
                                    hint.empty() ? "; install it, or name its file" : hint));
    }
    return (of_family != nullptr ? of_family : by_name)->place;
}

void offer_fonts(const FontNeed& need, const std::function<bool(const FontPlace&)>& take) {
    const auto offer = [&](const FontPlace& place, const Face& face) {
        return (face.has_colour() || !need.needs_colour) && face.has(need.letters) && take(place);
    };
    for (const std::filesystem::path& file : font_files(need.letters.front(), need.is_bold)) {
        if (visit_faces(file, offer)) {
            return;
        }
    }
}

}  // namespace shatterbox
