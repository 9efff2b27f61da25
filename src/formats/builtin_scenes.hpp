#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// The text of the scene or level that is compiled in as `source`, such as "builtin:showcase".
std::optional<std::string_view> builtin_scene(const std::string& source);

/// Their sources, in the order of play.
std::vector<std::string> builtin_levels();
/// Its name without its number, so that levels can change places and keep their stars.
std::string builtin_level_id(const std::string& source);
std::optional<std::size_t> builtin_level_index(const std::string& id);

}  // namespace shatterbox
