#include "platform/terminal.hpp"

#include <cstdlib>

#include "platform/windows/win32.hpp"

// The C runtime's own reading of the command line, which its headers leave out.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment,
                              int expand_wildcards, int* startup);

namespace shatterbox {
namespace {

HANDLE handle_of(Stream stream) {
    return GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool is_console(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0;
}

}  // namespace

// Those of `main` are in the system's code page. Windows' shells leave *.png to the program.
std::vector<std::string> join_terminal(int /*count*/, const char* const* /*arguments*/) {
    const auto redirection = [](Stream stream) {
        const DWORD type = GetFileType(handle_of(stream));
        return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE ? handle_of(stream) : nullptr;
    };
    HANDLE output = redirection(Stream::Output);
    HANDLE errors = redirection(Stream::Errors);
    AttachConsole(ATTACH_PARENT_PROCESS);
    SetStdHandle(STD_OUTPUT_HANDLE, output != nullptr ? output : handle_of(Stream::Output));
    SetStdHandle(STD_ERROR_HANDLE, errors != nullptr ? errors : handle_of(Stream::Errors));

    int count = 0;
    wchar_t** words = nullptr;
    wchar_t** environment = nullptr;
    int startup = 0;
    __wgetmainargs(&count, &words, &environment, 1, &startup);
    std::vector<std::string> arguments(count);
    for (int i = 0; i < count; ++i) {
        arguments[i] = narrow(words[i]);
    }
    return arguments;
}

bool write_to(Stream stream, std::string_view text) {
    DWORD count = 0;
    if (is_console(handle_of(stream))) {
        const std::wstring letters = wide(text);
        return WriteConsoleW(handle_of(stream), letters.data(), static_cast<DWORD>(letters.size()),
                             &count, nullptr) != 0;
    }
    return WriteFile(handle_of(stream), text.data(), static_cast<DWORD>(text.size()), &count,
                     nullptr) != 0;
}

bool error_output_is_terminal() {
    return is_console(handle_of(Stream::Errors));
}

bool errors_need_a_box() {
    return GetFileType(handle_of(Stream::Errors)) == FILE_TYPE_UNKNOWN ||
           std::getenv("SHATTERBOX_ERROR_BOX") != nullptr;
}

// No driver prints here.
void without_error_output(const std::function<void()>& task) {
    task();
}

}  // namespace shatterbox
