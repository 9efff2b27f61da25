#pragma once

#include <optional>
#include <string>

#include "sim/settings.hpp"

namespace shatterbox {

struct RunCommand {
    std::string scene;
    std::optional<int> ticks;
    Settings settings;
};

void execute(const RunCommand& command);

}  // namespace shatterbox
