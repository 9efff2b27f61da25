// shatterbox.com, which a terminal prefers to shatterbox.exe. That one has no console, so a
// terminal would not wait for it. This one starts it, waits, and returns its status.

#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

int main() {
    constexpr DWORD kLongestPath = 32768;
    std::array<wchar_t, kLongestPath> program{};
    const DWORD length = GetModuleFileNameW(nullptr, program.data(), kLongestPath);
    std::wmemcpy(&program.at(length - 3), L"exe", 3);

    // The game has the same console, and answers Ctrl+C itself.
    const PHANDLER_ROUTINE wait_for_game = [](DWORD) -> BOOL {
        return SleepEx(INFINITE, FALSE) == 0;
    };
    SetConsoleCtrlHandler(wait_for_game, TRUE);
    // It ends with us, if we are killed.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION game{};
    DWORD status = 1;
    if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &startup, &game) == 0) {
        std::fputs("shatterbox: cannot start shatterbox.exe, which must be beside this\n", stderr);
    } else {
        AssignProcessToJobObject(job, game.hProcess);
        WaitForSingleObject(game.hProcess, INFINITE);
        GetExitCodeProcess(game.hProcess, &status);
    }
    return static_cast<int>(status);
}
