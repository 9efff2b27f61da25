#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace shatterbox {

constexpr int kMostStars = 3;

/// The best result on each level that has been won, by the level's id.
using Stars = std::map<std::string, int>;

// These throw an Error that names the file, the place and the cause.
Stars load_stars(const std::filesystem::path& file);
void save_stars(const Stars& stars, const std::filesystem::path& file);

/// The best score of each daily run that has been played, by days since 1970.
using Scores = std::map<int, int>;

Scores load_scores(const std::filesystem::path& file);
void save_scores(const Scores& scores, const std::filesystem::path& file);

}  // namespace shatterbox
