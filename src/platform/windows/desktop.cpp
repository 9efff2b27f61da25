#include "platform/desktop.hpp"

#include <algorithm>

#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "platform/windows/win32.hpp"

namespace shatterbox {
namespace {

// The fonts that Windows draws its own UI with, in its many scripts.
constexpr std::string_view kRegularFonts =
    "segoeui yugothr msyh malgun nirmala leelawui seguiemj seguisym";
constexpr std::string_view kBoldFonts =
    "segoeuib yugothb msyhbd malgunbd nirmalab nirmala leelauib seguiemj seguisym";

}  // namespace

double desktop_scale(std::string_view /*video_driver*/) {
    return 1;
}

std::vector<std::filesystem::path> font_files(std::optional<char32_t> /*letter*/, bool is_bold) {
    namespace fs = std::filesystem;
    std::vector<fs::path> files;
    for (const fs::path& folder :
         {fs::path(variable(L"WINDIR") + L"\\Fonts"),
          fs::path(variable(L"LOCALAPPDATA") + L"\\Microsoft\\Windows\\Fonts")}) {
        std::error_code missing;
        for (fs::recursive_directory_iterator next(folder, missing);
             next != fs::recursive_directory_iterator(); next.increment(missing)) {
            files.push_back(next->path());
        }
    }
    const std::vector<std::string_view> best = split(is_bold ? kBoldFonts : kRegularFonts, ' ');
    std::ranges::stable_sort(files, {}, [&](const fs::path& file) {
        return std::ranges::find(best, folded(file.stem().string())) - best.begin();
    });
    return files;
}

std::string_view how_to_get_opengl() {
    return "Install the graphics driver from the maker of the graphics card. In a virtual machine, "
           "turn on 3D acceleration, or put Mesa's opengl32.dll beside shatterbox.exe";
}

std::string_view how_to_get_ffmpeg() {
    return "Type \"winget install ffmpeg\" in a terminal and start Shatterbox again, or put the "
           "ffmpeg.exe of any Windows build from ffmpeg.org beside shatterbox.exe";
}

}  // namespace shatterbox
