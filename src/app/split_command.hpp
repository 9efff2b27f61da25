#pragma once

#include <string>
#include <vector>

#include "app/shared_options.hpp"
#include "formats/atlas.hpp"
#include "geometry/vec.hpp"

namespace shatterbox {

struct SplitCommand {
    std::vector<std::string> images;
    std::string folder;
    std::vector<Pixel> points;
    int depth = 1;
    AtlasOptions atlas;
    bool timing = false;
    bool force = false;
    SettingOptions settings;
};

void execute(const SplitCommand& command);

}  // namespace shatterbox
