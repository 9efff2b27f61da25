#include "platform/desktop_dialog.hpp"

#include <shobjidl.h>

#include <array>

#include "platform/windows/win32.hpp"

namespace shatterbox {
namespace {

struct ComReleaser {
    void operator()(IUnknown* object) const { object->Release(); }
};
template <class Interface>
using Com = std::unique_ptr<Interface, ComReleaser>;

void describe(IFileDialog& dialog, const FileQuestion& question) {
    std::wstring patterns;
    for (const std::string& extension : question.extensions) {
        patterns += (patterns.empty() ? L"*" : L";*") + wide(extension);
    }
    const std::wstring kind = wide(question.kind_of_file());
    const std::array<COMDLG_FILTERSPEC, 2> filters{
        {{kind.c_str(), patterns.c_str()}, {L"All files", L"*.*"}}};
    dialog.SetFileTypes(question.saves ? 1 : 2, filters.data());
    if (question.saves) {
        dialog.SetDefaultExtension(wide(question.extensions.front().substr(1)).c_str());
    }
    FILEOPENDIALOGOPTIONS options = 0;
    dialog.GetOptions(&options);
    dialog.SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);
    dialog.SetTitle(wide(question.title).c_str());
    dialog.SetFileName(wide(question.name).c_str());
    IShellItem* folder = nullptr;
    if (SUCCEEDED(
            SHCreateItemFromParsingName(question.folder.c_str(), nullptr, IID_PPV_ARGS(&folder)))) {
        dialog.SetFolder(Com<IShellItem>(folder).get());
    }
}

FileAnswer ask(const FileQuestion& question) {
    using enum FileAnswer::Kind;
    const bool started = SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED));
    const std::shared_ptr<void> ending(nullptr,
                                       [&](void*) { started ? CoUninitialize() : void(); });
    IFileDialog* made = nullptr;
    if (FAILED(CoCreateInstance(question.saves ? CLSID_FileSaveDialog : CLSID_FileOpenDialog,
                                nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&made)))) {
        return {NoDialog};
    }
    const Com<IFileDialog> dialog(made);
    describe(*dialog, question);
    const HRESULT shown = dialog->Show(GetActiveWindow());
    IShellItem* item = nullptr;
    wchar_t* path = nullptr;
    if (FAILED(shown) || FAILED(dialog->GetResult(&item)) ||
        FAILED(Com<IShellItem>(item)->GetDisplayName(SIGDN_FILESYSPATH, &path))) {
        return {shown == HRESULT_FROM_WIN32(ERROR_CANCELLED) ? Cancelled : NoDialog};
    }
    return {Chosen, std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)>(path, CoTaskMemFree).get()};
}

}  // namespace

DesktopDialog open_desktop_dialog(const FileQuestion& question) {
    return [question] { return ask(question); };
}

}  // namespace shatterbox
