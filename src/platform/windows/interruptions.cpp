#include "platform/interruptions.hpp"

#include "platform/windows/win32.hpp"

namespace shatterbox {

Interruptions::Interruptions() {
    const PHANDLER_ROUTINE note = [](DWORD event) -> BOOL {
        noted() = true;
        if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
            Sleep(INFINITE);  // Windows ends the program once this returns, or in five seconds.
        }
        return TRUE;
    };
    SetConsoleCtrlHandler(note, TRUE);
    restore_ = [note] { SetConsoleCtrlHandler(note, FALSE); };
}

}  // namespace shatterbox
