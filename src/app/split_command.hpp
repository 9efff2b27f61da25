#pragma once

#include <string>
#include <vector>

#include "app/shared_options.hpp"
#include "geometry/vec.hpp"

namespace shatterbox {

struct SplitCommand {
    std::string image;
    std::string folder;
    std::vector<Pixel> points;
    int depth = 1;
    bool atlas = false;
    bool timing = false;
    bool force = false;
    SettingOptions settings;
};

void execute(const SplitCommand& command);

}  // namespace shatterbox
