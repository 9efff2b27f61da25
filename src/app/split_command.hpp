#pragma once

#include <string>
#include <vector>

#include "geometry/vec.hpp"
#include "sim/settings.hpp"

namespace shatterbox {

struct SplitCommand {
    std::string image;
    std::string folder;
    std::vector<Pixel> points;
    int depth = 1;
    bool timing = false;
    bool force = false;
    Settings settings;
};

void execute(const SplitCommand& command);

}  // namespace shatterbox
