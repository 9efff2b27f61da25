#include "platform/clipboard.hpp"

#include <cstring>

#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "platform/windows/win32.hpp"

// It needs windows.h before it.
#include <shellapi.h>

namespace shatterbox {
namespace {

std::string bytes_of(UINT format) {
    HANDLE memory = GetClipboardData(format);
    const auto* first = static_cast<const char*>(memory != nullptr ? GlobalLock(memory) : nullptr);
    if (first == nullptr) {
        return {};
    }
    const std::unique_ptr<void, decltype(&GlobalUnlock)> locked(memory, GlobalUnlock);
    return {first, GlobalSize(memory)};
}

/// The clipboard's bitmap lacks only the header that says where its rows start.
std::string as_bmp(const std::string& bitmap) {
    BITMAPINFOHEADER header{};
    if (bitmap.size() < sizeof header) {
        return {};
    }
    std::memcpy(&header, bitmap.data(), sizeof header);
    const bool has_masks = header.biSize == sizeof header && header.biCompression == BI_BITFIELDS;
    const DWORD colours = header.biClrUsed == 0 && header.biBitCount <= 8 ? 1U << header.biBitCount
                                                                          : header.biClrUsed;
    const std::size_t rows =
        sizeof(BITMAPFILEHEADER) + header.biSize + sizeof(DWORD) * (colours + (has_masks ? 3 : 0));
    return "BM" + little_bytes(4, {0, 0, static_cast<std::int64_t>(rows)}) + bitmap;
}

std::string copied_files() {
    auto* drop = static_cast<HDROP>(GetClipboardData(CF_HDROP));
    const UINT count = drop != nullptr ? DragQueryFileW(drop, ~0U, nullptr, 0) : 0;
    std::string lines;
    for (UINT i = 0; i < count; ++i) {
        lines += narrow(filled_by(
                     [&](wchar_t* to, DWORD room) { return DragQueryFileW(drop, i, to, room); })) +
                 '\n';
    }
    return lines;
}

}  // namespace

Clipboard read_clipboard() {
    constexpr DWORD kLongestWaitMs = 1024;
    for (DWORD wait = 1; OpenClipboard(nullptr) == 0; wait *= 2) {
        if (wait > kLongestWaitMs) {
            throw Error("The program that has the clipboard does not answer.");
        }
        Sleep(wait);
    }
    const std::shared_ptr<void> closing(nullptr, [](void*) { CloseClipboard(); });
    // The best first: a bitmap has no alpha to rely on.
    for (const wchar_t* format : {L"PNG", L"image/png", L"image/svg+xml"}) {
        if (std::string bytes = bytes_of(RegisterClipboardFormatW(format)); !bytes.empty()) {
            return {.picture = std::move(bytes)};
        }
    }
    return {as_bmp(bytes_of(CF_DIB)), copied_files()};
}

}  // namespace shatterbox
