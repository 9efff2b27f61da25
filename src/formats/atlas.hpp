#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "image/image.hpp"
#include "platform/output.hpp"

namespace shatterbox {

constexpr const char* kAtlasImageFile = "atlas.png";
constexpr const char* kAtlasIndexFile = "atlas.json";

struct AtlasEntry {
    std::string name;
    Image image;
    Pixel offset{};  ///< Where it belongs in the source.
};

/// Packs the entries into one PNG, and lists them in TexturePacker's hash layout. Throws Error if
/// they do not fit the largest texture.
void add_atlas(Output& output, const std::filesystem::path& folder,
               std::span<const AtlasEntry> entries, Pixel source_size);

/// Removes the folder's atlas, if it has one that we wrote.
void remove_atlas(Output& output, const std::filesystem::path& folder);

/// The same layout, for equal frames laid out in rows.
std::string format_sheet_index(const std::string& image_file, Pixel frame_size, int columns,
                               int count, int fps);

}  // namespace shatterbox
