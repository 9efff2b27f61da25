#include "play/campaign.hpp"

#include <algorithm>
#include <map>

#include "formats/builtin_scenes.hpp"
#include "formats/scene_file.hpp"
#include "platform/files.hpp"
#include "platform/names.hpp"

namespace shatterbox {

namespace fs = std::filesystem;

std::vector<std::string> levels_of_chapter(std::size_t chapter) {
    std::vector<std::string> sources;
    const std::vector<std::string> all = builtin_levels();
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (index / kLevelsInChapter == chapter) {
            sources.push_back(all[index]);
        }
    }
    return sources;
}

int stars_in(const Progress& progress, const std::vector<std::string>& sources) {
    int stars = 0;
    for (const std::string& source : sources) {
        stars += progress.stars(builtin_level_id(source));
    }
    return stars;
}

std::optional<std::string> source_after(const Level& level) {
    const std::vector<std::string> levels = builtin_levels();
    const std::optional<std::size_t> index = builtin_level_index(level.id);
    if (!index) {
        return std::nullopt;
    }
    return *index + 1 < levels.size() ? levels[*index + 1] : std::string(kEnding);
}

std::vector<std::string> levels_in(const fs::path& folder) {
    std::multimap<fs::file_time_type, std::string, std::greater<>> by_age;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator();
         entry.increment(failure)) {
        if (entry->is_regular_file(failure) &&
            (is_shared_level(entry->path()) || extension_of(entry->path()) == ".json")) {
            by_age.emplace(entry->last_write_time(failure), entry->path().string());
        }
    }
    std::vector<std::string> sources;
    sources.reserve(by_age.size());
    for (auto& entry : by_age) {
        sources.push_back(std::move(entry.second));
    }
    return sources;
}

fs::path fresh_level_path(const fs::path& folder, std::string_view title) {
    constexpr std::size_t kLongestStem = 40;
    std::string stem;
    for (const char letter : folded(title.substr(0, kLongestStem))) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            stem += letter;
        } else if (letter == ' ' && !stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    for (int number = 1;; ++number) {
        fs::path file = folder / (numbered_name(stem.empty() ? "level" : stem, number) +
                                  std::string(kSharedExtension));
        if (std::error_code missing; !fs::exists(file, missing)) {
            return file;
        }
    }
}

}  // namespace shatterbox
