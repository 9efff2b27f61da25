#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "platform/stopwatch.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

/// Loads a folder's GLSL into a renderer whenever a file in it changes.
class ShaderWatcher {
public:
    /// With an empty path it does nothing.
    explicit ShaderWatcher(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// True if it tried to load.
    bool update(Renderer& renderer);

    /// Why the files as they now are could not be used, or nothing.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    std::filesystem::path folder_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> seen_;
    Stopwatch since_look_;
    std::string error_;
};

}  // namespace shatterbox
