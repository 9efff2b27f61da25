#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "play/document.hpp"

namespace shatterbox {

/// Makes the kind of document that the scene asks for. A scene with no script, seed or goal is not
/// meant to repeat: it gets a new seed, and the `remembered` sliders where it does not set them
/// itself. `flags` outrank every scene.
std::shared_ptr<Document> new_document(Scene scene, Origin origin = {}, Settings remembered = {},
                                       const Settings& flags = {});

/// The folder of the user's own levels. `config` is the folder of their preferences.
std::filesystem::path level_folder_in(const std::filesystem::path& config);

/// Marks the name of a friend's level among the user's own, so that Save leaves it as it came.
constexpr std::string_view kReceivedMark = ".received";

/// Gives the origin of what open_files makes of `files`. Call it before they are loaded, so that a
/// change to a file in between is not missed.
Origin origin_of(const std::vector<std::string>& files, const std::filesystem::path& config);

}  // namespace shatterbox
