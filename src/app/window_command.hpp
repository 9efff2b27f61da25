#pragma once

#include <string>
#include <vector>

#include "app/shared_options.hpp"

namespace shatterbox {

struct WindowCommand {
    std::vector<std::string> files;
    std::string report;
    std::string save;
    std::string shaders;
    bool paused = false;
    bool studio = false;
    bool force = false;
    SettingOptions settings;
    Shot look;  ///< Only the options that turn effects off.
};

void execute(const WindowCommand& command);

}  // namespace shatterbox
