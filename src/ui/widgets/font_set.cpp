#include "ui/widgets/font_set.hpp"

#include <imgui.h>
#include <stb_truetype.h>

#include <algorithm>
#include <utility>

#include "platform/bytes.hpp"
#include "platform/files.hpp"
#include "platform/utf8.hpp"
#include "text/installed_fonts.hpp"

namespace shatterbox {
namespace {

/// ASCII, Latin-1 and Latin Extended-A are there from the start.
constexpr char32_t kLastUsualLetter = 0x17f;
/// More would outgrow a texture at the largest scale.
constexpr std::size_t kMostLetters = 2500;
constexpr std::size_t kMostSystemFaces = 12;

/// False too for a kind of font that ImGui cannot draw, such as one of coloured pictures.
bool has_letter(const FontSet::Face& face, char32_t letter) {
    constexpr std::size_t kHeaderBytes = 256;
    const unsigned char* bytes = unsigned_data(face.file);
    const int offset =
        face.file.size() < kHeaderBytes ? -1 : stbtt_GetFontOffsetForIndex(bytes, face.index);
    stbtt_fontinfo font{};
    return offset >= 0 && stbtt_InitFont(&font, bytes, offset) != 0 &&
           stbtt_FindGlyphIndex(&font, static_cast<int>(letter)) != 0;
}

}  // namespace

FontSet::FontSet(std::string_view own_file) : faces_{{own_file}} {
    for (char32_t letter = ' '; letter <= kLastUsualLetter; ++letter) {
        faces_.front().letters += letter;
    }
}

void FontSet::note(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return;
    }
    for (const char32_t letter : code_points(text)) {
        if (letter > kLastUsualLetter && letter <= IM_UNICODE_CODEPOINT_MAX &&
            seen_.size() < kMostLetters && seen_.insert(letter).second) {
            wanted_ += letter;
        }
    }
}

void FontSet::find_letters() {
    for (const char32_t letter : std::exchange(wanted_, {})) {
        const auto face =
            std::ranges::find_if(faces_, [&](const Face& one) { return has_letter(one, letter); });
        if (face != faces_.end()) {
            face->letters += letter;
        } else if (system_files_.size() < kMostSystemFaces) {
            find_system_face(letter);
        }
    }
}

void FontSet::find_system_face(char32_t letter) {
    constexpr std::size_t kMaxFontBytes = std::size_t{128} << 20U;
    offer_fonts({{&letter, 1}}, [&](const FontPlace& place) {
        std::string file = peek_file(place.file, kMaxFontBytes);
        const auto index = static_cast<int>(place.index);
        if (!has_letter({file, index}, letter)) {
            return false;
        }
        faces_.push_back({system_files_.emplace_back(std::move(file)), index, {letter}});
        return true;
    });
}

void note_letters(std::string_view text) {
    if (auto* fonts = static_cast<FontSet*>(ImGui::GetIO().BackendLanguageUserData)) {
        fonts->note(text);
    }
}

}  // namespace shatterbox
