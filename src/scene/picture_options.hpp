#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fracture/run_mask.hpp"
#include "image/image.hpp"
#include "text/lettering.hpp"

namespace shatterbox {

/// What to take of a picture's file.
struct PictureOptions {
    std::optional<PixelBox> crop{};
    std::optional<int> frame{};  ///< From 1. With none, the first that shows anything.
    std::optional<Rgba> colour_key{};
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
    std::string_view form;
    std::string_view allowed;
    std::string_view help;
    /// False if the text is not what is allowed.
    bool (*parse)(PictureOptions& options, std::string_view text);
    /// Empty if it is not given.
    std::string (*text)(const PictureOptions& options);
};

std::span<const PictureOption> picture_options();

}  // namespace shatterbox
