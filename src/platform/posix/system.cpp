#include "platform/system.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace shatterbox {

namespace fs = std::filesystem;

File open_file(const fs::path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}

bool flush_to_disk(std::FILE& file) {
    return std::fflush(&file) == 0 && (fsync(fileno(&file)) == 0 || errno == EINVAL);
}

bool is_stream(const fs::path& path) {
    std::error_code missing;
    return fs::is_other(fs::status(path, missing));
}

std::error_code folder_obstacle(const fs::path& folder) {
    return access((folder / "").c_str(), W_OK) != 0 ? last_error() : std::error_code();
}

std::error_code make_unique_folder(fs::path& name) {
    std::string pattern = name.string() + "XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        return last_error();
    }
    name = pattern;
    return {};
}

std::error_code move_file(const fs::path& from, const fs::path& to) {
    std::error_code cause;
    fs::rename(from, to, cause);
    return cause;
}

fs::path full_path(const fs::path& path, const fs::path& folder) {
    std::error_code no_working_folder;
    return folder.empty() ? fs::current_path(no_working_folder) / path : folder / path;
}

fs::path tidied(const fs::path& path) {
    return path.lexically_normal();
}

bool is_full_path(const fs::path& path) {
    return path.is_absolute();
}

fs::path way_between(const fs::path& from, const fs::path& to) {
    return fs::proximate(to, from);
}

std::string portable_name(const fs::path& path) {
    return path.string();
}

std::string path_of_address(std::string_view address) {
    const std::size_t start = address.find('/', address.starts_with("//") ? 2 : 0);
    return std::string(address.substr(std::min(start, address.size())));
}

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path(home) : fs::temp_directory_path();
}

fs::path config_folder() {
    const char* chosen = std::getenv("XDG_CONFIG_HOME");
    return (chosen != nullptr && fs::path(chosen).is_absolute() ? chosen
                                                                : home_folder() / ".config") /
           "shatterbox";
}

fs::path output_folder(Shelf /*shelf*/) {
    return folder_obstacle(".") ? home_folder() : fs::current_path();
}

std::tm local_time(std::time_t time) {
    std::tm local{};
    localtime_r(&time, &local);
    return local;
}

}  // namespace shatterbox
