#include "platform/desktop.hpp"

#include <vector>

#include "platform/windows/win32.hpp"

namespace shatterbox {
namespace {

struct ContextDeleter {
    void operator()(HDC context) const { DeleteDC(context); }
};

/// Those that Windows draws its own UI with, and then all.
std::vector<std::wstring> font_families(HDC context) {
    std::vector<std::wstring> families{L"Segoe UI",       L"Microsoft YaHei UI", L"Yu Gothic UI",
                                       L"Malgun Gothic",  L"Nirmala UI",         L"Leelawadee UI",
                                       L"Segoe UI Symbol"};
    const FONTENUMPROCW add = [](const LOGFONTW* font, const TEXTMETRICW*, DWORD, LPARAM list) {
        if (font->lfFaceName[0] != L'@') {  // That is the same font on its side.
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            reinterpret_cast<std::vector<std::wstring>*>(list)->emplace_back(font->lfFaceName);
        }
        return 1;
    };
    LOGFONTW any{};
    any.lfCharSet = DEFAULT_CHARSET;
    EnumFontFamiliesExW(context, &any, add, reinterpret_cast<LPARAM>(&families), 0);
    return families;
}

/// Of the selected font. Empty if that lacks the letter.
std::string font_file(HDC context, wchar_t letter) {
    constexpr WORD kMissing = 0xffff;
    constexpr DWORD kCollection = 0x66637474;  // "ttcf"
    WORD glyph = kMissing;
    GetGlyphIndicesW(context, &letter, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    for (const DWORD table : {kCollection, DWORD{0}}) {
        if (const DWORD size = GetFontData(context, table, 0, nullptr, 0);
            glyph != kMissing && size != GDI_ERROR) {
            std::string bytes(size, '\0');
            GetFontData(context, table, 0, bytes.data(), size);
            return bytes;
        }
    }
    return {};
}

}  // namespace

double desktop_scale(std::string_view /*video_driver*/) {
    return 1;
}

void offer_system_fonts(char32_t letter, const std::function<bool(std::string)>& take) {
    const std::unique_ptr<HDC__, ContextDeleter> context(CreateCompatibleDC(nullptr));
    for (const std::wstring& family : font_families(context.get())) {
        HGDIOBJ before = SelectObject(
            context.get(), CreateFontW(0, 0, 0, 0, FW_NORMAL, FALSE, FALSE, FALSE, DEFAULT_CHARSET,
                                       OUT_TT_ONLY_PRECIS, 0, 0, 0, family.c_str()));
        std::string bytes = font_file(context.get(), static_cast<wchar_t>(letter));
        DeleteObject(SelectObject(context.get(), before));
        if (!bytes.empty() && take(std::move(bytes))) {
            return;
        }
    }
}

std::string_view how_to_get_opengl() {
    return "Install the graphics driver from the maker of the graphics card. In a virtual machine, "
           "turn on 3D acceleration, or put Mesa's opengl32.dll beside shatterbox.exe";
}

std::string_view how_to_get_ffmpeg() {
    return "Type \"winget install ffmpeg\" in a terminal and start Shatterbox again, or put the "
           "ffmpeg.exe of any Windows build from ffmpeg.org beside shatterbox.exe";
}

}  // namespace shatterbox
