#include "platform/claim.hpp"

#include <fmt/core.h>

#include "platform/windows/win32.hpp"

namespace shatterbox {

// A folder cannot be locked, and a lock on a file would keep it from being read and removed. So the
// claim is an event that is named after it, which only this machine sees.
Claim::Claim(const std::filesystem::path& path) {
    const Handle file =
        owned(CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                          nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) {
        return;
    }
    const std::string name =
        fmt::format("Global\\shatterbox-{:x}-{:x}-{:x}", facts.nFileIndexHigh, facts.nFileIndexLow,
                    std::filesystem::hash_value(path.filename()));
    Handle event(CreateEventW(nullptr, TRUE, FALSE, wide(name).c_str()));
    if (GetLastError() != ERROR_ALREADY_EXISTS) {
        hold_.reset(event.release());
    }
}

void Claim::Release::operator()(void* hold) const {
    CloseHandle(hold);
}

}  // namespace shatterbox
