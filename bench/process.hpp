#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shatterbox {

using Arguments = std::vector<std::string>;

struct Cost {
    double ms = 0;
    double peak_megabytes = 0;  ///< Of the larger of the program and its children.
    double processor_ms = 0;
};

/// Runs a program to its end, with its output in `printed`. Throws if it fails.
Cost run_program(Arguments arguments, const std::filesystem::path& printed = "/dev/null");

}  // namespace shatterbox
