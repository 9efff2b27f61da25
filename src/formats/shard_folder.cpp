#include "formats/shard_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/json.hpp"
#include "image/alpha.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/interruptions.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIndexFile = "shards.json";
constexpr const char* kDustFile = "dust.png";
constexpr std::size_t kMaxIndexBytes = std::size_t{1} << 30U;

bool is_shard_file(std::string_view name) {
    return is_numbered_file(name, "shard_", ".png");
}

std::set<std::string> listed_shard_files(const fs::path& index) {
    std::set<std::string> names;
    try {
        const Json json = load_json(index, kMaxIndexBytes);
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

/// Some of the source's pixels, as a picture of their own.
AtlasEntry cropped(std::string name, const Image& source, const RunMask& mask) {
    const PixelBox box = box_of(mask);
    AtlasEntry entry{std::move(name), Image(glm::max(box.size(), 1)), box.min};
    for (const Run& run : mask) {
        std::ranges::copy(source.row(run.y).subspan(run.x0, run.length()),
                          entry.image.row(run.y - box.min.y).subspan(run.x0 - box.min.x).begin());
    }
    return entry;
}

Json describe_file(const AtlasEntry& entry, std::int64_t solid_area) {
    return {
        {"file", entry.name}, {"x", entry.offset.x}, {"y", entry.offset.y}, {"area", solid_area}};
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

Json describe_shard(const AtlasEntry& file, const Piece& piece, const Object& object,
                    const ColliderDetail& detail) {
    const Shape& shape = *piece.shape;
    const Collider collider = make_collider(shape.solid, detail);
    Json entry{{"id", piece.id}, {"depth", piece.depth}};
    entry.update(describe_file(file, shape.moments.area));
    entry["mass"] = object.mass_of(shape);
    entry["centroid"] = {shape.moments.centroid.x, shape.moments.centroid.y};
    entry["velocity"] = {piece.kick.velocity.x, piece.kick.velocity.y};
    entry["spin"] = piece.kick.spin / kRadiansPerDegree;
    entry["outlines"] = rings_to_json(collider.outlines);
    entry["parts"] = rings_to_json(collider.parts);
    return entry;
}

/// The centre of the pixel where the object was first struck, or null.
Json first_strike(const Stage& stage, int object) {
    std::optional<Pixel> strike;
    for (const Piece& piece : stage.pieces()) {
        const Lineage* step = piece.object == object && !strike ? piece.lineage.get() : nullptr;
        for (; step != nullptr; step = step->parent.get()) {
            strike = step->strike ? step->strike : strike;
        }
    }
    return strike ? Json{centre_of(*strike).x, centre_of(*strike).y} : Json();
}

/// The object's pixels that none of its pieces has.
Shape dust_of(const Stage& stage, int object) {
    std::vector<Run> kept;
    for (const Piece& piece : stage.pieces()) {
        if (piece.object == object) {
            kept.insert(kept.end(), piece.shape->solid.begin(), piece.shape->solid.end());
            kept.insert(kept.end(), piece.shape->fringe.begin(), piece.shape->fringe.end());
        }
    }
    const RunMask in_pieces = union_of(kept);
    const Shape& whole = *stage.objects()[object].whole();
    return shape_without_collider(cut(whole.solid, in_pieces).rest,
                                  cut(whole.fringe, in_pieces).rest, {});
}

}  // namespace

void prepare_shard_folder(const fs::path& folder, bool with_atlas, bool force) {
    make_folder(folder);
    check_output_file(folder / kIndexFile, force);
    check_output_file(folder / kDustFile, force);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (const std::string name = entry.path().filename().string();
            is_shard_file(name) || (with_atlas && is_atlas_file(name))) {
            check_output_file(entry.path(), force);
        }
    }
}

std::vector<std::string> write_shard_folder(const fs::path& folder, const Stage& stage,
                                            int object_index, const AtlasOptions& atlas) {
    const Object& object = stage.objects()[object_index];
    const Settings settings = object.resolve(stage.settings());
    const ColliderDetail detail = object.shape_detail(settings).collider.traced;
    const auto file_of = [&](std::string name, const Shape& shape) {
        return cropped(std::move(name), object.sprite().image(), merge(shape.solid, shape.fringe));
    };
    std::vector<AtlasEntry> files;
    Json shards = Json::array();
    for (const Piece* piece : stage.pieces_by_id()) {
        if (piece->object == object_index) {
            files.push_back(file_of(fmt::format("shard_{:04}.png", piece->id), *piece->shape));
            shards.push_back(describe_shard(files.back(), *piece, object, detail));
        }
    }
    const Shape dust_shape = dust_of(stage, object_index);
    files.push_back(file_of(kDustFile, dust_shape));
    const Json dust = describe_file(files.back(), dust_shape.moments.area);
    for (AtlasEntry& file : files) {
        bleed_colours(file.image);
    }

    Output output;
    std::set<std::string> stale = listed_shard_files(folder / kIndexFile);
    std::vector<std::string> warnings;
    if (atlas.wanted) {
        const bool has_dust = !dust_shape.solid.empty() || !dust_shape.fringe.empty();
        warnings =
            add_atlas(output, folder, std::span(files).first(files.size() - (has_dust ? 0 : 1)),
                      object.sprite().size(), atlas);
    } else if (!stale.empty()) {
        remove_atlas(output, folder);
    }
    for (const AtlasEntry& file : files) {
        Interruptions::check(folder.string());
        output.add(folder / file.name, encode_png(file.image));
        stale.erase(file.name);
    }
    output.add(folder / kIndexFile,
               format_json({{"version", 1},
                            {"width", object.sprite().size().x},
                            {"height", object.sprite().size().y},
                            {"alpha_threshold", settings.whole(Setting::AlphaThreshold)},
                            {"mass", object.mass_of(*object.whole())},
                            {"scale", object.definition().metres_per_pixel()},
                            {"strike", first_strike(stage, object_index)},
                            {"winding", "clockwise"},
                            {"settings", settings_to_json(settings)},
                            {"dust", dust},
                            {"shards", std::move(shards)}}));
    for (const std::string& name : stale) {
        output.remove(folder / name);
    }
    output.commit();
    return warnings;
}

}  // namespace shatterbox
