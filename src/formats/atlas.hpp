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

/// Whether the file is the list of an atlas or a sheet that we wrote.
bool is_index_of_ours(const std::filesystem::path& file);

/// Removes the folder's atlas, if it has one that we wrote.
void remove_atlas(Output& output, const std::filesystem::path& folder);

/// Equal frames in rows, with `padding` clear pixels between them.
struct SheetLayout {
    Pixel frame{};
    int columns = 1;
    int count = 1;
    int padding = 0;

    [[nodiscard]] int rows() const { return (count + columns - 1) / columns; }
    [[nodiscard]] Pixel size() const {
        return Pixel(columns, rows()) * (frame + padding) - padding;
    }
    [[nodiscard]] Pixel corner_of(int index) const {
        return Pixel(index % columns, index / columns) * (frame + padding);
    }
};

/// As an atlas's, with one animation, which is named after the image.
std::string format_sheet_index(const std::filesystem::path& image, const SheetLayout& layout,
                               double fps);

}  // namespace shatterbox
