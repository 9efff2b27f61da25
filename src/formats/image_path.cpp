#include "formats/image_path.hpp"
#include <vector>
#include "platform/names.hpp"
#include "platform/system.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

/// JSON has read the backslash of "art\table.png" as a tab, and so on.
std::string with_forward_slashes(std::string_view path) {
    constexpr std::string_view kEscapes = "\b\f\n\r\t";
    constexpr std::string_view kLetters = "bfnrt";
    std::string result;
    for (const char letter : path) {
        if (const std::size_t escape = kEscapes.find(letter); escape != std::string_view::npos) {
            result += {'/', kLetters[escape]};
        } else {
            result += letter == '\\' ? '/' : letter;
        }
    }
    return result;
}

}  // namespace

fs::path locate_entry(const fs::path& folder, const fs::path& name) {
    std::error_code missing;
    if (fs::exists(folder / name, missing)) {
        return folder / name;
    }
    std::vector<std::string> entries;
    for (fs::directory_iterator next(folder / ".", missing); next != fs::directory_iterator();
         next.increment(missing)) {
        entries.push_back(next->path().filename().string());
    }
    const std::vector<std::string_view> names(entries.begin(), entries.end());
    const std::optional<std::size_t> match = match_name(name.string(), names);
    return match ? folder / entries[*match] : folder / name;
}

fs::path locate_image(const fs::path& folder, const std::string& written) {
    for (const std::string& literal : {written, restore_stray_bytes(written)}) {
        if (std::error_code missing; fs::exists(full_path(literal, folder), missing)) {
            return full_path(literal, folder);
        }
    }
    fs::path path = folder;
    for (const fs::path& step : fs::path(with_forward_slashes(restore_stray_bytes(written)))) {
        path = locate_entry(path, step);
    }
    return path;
}

// The image itself may be a link that travels with the scene, so only its folder is resolved.
std::string path_to_write(const fs::path& folder, const fs::path& image) {
    const fs::path file = full_path(image);
    return hide_stray_bytes(
        portable_name(tidied(way_between(folder, file.parent_path()) / file.filename())));
}

}  // namespace shatterbox
