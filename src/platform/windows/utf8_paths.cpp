// GCC 12's std::filesystem::path gives its name in UTF-8, but reads one as Latin-1, by mbrtowc. The
// linker puts this in that function's place, so that a path reads UTF-8 wherever it is made.

#include <algorithm>
#include <array>
#include <cwchar>
#include <utility>

#include "platform/windows/win32.hpp"

/// A letter that needs two wchar_t takes two calls, and `state` keeps the second.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* to, const char* from, std::size_t count,
                                      std::mbstate_t* state) {
    constexpr std::size_t kLongest = 4;
    constexpr wchar_t kReplacement = 0xfffd;
    wchar_t unwanted = 0;
    wchar_t& letter = to != nullptr ? *to : unwanted;
    if (state != nullptr && *state != 0) {
        letter = static_cast<wchar_t>(std::exchange(*state, 0));
        return 1;
    }
    for (std::size_t length = 1; from != nullptr && length <= std::min(count, kLongest); ++length) {
        std::array<wchar_t, 2> units{};
        if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, from, static_cast<int>(length),
                                units.data(), units.size()) > 0) {
            letter = units[0];
            if (state != nullptr && units[1] != 0) {
                *state = units[1];
                return length - 1;
            }
            return letter != 0 ? length : 0;
        }
    }
    letter = kReplacement;
    return from != nullptr ? 1 : 0;
}
