#include "formats/progress_file.hpp"
#include <nlohmann/json.hpp>
#include "formats/json.hpp"

namespace shatterbox {
namespace {

constexpr int kProgressVersion = 1;
constexpr std::size_t kMaxProgressBytes = std::size_t{16} << 20U;

}  // namespace

Stars load_stars(const std::filesystem::path& file) {
    const Json json = load_json(file, kMaxProgressBytes);
    JsonReader reader(json, file.string());
    reader.check_version(kProgressVersion);
    Stars stars;
    for (JsonReader& entry : reader.required("levels", reader.list("levels"))) {
        const std::string id = entry.required("id", entry.text("id"));
        stars[id] = entry.required("stars", entry.whole("stars", {1, kMostStars}));
    }
    return stars;
}

Scores load_scores(const std::filesystem::path& file) {
    constexpr Range kCount{0, 2e9};
    const Json json = load_json(file, kMaxProgressBytes);
    JsonReader reader(json, file.string());
    reader.check_version(kProgressVersion);
    Scores scores;
    for (JsonReader& entry : reader.required("runs", reader.list("runs"))) {
        const int day = entry.required("day", entry.whole("day", kCount));
        scores[day] = entry.required("score", entry.whole("score", kCount));
    }
    return scores;
}

void save_scores(const Scores& scores, const std::filesystem::path& file) {
    Json runs = Json::array();
    for (const auto& [day, score] : scores) {
        runs.push_back({{"day", day}, {"score", score}});
    }
    save_json(file, {{"version", kProgressVersion}, {"runs", std::move(runs)}});
}

void save_stars(const Stars& stars, const std::filesystem::path& file) {
    Json levels = Json::array();
    for (const auto& [id, count] : stars) {
        levels.push_back({{"id", id}, {"stars", count}});
    }
    save_json(file, {{"version", kProgressVersion}, {"levels", std::move(levels)}});
}

}  // namespace shatterbox
