#include "platform/system.hpp"

#include <fmt/core.h>
#include <io.h>
#include <shlobj.h>

#include <algorithm>
#include <array>
#include <random>

#include "platform/windows/win32.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

bool is_slash(wchar_t letter) {
    return letter == L'\\' || letter == L'/';
}

bool is_on_server(const fs::path& path) {
    return path.native().size() > 2 && is_slash(path.native()[0]) && is_slash(path.native()[1]);
}

/// Its drive, or its server and share.
std::wstring volume_of(const fs::path& path) {
    const std::wstring& name = path.native();
    const std::size_t share = is_on_server(path) ? name.find(L'\\', 2) + 1 : 0;
    return name.substr(0, name.find(L'\\', share));
}

/// Empty if the user has none.
fs::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* found = nullptr;
    const bool exists = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_CREATE, nullptr, &found));
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> name(found, CoTaskMemFree);
    return exists ? name.get() : L"";
}

}  // namespace

File open_file(const fs::path& path, const char* mode) {
    File file(_wfopen(path.c_str(), wide(mode).c_str()));
    const int cause =
        errno == EINVAL && *mode == 'r' ? ENOENT : errno;  // As of *.png with no match.
    std::error_code missing;
    errno = !file && fs::is_directory(path, missing) ? EISDIR : cause;  // Not "Permission denied".
    return file;
}

bool flush_to_disk(std::FILE& file) {
    return std::fflush(&file) == 0 && _commit(_fileno(&file)) == 0;
}

bool is_stream(const fs::path& path) {
    return full_path(path).native().starts_with(LR"(\\.\)");
}

// Only trying tells what a folder's access list allows, and whether ransomware protection does.
std::error_code folder_obstacle(const fs::path& folder) {
    const fs::path trial = folder / fmt::format("~shatterbox-{:08x}", std::random_device()());
    const Handle file =
        owned(CreateFileW(trial.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                          FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    return file ? std::error_code() : last_system_error();
}

std::error_code make_unique_folder(fs::path& name) {
    const fs::path folder = fs::path(name) += fmt::format("{:08x}", std::random_device()());
    if (CreateDirectoryW(folder.c_str(), nullptr) == 0) {
        return GetLastError() == ERROR_ALREADY_EXISTS ? make_unique_folder(name)
                                                      : last_system_error();
    }
    SetFileAttributesW(folder.c_str(), FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED);
    name = folder;
    return {};
}

// A virus scanner or an indexer holds a new file for a moment, and nothing can replace it then.
std::error_code move_file(const fs::path& from, const fs::path& to) {
    constexpr DWORD kLongestWaitMs = 512;
    for (DWORD wait = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0;
         wait *= 2) {
        const bool may_pass =
            GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
        if (!may_pass || wait > kLongestWaitMs) {
            return last_system_error();
        }
        Sleep(wait);
    }
    return {};
}

fs::path full_path(const fs::path& path, const fs::path& folder) {
    if (!folder.empty()) {
        return is_on_server(path) ? path : folder / path;
    }
    return filled_by([&](wchar_t* to, DWORD room) {
        return GetFullPathNameW(path.empty() ? L"." : path.c_str(), room, to, nullptr);
    });
}

fs::path tidied(const fs::path& path) {
    return is_on_server(path) ? full_path(path) : path.lexically_normal();
}

bool is_full_path(const fs::path& path) {
    return path.is_absolute() || is_on_server(path);
}

// Names that differ only in case are one folder.
fs::path way_between(const fs::path& from, const fs::path& to) {
    const auto same = [](const fs::path& a, const fs::path& b) {
        return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_EQUAL;
    };
    const fs::path start = full_path(from);
    fs::path end = full_path(to);
    if (!same(volume_of(start), volume_of(end))) {
        return end;
    }
    auto [up, down] = std::ranges::mismatch(start, end, same);
    fs::path way = ".";
    for (; up != start.end() && !up->empty(); ++up) {
        way /= "..";
    }
    for (; down != end.end(); ++down) {
        way /= *down;
    }
    return way;
}

std::string portable_name(const fs::path& path) {
    std::string name = narrow(path.native());
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::string path_of_address(std::string_view address) {
    const std::size_t colon = address.find(':');
    const bool has_drive = colon != std::string_view::npos && colon > 0;
    return narrow(
        fs::path(wide(address.substr(has_drive ? colon - 1 : 0))).make_preferred().native());
}

fs::path home_folder() {
    const fs::path profile = known_folder(FOLDERID_Profile);
    return profile.empty() ? fs::temp_directory_path() : profile;
}

fs::path config_folder() {
    const fs::path chosen = variable(L"APPDATA");
    return (is_full_path(chosen) ? chosen : known_folder(FOLDERID_RoamingAppData)) / "Shatterbox";
}

// The working folder of a program that was double-clicked is its own, where nobody looks.
fs::path output_folder(Shelf shelf) {
    const std::array ids{FOLDERID_Documents, FOLDERID_Pictures, FOLDERID_Videos};
    const fs::path folder = known_folder(ids.at(static_cast<std::size_t>(shelf)));
    return folder.empty() || folder_obstacle(folder) ? home_folder() : folder;
}

std::tm local_time(std::time_t time) {
    std::tm local{};
    localtime_s(&local, &time);
    return local;
}

}  // namespace shatterbox
