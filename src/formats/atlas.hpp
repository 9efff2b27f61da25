#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "image/image.hpp"
#include "platform/output.hpp"

namespace shatterbox {

/// What every GPU that a game may meet can hold.
constexpr int kSafeAtlasSide = 4096;

struct AtlasOptions {
    bool wanted = false;
    std::optional<int> page_side{};  ///< With none, there is one page, as large as it must be.
};

struct AtlasEntry {
    std::string name;
    Image image;
    Pixel offset{};  ///< Where it belongs in the source.
};

/// Whether it is atlas.png or atlas.json, or a later page such as atlas-2.png.
bool is_atlas_file(std::string_view name);

/// Packs the entries into PNGs, each with a list in TexturePacker's hash layout, in place of those
/// that the folder has. Gives warnings. Throws Error if they do not fit the largest texture.
std::vector<std::string> add_atlas(Output& output, const std::filesystem::path& folder,
                                   std::span<const AtlasEntry> entries, Pixel source_size,
                                   std::optional<int> page_side);

/// Whether the file is the list of an atlas or a sheet that we wrote.
bool is_index_of_ours(const std::filesystem::path& file);

/// Removes those pages of the folder's atlas that we wrote.
void remove_atlas(Output& output, const std::filesystem::path& folder, int first_page = 1);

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
