#include "formats/atlas.hpp"

#include <fmt/core.h>
#include <stb/stb_rect_pack.h>

#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

/// Pixels. The edge is repeated once so that filtering finds its own colour, then comes a clear
/// gap.
constexpr int kExtrusion = 1;
constexpr int kMargin = kExtrusion + 1;

constexpr const char* kAppName = "Shatterbox";

/// Tries ever larger squares.
std::vector<stbrp_rect> pack(std::span<const AtlasEntry> entries) {
    std::vector<stbrp_rect> places(entries.size());
    double area = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        places[i].w = entries[i].image.size().x + 2 * kMargin;
        places[i].h = entries[i].image.size().y + 2 * kMargin;
        area += 1.0 * places[i].w * places[i].h;
    }
    for (int side = static_cast<int>(std::sqrt(area)); side < kMaxImageSide;) {
        side = std::min(kMaxImageSide, side + side / 20 + 1);
        std::vector<stbrp_node> nodes(side);
        stbrp_context context{};
        stbrp_init_target(&context, side, side, nodes.data(), side);
        if (stbrp_pack_rects(&context, places.data(), static_cast<int>(places.size())) != 0) {
            return places;
        }
    }
    throw Error(fmt::format("the shards do not fit an atlas of {0}x{0} pixels; use a smaller image",
                            kMaxImageSide));
}

void copy_extruded(const Image& image, Pixel corner, Image& atlas) {
    const Pixel last = image.size() - 1;
    for (int y = -kExtrusion; y <= last.y + kExtrusion; ++y) {
        const auto from = image.row(std::clamp(y, 0, last.y));
        const auto to = atlas.row(corner.y + y);
        for (int x = -kExtrusion; x <= last.x + kExtrusion; ++x) {
            to[corner.x + x] = from[std::clamp(x, 0, last.x)];
        }
    }
}

Json rectangle(Pixel corner, Pixel size) {
    return {{"x", corner.x}, {"y", corner.y}, {"w", size.x}, {"h", size.y}};
}

Json frame_of(Pixel corner, Pixel size, Pixel offset, Pixel source_size) {
    return {{"frame", rectangle(corner, size)},
            {"rotated", false},
            {"trimmed", size != source_size},
            {"spriteSourceSize", rectangle(offset, size)},
            {"sourceSize", {{"w", source_size.x}, {"h", source_size.y}}}};
}

Json index_of(Json frames, const std::string& image_file, Pixel size) {
    return {{"frames", std::move(frames)},
            {"meta",
             {{"app", kAppName},
              {"version", "1.0"},
              {"image", image_file},
              {"format", "RGBA8888"},
              {"size", {{"w", size.x}, {"h", size.y}}},
              {"scale", "1"}}}};
}

}  // namespace

void add_atlas(Output& output, const std::filesystem::path& folder,
               std::span<const AtlasEntry> entries, Pixel source_size) {
    const std::vector<stbrp_rect> places = pack(entries);
    Pixel size(1);
    for (const stbrp_rect& place : places) {
        size = glm::max(size, Pixel(place.x + place.w, place.y + place.h));
    }
    Image atlas(size);
    Json frames = Json::object();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Pixel corner = Pixel(places[i].x, places[i].y) + kMargin;
        copy_extruded(entries[i].image, corner, atlas);
        frames[entries[i].name] =
            frame_of(corner, entries[i].image.size(), entries[i].offset, source_size);
    }
    output.add(folder / kAtlasImageFile, encode_png(atlas));
    output.add(folder / kAtlasIndexFile,
               format_json(index_of(std::move(frames), kAtlasImageFile, size)));
}

bool is_index_of_ours(const std::filesystem::path& file) {
    constexpr std::size_t kMaxIndexBytes = std::size_t{1} << 30U;
    const Json index =
        Json::parse(peek_file(file, kMaxIndexBytes), nullptr, /*allow_exceptions=*/false);
    const Json::json_pointer app("/meta/app");
    return index.contains(app) && index[app] == kAppName;
}

void remove_atlas(Output& output, const std::filesystem::path& folder) {
    if (is_index_of_ours(folder / kAtlasIndexFile)) {
        output.remove(folder / kAtlasIndexFile);
        output.remove(folder / kAtlasImageFile);
    }
}

std::string format_sheet_index(const std::filesystem::path& image, const SheetLayout& layout,
                               double fps) {
    Json frames = Json::object();
    Json names = Json::array();
    for (int i = 0; i < layout.count; ++i) {
        const std::string name = fmt::format("frame_{:05}", i + 1);
        frames[name] = frame_of(layout.corner_of(i), layout.frame, {0, 0}, layout.frame);
        names.push_back(name);
    }
    Json index = index_of(std::move(frames), image.filename().string(), layout.size());
    index["meta"]["fps"] = fps == std::floor(fps) ? Json(static_cast<int>(fps)) : Json(fps);
    index["meta"]["columns"] = layout.columns;
    index["meta"]["padding"] = layout.padding;
    index["animations"][image.stem().string()] = std::move(names);
    return format_json(index);
}

}  // namespace shatterbox
