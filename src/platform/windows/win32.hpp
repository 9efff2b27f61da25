#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace shatterbox {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for either of Windows' two values for a failure.
inline Handle owned(HANDLE handle) {
    return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

/// In the words that the same fault has on other systems, where those say as much.
inline std::error_code last_system_error() {
    const std::error_code code(static_cast<int>(GetLastError()), std::system_category());
    const std::error_condition usual = code.default_error_condition();
    return code.value() == ERROR_SHARING_VIOLATION
               ? code
               : std::error_code(usual.value(), usual.category());
}

/// From UTF-8. A stray byte gives U+FFFD.
inline std::wstring wide(std::string_view text) {
    std::wstring letters(text.size(), L'\0');
    letters.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                       letters.data(), static_cast<int>(letters.size())));
    return letters;
}

inline std::string narrow(std::wstring_view letters) {
    std::string text(3 * letters.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, letters.data(), static_cast<int>(letters.size()),
                                    text.data(), static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

/// Of a function that takes a buffer and its length, and returns the length of what it wrote. Empty
/// if it fails.
template <class Fill>
std::wstring filled_by(Fill fill) {
    constexpr DWORD kLongest = 32768;  // Of a path, and of a variable.
    std::wstring letters(kLongest, L'\0');
    const DWORD length = fill(letters.data(), kLongest);
    return letters.substr(0, length < kLongest ? length : 0);
}

inline std::wstring variable(const wchar_t* name) {
    return filled_by(
        [&](wchar_t* to, DWORD room) { return GetEnvironmentVariableW(name, to, room); });
}

inline std::filesystem::path own_program() {
    return filled_by([](wchar_t* to, DWORD room) { return GetModuleFileNameW(nullptr, to, room); });
}

}  // namespace shatterbox
