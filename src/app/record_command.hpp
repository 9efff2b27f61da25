#pragma once

#include <optional>
#include <string>

#include "app/shared_options.hpp"

namespace shatterbox {

struct RecordCommand {
    std::string file;
    Shot shot;
    std::string list;     ///< A clip is made for each of its lines.
    std::string tagline;  ///< As a text's source, without the prefix.
    std::optional<double> background_start;
    bool force = false;
    SettingOptions settings;
};

void execute(const RecordCommand& command);

}  // namespace shatterbox
