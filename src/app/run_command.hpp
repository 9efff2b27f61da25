#pragma once

#include <optional>
#include <string>

#include "app/shared_options.hpp"

namespace shatterbox {

struct RunCommand {
    std::string scene;
    std::optional<int> ticks;
    bool solution = false;
    SettingOptions settings;
};

void execute(const RunCommand& command);

}  // namespace shatterbox
