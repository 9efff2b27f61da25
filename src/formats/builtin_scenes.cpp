#include "formats/builtin_scenes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/sprite_file.hpp"
#include "platform/embedded.hpp"

namespace shatterbox {

std::optional<std::string_view> builtin_scene(const std::string& source) {
    if (!source.starts_with(kBuiltinPrefix)) {
        return std::nullopt;
    }
    const std::string name = source.substr(kBuiltinPrefix.size());
    const std::optional<std::string_view> scene =
        find_embedded(fmt::format("assets/scenes/{}.json", name));
    if (scene) {
        return scene;
    }
    // A level goes by its name, whatever number it has had.
    const std::size_t digits = name.find_first_not_of("0123456789");
    const bool has_number = digits > 0 && digits != std::string::npos && name[digits] == '-';
    const std::optional<std::size_t> index =
        builtin_level_index(has_number ? name.substr(digits + 1) : name);
    return index
               ? find_embedded(fmt::format("assets/levels/{}.json",
                                           builtin_levels()[*index].substr(kBuiltinPrefix.size())))
               : std::nullopt;
}

std::vector<std::string> builtin_levels() {
    std::vector<std::string> sources = builtin_names("assets/levels/", ".json");
    for (std::string& source : sources) {
        source.insert(0, kBuiltinPrefix);
    }
    std::ranges::sort(sources);
    return sources;
}

std::string builtin_level_id(const std::string& source) {
    return source.substr(source.find('-') + 1);
}

std::optional<std::size_t> builtin_level_index(const std::string& id) {
    const std::vector<std::string> sources = builtin_levels();
    const auto found = std::ranges::find(sources, id, builtin_level_id);
    return found != sources.end() ? std::optional<std::size_t>(found - sources.begin())
                                  : std::nullopt;
}

}  // namespace shatterbox
