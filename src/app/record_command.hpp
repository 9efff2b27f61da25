#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/shared_options.hpp"

namespace shatterbox {

struct RecordCommand {
    std::string file;
    std::string out;
    std::optional<double> seconds;
    int fps = 30;
    std::optional<Pixel> size;
    std::string background;
    std::optional<bool> crumble;
    std::vector<Pixel> points;
    std::optional<int> depth;
    std::optional<double> hold;
    double speed = 1;
    bool floor = false;
    bool reverse = false;
    bool loop = false;
    bool sheet = false;
    bool solution = false;
    bool force = false;
    SettingOptions settings;
    LookOptions look;
};

void execute(const RecordCommand& command);

}  // namespace shatterbox
