// Stands in for ffmpeg.exe or ffprobe.exe under Wine, by running the Linux program of that name.
// Wine gives such a program none of our pipes, so its input and output go through files.

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <iostream>
#include <sstream>

#include "platform/files.hpp"
#include "platform/output.hpp"
#include "platform/terminal.hpp"
#include "platform/windows/win32.hpp"

namespace {

template <class Function>
Function* of_wine(const wchar_t* library, const char* name) {
    return reinterpret_cast<Function*>(
        reinterpret_cast<void (*)()>(GetProcAddress(GetModuleHandleW(library), name)));
}

std::string linux_name(const std::filesystem::path& path) {
    return of_wine<char*(const wchar_t*)>(L"kernel32", "wine_get_unix_file_name")(path.c_str());
}

}  // namespace

int main(int count, char** given) try {
    using namespace shatterbox;
    std::vector<std::string> words = join_terminal(count, given);
    const ScratchFolder folder(std::filesystem::temp_directory_path() / "tool");
    _setmode(0, _O_BINARY);
    std::ios::sync_with_stdio(false);
    const bool reads = std::ranges::count(words, "pipe:0") > 0;
    write_file(folder.path() / "in", reads ? (std::ostringstream() << std::cin.rdbuf()).str() : "");

    constexpr std::string_view kProtocol = "file:";
    for (std::string& word : words) {
        if (word.starts_with(kProtocol)) {
            word = std::string(kProtocol) + linux_name(word.substr(kProtocol.size()));
        }
    }
    words.front() = own_program().stem().string();
    words.insert(words.begin(),
                 {"/bin/sh", "-c", R"(cd "$1" && shift && exec "$@" <"$0/in" >"$0/out" 2>"$0/err")",
                  linux_name(folder.path()), linux_name(full_path("."))});
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        pointers[i] = words[i].data();
    }
    const int status =
        of_wine<int(char**, int)>(L"ntdll", "__wine_unix_spawnvp")(pointers.data(), 1);
    write_to(Stream::Output, peek_file(folder.path() / "out", 1U << 30U));
    write_to(Stream::Errors, peek_file(folder.path() / "err", 1U << 30U));
    return status;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
