#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include "formats/json.hpp"
#include "formats/scene_file.hpp"
#include "scene/scene.hpp"

namespace shatterbox {

/// The pictures of one scene file, each loaded once.
class ScenePictures {
public:
    /// A saved scene's pictures may have been gathered into its own folder.
    ScenePictures(std::filesystem::path folder, bool may_be_gathered, LoadOptions options = {})
        : folder_(std::move(folder)),
          may_be_gathered_(may_be_gathered),
          options_(std::move(options)) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Throws Error if the loading has been cancelled.
    void check_not_cancelled() const;

    /// From now on a picture whose file cannot be loaded gets a placeholder.
    void allow_placeholders() { allows_placeholders_ = true; }
    /// From now on it reads no file, and has this limit.
    void seal(std::int64_t most_pixels) {
        is_sealed_ = true;
        most_pixels_ = most_pixels;
    }
    /// One that the file has in it, by the name that it has there.
    void carry(const std::string& written, std::shared_ptr<const Sprite> sprite);
    /// Adds what a picture's header says to those before it. False once they are too large
    /// together.
    bool expect(const std::string& written);
    [[nodiscard]] std::string over_the_limit() const;

    /// By the path in the file. Throws Error, also once they are too large together.
    std::shared_ptr<const Sprite> load(const std::string& written,
                                       const PictureOptions& options = {});
    /// The same, with the place in the file in its errors.
    std::shared_ptr<const Sprite> load(const std::string& written, const JsonReader& place,
                                       std::string_view key, const PictureOptions& options = {});
    /// Null if it has not been loaded.
    [[nodiscard]] const Sprite* find(const std::string& written,
                                     const PictureOptions& options) const;
    void add_warnings_to(Scene& scene) const;

private:
    /// A path, and the arguments of its options.
    using Key = std::pair<std::string, std::vector<std::string>>;

    std::shared_ptr<const Sprite> counted(std::shared_ptr<const Sprite> sprite);
    /// A font's file is looked for as a picture's is.
    [[nodiscard]] std::shared_ptr<const Sprite> load_in_its_font(const std::string& source,
                                                                 PictureOptions options) const;
    [[nodiscard]] std::string source_of(const std::string& written) const;

    std::filesystem::path folder_;
    bool may_be_gathered_;
    LoadOptions options_;
    bool is_sealed_ = false;
    bool allows_placeholders_ = false;
    std::int64_t most_pixels_ = kMaxScenePixels;
    std::map<Key, std::shared_ptr<const Sprite>> by_written_;
    std::map<Key, std::shared_ptr<const Sprite>> by_file_;
    std::int64_t pixels_ = 0;
    std::set<std::filesystem::path> expected_;
    std::int64_t expected_pixels_ = 0;
};

}  // namespace shatterbox
