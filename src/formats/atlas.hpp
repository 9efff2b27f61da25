#pragma once

#include <algorithm>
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
    std::string prefix{};            ///< Before the name of each frame.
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
                                   const AtlasOptions& options);

/// Whether the file is the list of an atlas or a sheet that we wrote.
bool is_index_of_ours(const std::filesystem::path& file);

/// Removes those pages of the folder's atlas that we wrote.
void remove_atlas(Output& output, const std::filesystem::path& folder, int first_page = 1);

/// Equal frames in rows, with `padding` clear pixels between them, on as many pages as they take.
struct SheetLayout {
    Pixel frame{};
    int columns = 1;
    int count = 1;
    int padding = 0;
    int page_rows = 1;  ///< Of a full page.

    [[nodiscard]] int page_frames() const { return columns * page_rows; }
    [[nodiscard]] int pages() const { return (count + page_frames() - 1) / page_frames(); }
    /// Pages count from 1.
    [[nodiscard]] int frames_on(int page) const {
        return std::min(page_frames(), count - (page - 1) * page_frames());
    }
    [[nodiscard]] Pixel size_of(int page) const {
        return Pixel(columns, (frames_on(page) + columns - 1) / columns) * (frame + padding) -
               padding;
    }
    /// On its own page.
    [[nodiscard]] Pixel corner_of(int index) const {
        return Pixel(index % columns, index / columns % page_rows) * (frame + padding);
    }
};

/// A file of a later page has its number after the stem, as an atlas's has.
std::filesystem::path page_file(const std::filesystem::path& first, int page,
                                std::string_view extension);

/// As an atlas's. The first page has one animation, which is named after its image. Each frame's
/// name starts with `prefix`, so that two sheets can be loaded together.
std::string format_sheet_index(const std::filesystem::path& first, const SheetLayout& layout,
                               int page, const std::string& prefix, double fps);

/// The pages after the first that the list of a sheet or an atlas of ours names.
int later_pages_of(const std::filesystem::path& index);

}  // namespace shatterbox
