#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geometry/vec.hpp"
#include "scene/look.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

constexpr double kLeastUiScale = 0.5;
constexpr double kMostUiScale = 3;

/// What the window remembers from one run to the next.
struct Preferences {
    std::optional<Pixel> window_size{};
    Settings settings{};  ///< The sliders that the player has moved.
    Look look{};
    std::optional<Quality> quality{};  ///< With none, what suits the graphics driver.
    bool preview = true;
    double ui_scale = 1;  ///< On top of the desktop's.
    bool scrolling_pans = false;
    double volume = 0.7;
    bool muted = false;
    std::string take_format = ".mp4";
    std::vector<std::string> pictures{};  ///< The player's own, for the palette.

    bool operator==(const Preferences&) const = default;
};

// These throw an Error that names the file, the place and the cause.

Preferences load_preferences(const std::filesystem::path& file);
/// Writes only what differs from `before`, so that what another window has changed stays.
void save_preferences(const Preferences& preferences, const std::filesystem::path& file,
                      const Preferences& before = {});

}  // namespace shatterbox
