#pragma once

#include <nlohmann/json_fwd.hpp>

#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

/// What the program prints. It must succeed.
std::string output_of(const Workspace& files, const Arguments& command);
nlohmann::json probe_clip(const Workspace& files, const std::string& file);
/// Of a folder of PNGs, or of any file that `record` writes, by other decoders than ours.
std::vector<Image> decode_clip(const Workspace& files, const std::string& file);

/// Around the pixels that are at least half opaque. It is empty if there are none.
PixelBox box_of_opaque(const Image& image);
int count_visible(const Image& image);

}  // namespace shatterbox
