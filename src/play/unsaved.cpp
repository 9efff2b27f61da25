#include "play/unsaved.hpp"
#include <algorithm>
#include <functional>
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostKept = 30;

}  // namespace

fs::path keep_unsaved(const Session& session, const fs::path& folder) {
    fs::path file;
    try {
        make_folder(folder);
        file = fresh_path(folder, ".json");
        save_scene(session.arrangement(), file);
    } catch (const Error&) {
        file = fresh_output_path(".json");
        save_scene(session.arrangement(), file);
    }
    const std::vector<fs::path> kept = unsaved_scenes(folder);
    for (std::size_t oldest = kMostKept; oldest < kept.size(); ++oldest) {
        if (std::error_code stays; kept[oldest] != file) {
            fs::remove(kept[oldest], stays);
        }
    }
    return file;
}

std::vector<fs::path> unsaved_scenes(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        if (entry.path().stem().string().starts_with(kFreshPrefix) &&
            entry.path().extension() == ".json") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files, std::greater(), [&](const fs::path& file) {
        return std::pair(fs::last_write_time(file, missing), file.stem());
    });
    return files;
}

fs::path unsaved_folder() {
    return config_folder() / "unsaved";
}

}  // namespace shatterbox
