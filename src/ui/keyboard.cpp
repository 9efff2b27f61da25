#include "ui/keyboard.hpp"

#include <SDL.h>

#include <string_view>
#include <utility>

namespace shatterbox {
namespace {

/// What the scancodes from SDL_SCANCODE_A on type there. A space stands for one that no shortcut
/// has.
constexpr std::string_view kUsKeys = "abcdefghijklmnopqrstuvwxyz1234567890     -=        .";
static_assert(kUsKeys.size() == SDL_SCANCODE_PERIOD - SDL_SCANCODE_A + 1);

bool layout_has(SDL_Keycode symbol) {
    return SDL_GetScancodeFromKey(symbol) != SDL_SCANCODE_UNKNOWN;
}

SDL_Keycode meant_by(const SDL_Keysym& key) {
    const auto place = static_cast<std::size_t>(key.scancode - SDL_SCANCODE_A);
    const SDL_Keycode by_place =
        static_cast<unsigned char>(place < kUsKeys.size() ? kUsKeys[place] : ' ');
    const bool is_digit = by_place >= SDLK_0 && by_place <= SDLK_9;
    if (key.sym == SDLK_PLUS || key.sym == SDLK_KP_PLUS) {
        return is_digit ? by_place : SDLK_EQUALS;
    }
    // France has its minus on the 6, which SDL may report as that digit.
    const bool is_french_minus = by_place == SDLK_6 && (key.mod & KMOD_CTRL) != 0 &&
                                 (key.sym == SDLK_MINUS || !layout_has(SDLK_MINUS));
    if (key.sym == SDLK_KP_MINUS || is_french_minus) {
        return SDLK_MINUS;
    }
    if (key.sym == SDLK_SEMICOLON && !layout_has(SDLK_PERIOD)) {
        return SDLK_PERIOD;  // In France and Belgium, which type it with Shift.
    }
    const bool is_latin = key.sym >= SDLK_a && key.sym <= SDLK_z;
    const bool is_foreign = key.sym > SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
    const bool goes_by_place = is_digit || is_foreign || (!is_latin && !layout_has(by_place));
    return by_place != SDLK_SPACE && goes_by_place ? by_place : key.sym;
}

void read_as_us_key(SDL_Keysym& key) {
    key.sym = meant_by(key);
    if (key.sym >= SDLK_a && key.sym <= SDLK_z) {  // Older versions of ImGui go by the scancode.
        key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + key.sym - SDLK_a);
    }
    if (key.sym == SDLK_PERIOD || key.sym == SDLK_EQUALS) {
        key.mod &= static_cast<Uint16>(~KMOD_SHIFT);
    }
}

}  // namespace

bool Keyboard::read(SDL_Event& event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        read_as_us_key(event.key.keysym);
    }
    if (event.type == SDL_KEYDOWN) {  // Ctrl with Alt is AltGr, which does type.
        is_shortcut_ =
            (event.key.keysym.mod & KMOD_CTRL) != 0 && (event.key.keysym.mod & KMOD_ALT) == 0;
    }
    is_shortcut_ = is_shortcut_ && event.type != SDL_KEYUP;
    return event.type != SDL_TEXTINPUT || !std::exchange(is_shortcut_, false);
}

}  // namespace shatterbox
