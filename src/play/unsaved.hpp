#pragma once

#include <filesystem>
#include <vector>
#include "play/session.hpp"

namespace shatterbox {

/// Writes the session's arrangement into `folder`, which keeps the newest few, or failing that
/// where a first Save would go. Returns the file. Throws Error.
std::filesystem::path keep_unsaved(const Session& session, const std::filesystem::path& folder);

/// Newest first.
std::vector<std::filesystem::path> unsaved_scenes(const std::filesystem::path& folder);

std::filesystem::path unsaved_folder();

}  // namespace shatterbox
