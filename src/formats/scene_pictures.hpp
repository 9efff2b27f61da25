#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include "formats/json.hpp"
#include "scene/scene.hpp"

namespace shatterbox {

/// The pictures of one scene file, each loaded once.
class ScenePictures {
public:
    /// A saved scene's pictures may have been gathered into its own folder.
    ScenePictures(std::filesystem::path folder, bool may_be_gathered)
        : folder_(std::move(folder)), may_be_gathered_(may_be_gathered) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Adds what a picture's header says to those before it. False once they are too large
    /// together.
    bool expect(const std::string& written);
    static std::string over_the_limit();

    /// By the path in the file. Throws Error, also once they are too large together.
    std::shared_ptr<const Sprite> load(const std::string& written);
    /// The same, with the place in the file in its errors.
    std::shared_ptr<const Sprite> load(const std::string& written, const JsonReader& place,
                                       std::string_view key);
    /// Null if it has not been loaded.
    [[nodiscard]] const Sprite* find(const std::string& written) const;

private:
    [[nodiscard]] std::string source_of(const std::string& written) const;

    std::filesystem::path folder_;
    bool may_be_gathered_;
    std::map<std::string, std::shared_ptr<const Sprite>> by_written_;
    std::map<std::filesystem::path, std::shared_ptr<const Sprite>> by_file_;
    std::int64_t pixels_ = 0;
    std::set<std::filesystem::path> expected_;
    std::int64_t expected_pixels_ = 0;
};

}  // namespace shatterbox
