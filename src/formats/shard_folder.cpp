#include "formats/shard_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/json.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIndexFile = "shards.json";
constexpr const char* kDustFile = "dust.png";
constexpr std::size_t kMaxIndexBytes = std::size_t{1} << 30U;

bool is_shard_file(std::string_view name) {
    constexpr std::string_view kPrefix = "shard_";
    const std::size_t digits_end = name.find_first_not_of("0123456789", kPrefix.size());
    return name.starts_with(kPrefix) && digits_end != std::string_view::npos &&
           digits_end >= kPrefix.size() + 4 && name.substr(digits_end) == ".png";
}

std::set<std::string> listed_shard_files(const fs::path& index) {
    std::set<std::string> names;
    try {
        const Json json = parse_json(read_file(index, kMaxIndexBytes), index.string());
        for (const Json& shard : json.at("shards")) {
            if (const auto name = shard.at("file").get<std::string>(); is_shard_file(name)) {
                names.insert(name);
            }
        }
    } catch (const std::exception&) {
        return {};  // With no readable list, no file is known to be ours.
    }
    return names;
}

/// Writes the pixels of `mask`, cropped, and returns the file's entry.
Json write_pixels(const fs::path& folder, const std::string& name, const Image& source,
                  const RunMask& mask, std::int64_t solid_area) {
    const PixelBox box = box_of(mask);
    Image cropped(glm::max(box.size(), 1));
    for (const Run& run : mask) {
        std::ranges::copy(source.row(run.y).subspan(run.x0, run.length()),
                          cropped.row(run.y - box.min.y).subspan(run.x0 - box.min.x).begin());
    }
    write_file(folder / name, encode_png(cropped));
    return {{"file", name}, {"x", box.min.x}, {"y", box.min.y}, {"area", solid_area}};
}

Json rings_to_json(const std::vector<Ring>& rings) {
    Json json = Json::array();
    for (const Ring& ring : rings) {
        Json& points = json.emplace_back(Json::array());
        for (const Vec2 point : ring) {
            points.push_back({point.x, point.y});
        }
    }
    return json;
}

Json write_shard(const fs::path& folder, const Piece& piece, const Object& object) {
    const Shape& shape = *piece.shape;
    Json entry{{"id", piece.id}, {"depth", piece.depth}};
    entry.update(write_pixels(folder, fmt::format("shard_{:04}.png", piece.id),
                              object.sprite().image(), merge(shape.solid, shape.fringe),
                              shape.moments.area));
    entry["mass"] = object.mass_of(shape);
    entry["centroid"] = {shape.moments.centroid.x, shape.moments.centroid.y};
    entry["outlines"] = rings_to_json(shape.collider.outlines);
    entry["parts"] = rings_to_json(shape.collider.parts);
    return entry;
}

RunMask all_dust(const Stage& stage) {
    std::vector<Run> runs;
    for (const Dust& dust : stage.dust()) {
        runs.insert(runs.end(), dust.shape->solid.begin(), dust.shape->solid.end());
        runs.insert(runs.end(), dust.shape->fringe.begin(), dust.shape->fringe.end());
    }
    return union_of(runs);
}

}  // namespace

void prepare_shard_folder(const fs::path& folder, bool force) {
    make_folder(folder);
    check_output_file(folder / kIndexFile, force);
    check_output_file(folder / kDustFile, force);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (is_shard_file(entry.path().filename().string())) {
            check_output_file(entry.path(), force);
        }
    }
}

void write_shard_folder(const fs::path& folder, const Stage& stage) {
    const Object& object = stage.objects().front();
    const Settings settings = object.resolve(stage.settings());
    std::set<std::string> stale = listed_shard_files(folder / kIndexFile);

    Json shards = Json::array();
    for (const Piece* piece : stage.pieces_by_id()) {
        shards.push_back(write_shard(folder, *piece, object));
        stale.erase(shards.back()["file"].get<std::string>());
    }
    const Json dust = write_pixels(folder, kDustFile, object.sprite().image(), all_dust(stage),
                                   stage.gone_area());
    write_file(folder / kIndexFile,
               format_json({{"version", 1},
                            {"width", object.sprite().size().x},
                            {"height", object.sprite().size().y},
                            {"alpha_threshold", settings.whole(Setting::AlphaThreshold)},
                            {"mass", object.mass_of(*object.whole())},
                            {"winding", "clockwise"},
                            {"settings", settings_to_json(settings)},
                            {"dust", dust},
                            {"shards", std::move(shards)}}));
    for (const std::string& name : stale) {
        fs::remove(folder / name);
    }
}

}  // namespace shatterbox
