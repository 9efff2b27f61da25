#pragma once

#include <string>
#include <vector>

#include "sim/settings.hpp"

namespace shatterbox {

struct WindowCommand {
    std::vector<std::string> files;
    std::string report;
    bool paused = false;
    bool force = false;
    Settings settings;
};

void execute(const WindowCommand& command);

}  // namespace shatterbox
