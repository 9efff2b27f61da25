#include "formats/atlas.hpp"

#include <fmt/core.h>
#include <stb_rect_pack.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "image/alpha.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "scene/scene_object.hpp"

namespace shatterbox {
namespace {

/// Pixels. The edge is repeated once so that filtering finds its own colour, then comes a clear
/// gap.
constexpr int kExtrusion = 1;
constexpr int kMargin = kExtrusion + 1;

constexpr const char* kAppName = "Shatterbox";

/// Each place's `id` is its entry's index.
using Page = std::vector<stbrp_rect>;

std::string page_name(int number, std::string_view extension) {
    return numbered_name("atlas", number).append(extension);
}

/// Whether all found room. Those that did are marked.
bool pack_into(Page& places, int side) {
    std::vector<stbrp_node> nodes(side);
    stbrp_context context{};
    stbrp_init_target(&context, side, side, nodes.data(), side);
    return stbrp_pack_rects(&context, places.data(), static_cast<int>(places.size())) != 0;
}

/// Tries ever larger squares, of which the last has `most_side`.
bool pack_tightly(Page& places, int most_side) {
    double area = 0;
    for (const stbrp_rect& place : places) {
        area += 1.0 * place.w * place.h;
    }
    int side = static_cast<int>(std::sqrt(area));
    do {
        side = std::min(most_side, side + side / 20 + 1);
        if (pack_into(places, side)) {
            return true;
        }
    } while (side < most_side);
    return false;
}

/// What is too large for any page comes last, on one that is as large as it must be.
std::vector<Page> paginate(Page rest, std::optional<int> page_side) {
    std::vector<Page> pages;
    while (!pack_tightly(rest, page_side.value_or(kSafeAtlasSide))) {
        const auto left_out = std::ranges::stable_partition(rest, &stbrp_rect::was_packed).begin();
        if (page_side && left_out != rest.begin()) {
            pages.emplace_back(rest.begin(), left_out);
            rest.erase(rest.begin(), left_out);
        } else if (pack_tightly(rest, kMaxImageSide)) {
            break;
        } else {
            throw Error(fmt::format("the shards do not fit an atlas of {0}x{0} pixels; use {1}",
                                    kMaxImageSide, page_side ? "a smaller image" : "--atlas-size"));
        }
    }
    pages.push_back(std::move(rest));
    return pages;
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

/// Gives its size.
Pixel add_page(Output& output, const std::filesystem::path& folder,
               std::span<const AtlasEntry> entries, Pixel source_size, std::span<const Page> pages,
               int number, const std::string& prefix) {
    Pixel size(1);
    for (const stbrp_rect& place : pages[number - 1]) {
        size = glm::max(size, Pixel(place.x + place.w, place.y + place.h));
    }
    Image atlas(size);
    Json frames = Json::object();
    for (const stbrp_rect& place : pages[number - 1]) {
        const AtlasEntry& entry = entries[place.id];
        const Pixel corner = Pixel(place.x, place.y) + kMargin;
        copy_extruded(entry.image, corner, atlas);
        frames[prefix + entry.name] =
            frame_of(corner, entry.image.size(), entry.offset, source_size);
    }
    // This is for the gaps: a frame stays the same as its PNG, in its clear pixels too.
    bleed_colours(atlas);
    for (const stbrp_rect& place : pages[number - 1]) {
        copy_extruded(entries[place.id].image, Pixel(place.x, place.y) + kMargin, atlas);
    }
    Json index = index_of(std::move(frames), page_name(number, ".png"), size);
    for (int other = 2; number == 1 && other <= std::ssize(pages); ++other) {
        index["meta"]["related_multi_packs"].push_back(page_name(other, ".json"));
    }
    output.add(folder / page_name(number, ".png"), encode_png(atlas));
    output.add(folder / page_name(number, ".json"), format_json(index));
    return size;
}

/// Null unless the file is a list that we wrote.
Json meta_of_ours(const std::filesystem::path& file) {
    constexpr std::size_t kMaxIndexBytes = std::size_t{1} << 30U;
    const Json index =
        Json::parse(peek_file(file, kMaxIndexBytes), nullptr, /*allow_exceptions=*/false);
    const Json::json_pointer app("/meta/app");
    return index.contains(app) && index[app] == kAppName ? index["meta"] : Json();
}

}  // namespace

bool is_atlas_file(std::string_view name) {
    int number = 1;
    if (constexpr std::string_view kStart = "atlas-"; name.starts_with(kStart)) {
        std::from_chars(name.data() + kStart.size(), name.data() + name.size(), number);
    }
    return name == page_name(number, ".png") || name == page_name(number, ".json");
}

std::vector<std::string> add_atlas(Output& output, const std::filesystem::path& folder,
                                   std::span<const AtlasEntry> entries, Pixel source_size,
                                   const AtlasOptions& options) {
    const std::optional<int>& page_side = options.page_side;
    Page all(entries.size());
    for (int i = 0; i < std::ssize(entries); ++i) {
        all[i].id = i;
        all[i].w = entries[i].image.size().x + 2 * kMargin;
        all[i].h = entries[i].image.size().y + 2 * kMargin;
    }
    const std::vector<Page> pages = paginate(std::move(all), page_side);
    std::vector<std::string> warnings;
    int number = 1;
    for (; number <= std::ssize(pages); ++number) {
        const Pixel size =
            add_page(output, folder, entries, source_size, pages, number, options.prefix);
        if (const int most = page_side.value_or(kSafeAtlasSide); std::max(size.x, size.y) > most) {
            warnings.push_back(fmt::format(
                "{} is {}x{} pixels, which is over {} a side{}",
                (folder / page_name(number, ".png")).string(), size.x, size.y, most,
                page_side ? ", since each piece on it is too large for a page; break it finer with "
                            "--depth, or raise --atlas-size"
                          : " and too large for some devices; split --atlas-size makes pages"));
        }
    }
    remove_atlas(output, folder, number);
    return warnings;
}

bool is_index_of_ours(const std::filesystem::path& file) {
    return !meta_of_ours(file).is_null();
}

int later_pages_of(const std::filesystem::path& index) {
    return static_cast<int>(meta_of_ours(index)["related_multi_packs"].size());
}

void remove_atlas(Output& output, const std::filesystem::path& folder, int first_page) {
    for (int page = first_page; is_index_of_ours(folder / page_name(page, ".json")); ++page) {
        output.remove(folder / page_name(page, ".json"));
        output.remove(folder / page_name(page, ".png"));
    }
}

std::filesystem::path page_file(const std::filesystem::path& first, int page,
                                std::string_view extension) {
    return first.parent_path() / numbered_name(first.stem().string(), page).append(extension);
}

std::string format_sheet_index(const std::filesystem::path& first, const SheetLayout& layout,
                               int page, const std::string& prefix, double fps) {
    const auto name_of_frame = [&](int frame) {
        return fmt::format("{}_{:05}", prefix, frame + 1);
    };
    const auto name_of_page = [&](int number, std::string_view extension) {
        return page_file(first, number, extension).filename().string();
    };
    Json frames = Json::object();
    for (int i = 0; i < layout.frames_on(page); ++i) {
        const int frame = (page - 1) * layout.page_frames() + i;
        frames[name_of_frame(frame)] =
            frame_of(layout.corner_of(frame), layout.frame, {0, 0}, layout.frame);
    }
    Json index = index_of(std::move(frames), name_of_page(page, first.extension().string()),
                          layout.size_of(page));
    index["meta"]["fps"] = fps == std::floor(fps) ? Json(static_cast<int>(fps)) : Json(fps);
    index["meta"]["columns"] = layout.columns;
    index["meta"]["padding"] = layout.padding;
    for (int other = 2; page == 1 && other <= layout.pages(); ++other) {
        index["meta"]["related_multi_packs"].push_back(name_of_page(other, ".json"));
    }
    for (int frame = 0; page == 1 && frame < layout.count; ++frame) {
        index["animations"][first.stem().string()].push_back(name_of_frame(frame));
    }
    return format_json(index);
}

}  // namespace shatterbox
