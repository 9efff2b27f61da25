#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace shatterbox {

/// A file that the build compiled into the program.
struct EmbeddedFile {
    std::string_view path;  ///< From the project's root, such as "shaders/sprite.frag".
    std::string_view bytes;
};

/// Defined in the source that cmake/embed.cmake generates.
std::span<const EmbeddedFile> embedded_files();

inline std::optional<std::string_view> find_embedded(std::string_view path) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path == path) {
            return file.bytes;
        }
    }
    return std::nullopt;
}

}  // namespace shatterbox
