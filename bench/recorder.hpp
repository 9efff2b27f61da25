#pragma once

#include <string>

#include "image/image.hpp"
#include "measure.hpp"
#include "platform/output.hpp"
#include "process.hpp"

namespace shatterbox {

/// Runs `record` and ffmpeg, with their files in a temporary folder.
class Recorder {
public:
    [[nodiscard]] std::string file(const std::string& name) const {
        return (scratch_.path() / name).string();
    }

    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Cost record(const std::string& picture, const std::string& out, Arguments options) const;
    /// `words` have spaces between them, and one that starts with @ is a file of the folder.
    Cost ffmpeg(const std::string& words) const;  // NOLINT(modernize-use-nodiscard)

private:
    ScratchFolder scratch_{std::filesystem::temp_directory_path() / ""};
};

/// Like a photograph, it has broad areas of colour, and detail in brightness at every scale.
Image photo_like(Pixel size, int seed = 0);

Comparison in_seconds(const std::string& work, double ours_ms, const std::string& peer,
                      double theirs_ms, double limit);

}  // namespace shatterbox
