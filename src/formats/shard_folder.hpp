#pragma once

#include <filesystem>

#include "formats/atlas.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

/// Creates the folder if need be. Throws Error if it cannot be written, or if it holds files with
/// the names that we write and `force` is off.
void prepare_shard_folder(const std::filesystem::path& folder, bool with_atlas, bool force);

/// Writes shards.json, dust.png and a PNG for each piece of the object. They replace an earlier
/// export whole, or on a failure not at all; other files are left alone. Gives warnings.
std::vector<std::string> write_shard_folder(const std::filesystem::path& folder, const Stage& stage,
                                            int object, const AtlasOptions& atlas);

}  // namespace shatterbox
