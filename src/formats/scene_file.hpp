#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace shatterbox {

/// Scenes, levels and presets are written as this version, and are read up to it.
constexpr int kSceneVersion = 6;

constexpr std::size_t kMaxSceneBytes = std::size_t{256} << 20U;
constexpr std::size_t kMaxObjects = 20'000;  ///< With those that actions place or throw.
constexpr std::int64_t kMaxScenePixels = 600'000'000;

constexpr std::string_view kSharedExtension = ".level";
/// Starts the id of a level that carries its pictures.
constexpr std::string_view kSharedIdPrefix = "shared:";

/// By its name: a level that carries its pictures, and is not trusted.
bool is_shared_level(const std::filesystem::path& file);

/// Whether `source` names a scene and not an image: a built-in scene, a .json file, or a file that
/// starts with a brace or a comment.
bool is_scene(const std::string& source);

struct LoadOptions {
    /// Once a stop is requested, loading throws Error at the next picture or object.
    std::stop_token stop{};
    /// A picture whose file cannot be loaded gets a placeholder, and is not an error.
    bool allows_placeholders = false;
};

/// Loads the scene and its images. Throws an Error that names the file, the place and the cause.
Scene load_scene(const std::string& source, const LoadOptions& options = {});

/// `file` names the scene in errors, and image paths are relative to it.
Scene parse_scene(std::string_view text, const std::string& file, const LoadOptions& options = {});

/// The file that a saved scene names for a picture, and what the scene takes of that file.
struct PictureFile {
    std::filesystem::path path;
    PictureOptions options{};
};
/// Gives a file to name in place of the picture's own.
using PictureStore = std::function<PictureFile(const Sprite&)>;

/// Gives the images' paths from the file's folder. One that is no longer on disk as it was loaded
/// is copied there, and the result has a sentence on each. For a replay, it notes this build and
/// the images' checksums. A shared level gets its pictures in it, and no shot. Throws Error, with
/// nothing changed.
std::vector<std::string> save_scene(Scene scene, const std::filesystem::path& file,
                                    const PictureStore& store = {});

/// True if the file has something, such as a comment, that loading it and saving it would lose.
bool has_more_than_json(const std::filesystem::path& file);

}  // namespace shatterbox
