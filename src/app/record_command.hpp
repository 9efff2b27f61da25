#pragma once

#include <string>

#include "app/shared_options.hpp"

namespace shatterbox {

struct RecordCommand {
    std::string file;
    Shot shot;
    bool force = false;
    SettingOptions settings;
};

void execute(const RecordCommand& command);

}  // namespace shatterbox
