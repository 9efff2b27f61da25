#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "levels/level.hpp"
#include "play/progress.hpp"

namespace shatterbox {

struct Chapter {
    const char* title;
    std::string_view room;
    std::string_view about;
};

constexpr auto kChapters = std::to_array<Chapter>({
    {"The Gallery", "gallery", "Five tools, and a room full of things that nobody will miss."},
    {"The Workshop", "workshop", "Ropes, hinges and weights. What falls first matters."},
    {"The Cellar", "cellar", "Powder, fuses and fire. Mind what stands next to what."},
    {"The Terrace", "terrace", "Balloons, springs and motors. Nothing here keeps still."},
});
constexpr std::size_t kLevelsInChapter = 8;
/// The scene that follows the last level.
constexpr std::string_view kEnding = "builtin:curtain-call";

/// The sources of its levels.
std::vector<std::string> levels_of_chapter(std::size_t chapter);
/// Of built-in levels.
int stars_in(const Progress& progress, const std::vector<std::string>& sources);
/// The source of what follows a built-in level: the next, or the ending.
std::optional<std::string> source_after(const Level& level);

/// The levels in the folder of the user's own, newest first.
std::vector<std::string> levels_in(const std::filesystem::path& folder);
/// A name in that folder that is not taken. Only plain letters and digits come from the title.
std::filesystem::path fresh_level_path(const std::filesystem::path& folder, std::string_view title);

}  // namespace shatterbox
