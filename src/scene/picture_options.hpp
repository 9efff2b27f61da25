#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fracture/run_mask.hpp"
#include "image/image.hpp"
#include "scene/settings.hpp"
#include "text/lettering.hpp"

namespace shatterbox {

constexpr Range kVideoStart{-1e6, 1e6};  ///< Seconds.

/// What to take of a picture's file.
struct PictureOptions {
    std::optional<PixelBox> crop{};
    std::optional<int> frame{};  ///< From 1. With none, the first that shows anything.
    std::optional<Rgba> colour_key{};
    bool animates = false;  ///< A GIF, WebP or PNG of several frames plays, as a video always does.
    double start = 0;       ///< The second of a video at which it begins. Below 0, it waits.
    // Of a text.
    std::string font{};  ///< A name or a file. With none, it is the one that is compiled in.
    Alignment alignment = Alignment::Centre;

    /// Without the crop and the colour key, which are taken from the whole picture afterward.
    [[nodiscard]] PictureOptions of_whole() const;
    /// As on the command line: each flag, and then its value.
    [[nodiscard]] std::vector<std::string> arguments() const;
};

/// One of them, as a flag and as a key of a scene's object.
struct PictureOption {
    std::string_view key;
    std::string_view flag;
    std::string_view form;  ///< It is empty for a switch, whose text is "true".
    std::string_view allowed;
    std::string_view help;
    /// False if the text is not what is allowed.
    bool (*parse)(PictureOptions& options, std::string_view text);
    /// Empty if it is not given.
    std::string (*text)(const PictureOptions& options);
};

std::span<const PictureOption> picture_options();

}  // namespace shatterbox
